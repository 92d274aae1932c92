"""A player's page."""

from markupsafe import Markup

from tenfoot.campaign.views.seats import PlayerView
from tenfoot.web.rendering import render

_last_drawn: dict[tuple[str, str], tuple[dict[str, object], Markup]] = {}


def draw_phone(view: PlayerView) -> Markup:
    """It is given their view and nothing else."""
    name = view.character.name
    chances = _part(
        name,
        "parts/chances.html",
        name=name,
        chances=[] if view.character.retired or view.character.out else view.chances,
    )
    return Markup(
        render("seat.html", view=view, chances=chances, log=_part("", "parts/open_log.html", entries=view.log))
    )


def _part(owner: str, template: str, /, **context: object) -> Markup:
    """Every phone is drawn after every roll, so the long parts are drawn again only when they differ."""
    last = _last_drawn.get((owner, template))
    if last is None or last[0] != context:
        last = _last_drawn[owner, template] = context, Markup(render(template, **context))
    return last[1]
