"""A player's page."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from tenfoot.campaign.views.seats import PlayerView
from tenfoot.web.rendering import render

_last_drawn: dict[tuple[str, str], tuple[dict[str, object], Markup]] = {}


class Tab(NamedTuple):
    """One of the characters that a phone holds. They are `wanted` if the table waits for them."""

    name: str
    address: str
    wanted: bool


def address_of(link: str, name: str | None) -> str:
    """The query by which a phone says whose `link` it has, and for which other character it is playing."""
    return urlencode({"as": link} | ({"for": name} if name else {}))


def draw_phone(view: PlayerView, tabs: Sequence[Tab], players_map: Markup | None) -> Markup:
    """Renders a player's page. It gets only the player's view and map, so that no secret can reach the template."""
    name, able = view.character.name, not (view.character.retired or view.character.out)
    can_handle = view.can_handle and not view.die
    parts = {
        "chances": _part(name, "parts/chances.html", name=name, chances=view.chances if able else []),
        "sheet": _part(name, "parts/own_sheet.html", character=view.character),
        "things": _part(name, "parts/own_things.html", rows=view.kit, fellows=view.fellows, can_handle=can_handle),
        "log": _part("", "parts/open_log.html", entries=view.log),
    }
    return Markup(render("seat.html", view=view, tabs=tabs, map=players_map, **parts))


def _part(owner: str, template: str, /, **context: object) -> Markup:
    """Renders a template, reusing `owner`'s last result if its context is the same, as each roll redraws all phones."""
    last = _last_drawn.get((owner, template))
    if last is None or last[0] != context:
        last = _last_drawn[owner, template] = context, Markup(render(template, **context))
    return last[1]
