"""What the party keeps count of as a whole, by the rulebooks' [party] sections."""

from collections.abc import Sequence
from typing import Any

from tenfoot.formula.formula import Language
from tenfoot.formula.thing_values import list_of_things
from tenfoot.formula.values import NUMBER, YES_NO, NotGiven
from tenfoot.rulebook.fields import asks_under, declare
from tenfoot.rulebook.profiles import DAY, TURN
from tenfoot.rulebook.source.books import Book
from tenfoot.rulebook.things.settings import ThingSettings

# As party.lying: the things that lie before the party.
LYING = "lying"
# How many the party are, how many monsters they have met or are fighting, and the length in feet of their room.
SIZE, FACING, ROOM_SIZE = "size", "facing", "room_size"
# What the players do not know, unless a book has a count of its own with that name.
UNTOLD = (LYING, FACING, ROOM_SIZE)


class NoWorld(dict[str, Any]):
    """What a check reads of the world outside any campaign. What only play can settle is not given."""

    def __missing__(self, name: str) -> Any:
        raise NotGiven(f"party.{name}")


class PartyCounts:
    def __init__(self, books: Sequence[Book], language: Language, things: ThingSettings) -> None:
        asks = asks_under(books, "party")
        self.watches = [word for book in books if book.contents.party for word in book.contents.party.watches]
        self.fields = declare(asks, language)
        self.kinds = {name: field.kind for name, field in self.fields.items()}
        # Each word that is watched is also a yes or no: whether anyone has a condition that counts as it.
        self.kinds = {LYING: list_of_things(language.lexicon)} | dict.fromkeys(self.watches, YES_NO) | self.kinds
        self.kinds = dict.fromkeys((SIZE, FACING, ROOM_SIZE), NUMBER) | self.kinds
        numbers = [name for name, field in self.fields.items() if field.kind.fits(NUMBER)]
        self.carried_worth = things.name_of("carried_worth", "count of the party's", numbers)
        self.lying_worth = things.name_of("lying_worth", "count of the party's", numbers)
        self.hoard_check = things.name_of("hoard_check", "check", [e for book in books for e in book.contents.check])
        self.lair_types = [each for section, _ in things.sections for each in section.lair_types]
        self.defaults = {name: field.default for name, field in self.fields.items() if field.default is not None}
        self.at_the_start = NoWorld({TURN: 1, DAY: 1, LYING: (), **dict.fromkeys(self.watches, True), **self.defaults})
        for name in self.fields.keys() - self.defaults.keys():
            language.faults.add(asks[name][1], "A count of the party's needs a default.")
