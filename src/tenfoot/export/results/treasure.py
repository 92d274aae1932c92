"""Lists of treasure: a hoard as it is read, and what lies before the party or is carried."""

from collections.abc import Iterable, Sequence

from tenfoot.campaign.commands.treasure import with_dice_rolled
from tenfoot.campaign.views.kit import Stack
from tenfoot.campaign.views.things import FloorView
from tenfoot.dice.sources import Highest
from tenfoot.export.document import Block, Document, Lines, Section, paragraph, section, small_print, warning
from tenfoot.text.lines import LabelledLine
from tenfoot.things.lexicon import Lexicon
from tenfoot.things.lists import DICE, read_hoard
from tenfoot.things.money import value_of
from tenfoot.things.thing import Thing, worth_in_words
from tenfoot.words import listed


def hoard_document(text: str, lexicon: Lexicon) -> Document:
    """What `text` would put before the party."""
    things, unread = read_hoard(with_dice_rolled(text, Highest()), lexicon)
    if not things:
        return [warning("There is no treasure in that. Write it as in “300 gp, ruby (50 gp)”.")]
    document: list[Block] = [things_section("The hoard", things)]
    document += [warning(LabelledLine("Not read", each)) for each in unread]
    if dice := list(dict.fromkeys(each[0] for each in DICE.finditer(text))):
        they_stand = "they stand" if dice[1:] else "it stands"
        document.append(small_print(f"{listed(dice)} will be rolled. Here {they_stand} at the highest."))
    return document


def floor_section(floor: FloorView) -> Section:
    unitemised = paragraph(floor.unitemised and f"Of that, {floor.unitemised} is not itemised.")
    title = "Lying here" if floor.stacks or floor.unitemised else "Nothing lies here"
    return section(_with_worth(title, floor.worth), _list(floor.stacks), unitemised, minor=True)


def things_section(title: str, things: Sequence[Thing]) -> Section:
    worth = value_of(things)
    in_words = worth_in_words(worth, things[0].lexicon) if worth else ""
    return section(_with_worth(title, in_words), _list(map(Stack.of, things)), minor=True)


def _with_worth(title: str, worth: str) -> str:
    return f"{title}, worth {worth}" if worth else title


def _list(stacks: Iterable[Stack]) -> Lines:
    words = (f"{each.title} ({', '.join(each.notes)})" if each.notes else each.title for each in stacks)
    return Lines("points", [LabelledLine("", each) for each in words])
