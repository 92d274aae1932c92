"""A character as they now are."""

from tenfoot.campaign.views.characters import CharacterView
from tenfoot.export.document import Document, Form, Lines, section, warning
from tenfoot.formula.values import shown
from tenfoot.rulebook.characters.layout import Box
from tenfoot.text.lines import LabelledLine
from tenfoot.words import capital, label, spoken


def character_document(view: CharacterView, *, notices: bool = True) -> Document:
    title = ", ".join(filter(None, [view.name, view.summary, hit_points(view), standing(view)]))
    return [section(title, *sheet_document(view), *map(warning, view.notices if notices else ()), minor=True)]


def sheet_document(view: CharacterView, *, gear: bool = True, orders: bool = True) -> Document:
    """A page leaves out the `gear` and the standing `orders` where it has controls that show them."""
    lines = list(view.layout.lines)
    if gear and (things := view.sheet.get(view.gear_field)):
        lines.append(Box(label(view.gear_field), shown(things)))
    if orders:
        lines += [Box("Standing order", f"{order}: {spoken(choice)}") for choice, order in view.standing_orders.items()]
    lines += [Box("Served by", each) for each in view.companions]
    conditions = [LabelledLine(capital(each.name), each.explained) for each in view.conditions]
    return [Lines("points", conditions), Form(view.layout.groups, lines)]


def hit_points(view: CharacterView) -> str:
    return f"{view.sheet['hp']} of {view.sheet['max_hp']} hp" if "hp" in view.sheet else ""


def standing(view: CharacterView) -> str:
    return "retired" if view.retired else view.out or ""
