"""What is written on a sheet, and does nothing under the rules in use."""

from collections.abc import Iterator

from tenfoot.rulebook.characters.sheets import Sheet
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.things.wardrobe import WORN
from tenfoot.words import listed, match, spoken


def idle_values(rules: Rules, sheet: Sheet) -> Iterator[str]:
    """A sentence for the fields that the rules lack, and one for each class or the like that a book switches off."""
    fields, who = rules.sheets.fields, sheet["name"]
    if lacking := [spoken(name) for name in sheet if name not in ("name", WORN) and not match(name, fields)]:
        yield f"These rules have no {listed(lacking, 'or')}. That is kept on {who}'s sheet, but does nothing for now."
    for book in (each for each in rules.books if each.contents.switches_off):
        for name in fields:
            if isinstance(value := sheet.get(name), str) and match(value, book.contents.switches_off):
                yield (
                    f"{book.title} does away with the {spoken(name)} {value}. It stays on {who}'s sheet, "
                    "but brings none of the checks or rules that are switched off."
                )
