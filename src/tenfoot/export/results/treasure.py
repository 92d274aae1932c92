"""Lists of treasure: a hoard as it is read, and what lies before the party or is carried."""

from collections.abc import Iterable, Sequence

from tenfoot.campaign.commands.treasure import with_dice_rolled
from tenfoot.campaign.views.kit import Stack
from tenfoot.campaign.views.things import FloorView
from tenfoot.dice.sources import Highest
from tenfoot.export.document import Block, Document, Lines, Section, section, small_print, warning
from tenfoot.export.listing import ListRow
from tenfoot.export.results.things import thing_row
from tenfoot.text.lines import LabelledLine
from tenfoot.things.lexicon import Lexicon
from tenfoot.things.lists import DICE, Hoard, read_hoard
from tenfoot.things.money import value_of
from tenfoot.things.thing import Thing, worth_in_words
from tenfoot.words import listed


def hoard_at_most(text: str, lexicon: Lexicon) -> Hoard:
    """The hoard as it would be read if all of its dice came up at their highest."""
    return read_hoard(with_dice_rolled(text, Highest()), lexicon)


def dice_in(text: str) -> list[str]:
    return list(dict.fromkeys(each[0] for each in DICE.finditer(text)))


def hoard_document(text: str, lexicon: Lexicon) -> Document:
    """What `text` would put before the party."""
    things, unread = hoard_at_most(text, lexicon)
    if not things:
        return [warning("There is no treasure in that. Write it as in “300 gp, ruby (50 gp)”.")]
    document: list[Block] = [things_section("The hoard", things)]
    document += [warning(LabelledLine("Not read", each)) for each in unread]
    if dice := dice_in(text):
        they_stand = "they stand" if dice[1:] else "it stands"
        document.append(small_print(f"{listed(dice)} will be rolled. Here {they_stand} at the highest."))
    return document


def floor_heading(floor: FloorView) -> ListRow:
    return _valued("Lying here" if floor.stacks or floor.unitemised else "Nothing lies here", floor.worth)


def unitemised_rows(floor: FloorView) -> list[ListRow]:
    """A row for the part of what lies there that is only a number, if there is any."""
    return [_valued("Other treasure" if floor.stacks else "Treasure", floor.unitemised)] if floor.unitemised else []


def floor_section(floor: FloorView) -> Section:
    return _section(floor_heading(floor), [*map(thing_row, floor.stacks), *unitemised_rows(floor)])


def things_section(title: str, things: Sequence[Thing]) -> Section:
    worth = value_of(things)
    in_words = worth_in_words(worth, things[0].lexicon) if worth else ""
    return _section(_valued(title, in_words), [thing_row(Stack.of(each)) for each in things])


def _valued(title: str, worth: str) -> ListRow:
    return ListRow(title, [f"worth {worth}"] if worth else [])


def _section(heading: ListRow, rows: Iterable[ListRow]) -> Section:
    points = Lines("points", [LabelledLine("", str(row)) for row in rows])
    return section(", ".join([heading.title, *heading.notes]), points, minor=True)
