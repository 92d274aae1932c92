"""Each live page, and what it needs besides the seat's own view."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import segno
from markupsafe import Markup

from tenfoot.campaign import links
from tenfoot.campaign.links import REFEREE, Seat
from tenfoot.campaign.obstacles import latest_obstacles
from tenfoot.campaign.shelf import shelved
from tenfoot.campaign.views import log as logs
from tenfoot.campaign.views.seats import SeatViews
from tenfoot.engine.tables.links import every_table
from tenfoot.errors import TenfootError
from tenfoot.rulebook.books import bundled, bundled_names
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.recipes import recipes
from tenfoot.rulebook.starters import new_rulebook
from tenfoot.rulebook.traits import traits_in
from tenfoot.text.monsters import Description, describe
from tenfoot.web.advice import with_advice
from tenfoot.web.phone import draw_phone
from tenfoot.web.rendering import render
from tenfoot.web.venue import Venue
from tenfoot.words import key, match

OBSTACLES_SHOWN = 6
MONSTERS_SHOWN = 60
TABLES_SHOWN = 40
NEW_BOOK = "house-rules"

Context = dict[str, Any]


@dataclass(frozen=True)
class Visit:
    venue: Venue
    seat: Seat
    query: Mapping[str, str]
    present: set[Seat]


def _table(views: SeatViews, visit: Visit) -> Context:
    shown, more = latest_obstacles(views.state, visit.query.get("obstacle", ""), OBSTACLES_SHOWN)
    return {"obstacles": shown, "more": more}


def _fight(views: SeatViews, visit: Visit) -> Context:
    return {"combat": views.state.world.fight and views.state.game.combat}


def _party(views: SeatViews, visit: Visit) -> Context:
    return {"choices": {key(each): each for each in views.state.game.choices}}


def _bestiary(views: SeatViews, visit: Visit) -> Context:
    game, wanted = views.state.game, key(visit.query.get("search", ""))
    names = [name for name in dict.fromkeys([*game.imported, *game.bestiary.places]) if wanted in key(name)]
    return {
        "monsters": [_described(game, name) for name in names[:MONSTERS_SHOWN]],
        "more": len(names[MONSTERS_SHOWN:]),
        "imported": game.imported,
        "traits": traits_in(game.rules),
    }


@lru_cache(maxsize=2 * MONSTERS_SHOWN)
def _described(game: Game, name: str) -> Description:
    try:
        return describe(game.bestiary, name)
    except TenfootError as error:
        return Description(name, "", "", "", {}, {}, {}, [with_advice(error)])


def _random(views: SeatViews, visit: Visit) -> Context:
    state, wanted, opened = views.state, key(visit.query.get("search", "")), key(visit.query.get("open", ""))
    tables = every_table(state.world)
    found = [each for each in tables if wanted in key(each.name)]
    return {
        "tables": found[:TABLES_SHOWN],
        "more": len(found[TABLES_SHOWN:]),
        "opened": next((each for each in tables if key(each.name) == opened), None),
        "imported": opened in state.tables,
        "drawn": state.records.get("drawn", opened, []),
    }


def _rules(views: SeatViews, visit: Visit) -> Context:
    in_use = [book.name for book in views.state.rules.books]
    unused = [bundled(name) for name in bundled_names() if not match(name, in_use)]
    return {"shelved": shelved(views.state), "unused": unused}


def _editor(views: SeatViews, visit: Visit) -> Context:
    samples, in_use = [bundled(name) for name in bundled_names()], {key(b.name): b for b in views.state.rules.books}
    books = {key(book.name): book for book in samples} | {key(name): b for name, b in shelved(views.state).items()}
    wanted = key(visit.query.get("book") or NEW_BOOK)
    book = (books | in_use).get(wanted)
    return {
        "name": book.name if book else NEW_BOOK,
        "text": book.text if book else _starter(),
        "was": in_use[wanted].checksum if wanted in in_use else "new",
        "draft": wanted,
        "samples": samples,
        "recipes": recipes(),
    }


def _starter() -> str:
    """The page has a box for the name, which a name in the text would overrule."""
    return re.sub(r"^name = .*\n", "", new_rulebook(NEW_BOOK), count=1, flags=re.MULTILINE)


def _log(views: SeatViews, visit: Visit) -> Context:
    query = visit.query
    number = query.get("page", "")
    page = max(1, int(number)) if number.isdecimal() and len(number) < 9 else 1
    wanted = logs.LogFilter(query.get("who"), None, query.get("search"), secret="secret" in query, page=page)
    entries = logs.log(views.state, wanted)
    return {"entries": entries, "number": page, "has_older": len(entries) == logs.PAGE}


def _seats(views: SeatViews, visit: Visit) -> Context:
    venue = visit.venue
    address = match(visit.query.get("address", ""), venue.addresses)
    made = {seat: venue.link(token, address) for seat, token in links.tokens(views.state).items()}
    return {
        "links": {views.name(seat): link for seat, link in made.items() if not seat.is_referee},
        "own_link": made[REFEREE],
        "qr_code": _qr_code,
        "addresses": venue.addresses,
    }


@lru_cache(maxsize=256)
def _qr_code(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(scale=6, light="white")


def _nothing_more(views: SeatViews, visit: Visit) -> Context:
    return {}


REFEREE_SCREENS: dict[str, Callable[[SeatViews, Visit], Context]] = {
    "table": _table,
    "fight": _fight,
    "party": _party,
    "bestiary": _bestiary,
    "random": _random,
    "rules": _rules,
    "editor": _editor,
    "charts": _nothing_more,
    "log": _log,
    "seats": _seats,
}


def draw(screen: str, views: SeatViews, visit: Visit) -> Markup:
    if not visit.seat.is_referee:
        return draw_phone(views.player_view(visit.seat))
    shared = {
        "screen": screen,
        "campaign": visit.venue.dispatcher.campaign.path.stem,
        "view": views.referee_view(visit.seat),
        "rules": views.state.rules,
        "query": visit.query,
        "present": {views.name(seat) for seat in visit.present},
    }
    return Markup(render(f"{screen}.html", **shared, **REFEREE_SCREENS[screen](views, visit)))
