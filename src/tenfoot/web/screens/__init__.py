"""Each live page, and what it needs besides the seat's own view."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from tenfoot.campaign.views.seats import SeatViews
from tenfoot.web.player_page import Tab, address_of, draw_phone
from tenfoot.web.rendering import anchor, render
from tenfoot.web.screens import adventures, characters, lists, play, rulebooks, seats
from tenfoot.web.screens.gaps import gaps_in
from tenfoot.web.screens.visit import Context, Visit


def _nothing_more(views: SeatViews, visit: Visit) -> Context:
    return {}


REFEREE_SCREENS: dict[str, Callable[[SeatViews, Visit], Context]] = {
    "table": play.table,
    "fight": play.fight,
    "adventure": adventures.adventure_page,
    "rooms": _nothing_more,
    "television": adventures.television,
    "party": characters.party,
    "bestiary": lists.bestiary,
    "random": lists.random,
    "rules": rulebooks.rules,
    "editor": rulebooks.editor,
    "charts": _nothing_more,
    "playtest": rulebooks.playtest,
    "log": lists.log,
    "recap": adventures.recap,
    "seats": seats.seats_page,
}


def _tabs(views: SeatViews, visit: Visit) -> list[Tab]:
    link = visit.query.get("as") or anchor(views.name(visit.holder))
    return [
        Tab(
            views.name(each),
            address_of(link, None if each == visit.holder else views.name(each)),
            views.is_wanted(each),
        )
        for each in views.household(visit.holder)
    ]


def draw(screen: str, views: SeatViews, visit: Visit) -> Markup:
    if not visit.seat.is_referee:
        return draw_phone(views.player_view(visit.seat), _tabs(views, visit), adventures.map_for_players(views.state))
    shared = {
        "screen": screen,
        "campaign": visit.server_state.dispatcher.campaign.path.stem,
        "view": views.referee_view(visit.seat),
        "rules": views.state.rules,
        "query": visit.query,
        "gaps_in": partial(gaps_in, views.state),
        "present": {views.name(seat) for seat in visit.present},
    }
    return Markup(render(f"{screen}.html", **shared, **REFEREE_SCREENS[screen](views, visit)))
