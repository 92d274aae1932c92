"""A character as they now are: in full, or as one row of the party."""

from collections.abc import Sequence

from tenfoot.campaign.views.characters import CharacterView
from tenfoot.campaign.views.kit import KitRow
from tenfoot.export.document import Document, Form, Lines, section, warning
from tenfoot.export.results.things import thing_row
from tenfoot.export.rows import Health, Tag, out_tag
from tenfoot.formula.values import shown
from tenfoot.frozen import frozen
from tenfoot.rulebook.characters.layout import Box
from tenfoot.text.lines import LabelledLine
from tenfoot.words import capital, label, listed, spoken

NO_CHARACTERS = "There are no characters yet."


@frozen
class CharacterRow:
    """`tags` say whether they are out, and then their conditions. `spells` are those that they can cast now."""

    name: str
    summary: str
    is_out: bool
    health: Health | None
    tags: list[Tag]
    spells: str
    notices: list[str]


def character_row(view: CharacterView, *, brief: bool = False) -> CharacterRow:
    """A `brief` one names each condition, without its details or the time that it has left."""
    out = _why_out(view)
    conditions = [each for each in view.conditions if each.name != view.out or each.left]
    tags = [Tag(each.name if brief else str(each), "secret" if each.is_secret else "state") for each in conditions]
    spells = listed(name if left == 1 else f"{name} × {left}" for name, left in view.castable.items())
    return CharacterRow(
        name=view.name,
        summary=view.summary,
        is_out=bool(out),
        health=_health(view),
        tags=([out_tag(out)] if out else []) + tags,
        spells=f"can cast {spells}" if view.castable and not out else "",
        notices=[] if view.retired else view.notices,
    )


def character_document(view: CharacterView, kit: Sequence[KitRow] = (), *, notices: bool = True) -> Document:
    title = ", ".join(filter(None, [view.name, view.summary, str(_health(view) or ""), _why_out(view)]))
    return [section(title, *sheet_document(view, kit), *map(warning, view.notices if notices else ()), minor=True)]


def sheet_document(view: CharacterView, kit: Sequence[KitRow] = (), *, orders: bool = True) -> Document:
    """A page leaves out the `kit` and the standing `orders`, as it has controls that show them."""
    lines = list(view.layout.lines)
    if (written := view.sheet.get(view.gear_field)) and not view.counts:
        # These rules keep gear as plain words, and not as things.
        lines.append(Box(label(view.gear_field), shown(written)))
    elif kit and written is not None:
        lines.append(Box(label(view.gear_field), listed(thing_row(row.stack, row.in_use) for row in kit)))
    if orders:
        lines += [Box("Standing order", f"{order}: {spoken(choice)}") for choice, order in view.standing_orders.items()]
    lines += [Box("Served by", each) for each in view.companions]
    conditions = [LabelledLine(capital(each.name), each.explained) for each in view.conditions]
    return [Lines("points", conditions), Form(view.layout.groups, lines)]


def _health(view: CharacterView) -> Health | None:
    return Health(view.sheet["hp"], view.sheet["max_hp"]) if "hp" in view.sheet and view.out != "dead" else None


def _why_out(view: CharacterView) -> str:
    return "retired" if view.retired else view.out or ""
