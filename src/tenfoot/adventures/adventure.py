"""An adventure as it was written. Nothing here changes in play.

Every class is frozen and holds only what JSON can, so `pydantic.TypeAdapter` stores and loads any of them.
"""

from collections.abc import Mapping
from dataclasses import field
from typing import Any, Literal, NamedTuple

from tenfoot.frozen import frozen
from tenfoot.random_tables.table import RandomTable
from tenfoot.things.lexicon import Lexicon
from tenfoot.things.reading import read_thing
from tenfoot.things.thing import Thing

MAX_ROOMS = 5000
FEET_PER_CELL = 10

WayKind = Literal["passage", "door", "arch", "portcullis", "stairs"]


class Span(NamedTuple):
    """The words that something was found in: `room.text[start:end]`."""

    start: int
    end: int


class Cell(NamedTuple):
    """One square of a map. `x` runs east and `y` runs south."""

    x: int
    y: int


class Rectangle(NamedTuple):
    """Squares of a map, counted from the one in the north-west corner."""

    x: int
    y: int
    width: int = 1
    height: int = 1

    def cells(self) -> list[Cell]:
        return [Cell(self.x + across, self.y + down) for down in range(self.height) for across in range(self.width)]


@frozen
class Monsters:
    """Some monsters of one kind. `count` is a number or dice, and `hp` has the printed hit points of each.

    `stat_block` names their numbers, among the adventure's `stat_blocks` or else in the rules. It is None if unknown.
    `doubt` is a clause that says why the count may be wrong, if the text leaves it open.
    """

    name: str
    count: str = "1"
    hp: tuple[int, ...] = ()
    stat_block: str | None = None
    span: Span | None = None
    doubt: str = ""

    @property
    def known(self) -> bool:
        return self.stat_block is not None


@frozen
class Treasure:
    """A thing, or a stack of like things, as `words` that the reader of things takes.

    Where the text says "2d6 sp", the words are "sp" and `dice` say how many. What is `hidden` takes a search.
    `doubt` is as for monsters.
    """

    words: str
    dice: str | None = None
    hidden: bool = False
    span: Span | None = None
    doubt: str = ""

    @property
    def in_words(self) -> str:
        return f"{self.dice} {self.words}" if self.dice else self.words

    def thing(self, lexicon: Lexicon) -> Thing:
        return read_thing(self.words, lexicon)

    def as_json(self, lexicon: Lexicon) -> dict[str, Any]:
        return self.thing(lexicon).as_json() | vars(self) | ({"count": None} if self.dice else {})


@frozen
class Trap:
    """`save` is what the text says to save against, such as "poison": "" if it does not say, and None for no save.

    A failed save kills if the trap is `deadly`. A passed one avoids the `damage`, or halves it if `save_halves`.
    """

    name: str
    save: str | None = None
    damage: str | None = None
    deadly: bool = False
    save_halves: bool = False
    span: Span | None = None


@frozen
class Exit:
    """One end of a way between two rooms. `to` is None where it leaves the adventure, or nobody knows.

    Both ends have the same `way`, which no other has, and which outlasts edits to the text. They also agree in all but
    `to`, `direction` and `span`. On a map, `at` is the square of the door, which is in neither room's floor.
    """

    to: str | None
    way: str = ""
    kind: WayKind = "passage"
    direction: str | None = None
    secret: bool = False
    locked: bool = False
    stuck: bool = False
    at: Cell | None = None
    span: Span | None = None


@frozen
class Room:
    """A keyed place. `text` is the author's, whole, and may be Markdown. `name` may be empty.

    A `corridor` is a stretch of a map that its author gave no key. `floor` is empty unless there is a map to scale.
    """

    key: str
    name: str = ""
    text: str = ""
    monsters: tuple[Monsters, ...] = ()
    treasure: tuple[Treasure, ...] = ()
    traps: tuple[Trap, ...] = ()
    exits: tuple[Exit, ...] = ()
    corridor: bool = False
    floor: tuple[Rectangle, ...] = ()
    round: bool = False

    @property
    def title(self) -> str:
        return f"{self.key}. {self.name}".strip()

    @property
    def called(self) -> str:
        """Its title, for a sentence, where a bare key would not do."""
        return self.title if self.name else f"Room {self.key}"

    @property
    def uncounted(self) -> list[str]:
        """A sentence for each of its monsters and treasures whose number the text leaves open."""
        found = [(f"{each.count} × {each.name}", each.doubt) for each in self.monsters]
        found += [(each.in_words, each.doubt) for each in self.treasure]
        return [
            f"Room {self.key} is listed with {what}, but {doubt}. Tenfoot cannot tell how many there are in all, "
            "so correct the room."
            for what, doubt in found
            if doubt
        ]

    def as_json(self, lexicon: Lexicon) -> dict[str, Any]:
        return {
            "key": self.key,
            "name": self.name,
            "text": self.text,
            "corridor": self.corridor,
            "monsters": [vars(each) | {"known": each.known} for each in self.monsters],
            "treasure": [each.as_json(lexicon) for each in self.treasure],
            "traps": [vars(each) for each in self.traps],
            "exits": [vars(each) for each in self.exits],
        }


@frozen
class Passage:
    """Text that is in no room, such as an introduction or an appendix. `after` is the key of the room above it."""

    text: str
    after: str | None = None


@frozen
class Adventure:
    """`stat_blocks` has the adventure's own monsters as [monster] sections, under names that the rules did not have.

    `wandering` names one of its `tables`. `unread` has a sentence for each thing that the reader could not place.
    """

    name: str
    rooms: tuple[Room, ...] = ()
    passages: tuple[Passage, ...] = ()
    stat_blocks: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    tables: tuple[RandomTable, ...] = ()
    wandering: str | None = None
    unread: tuple[str, ...] = field(default=(), compare=False)

    @property
    def is_to_scale(self) -> bool:
        return any(room.floor for room in self.rooms)

    @property
    def cautions(self) -> list[str]:
        """All that the referee should look into."""
        return [*self.unread, *(sentence for room in self.rooms for sentence in room.uncounted)]

    def as_json(self, lexicon: Lexicon) -> dict[str, Any]:
        return {
            "name": self.name,
            "rooms": [room.as_json(lexicon) for room in self.rooms],
            "passages": [vars(each) for each in self.passages],
            "stat_blocks": dict(self.stat_blocks),
            "tables": [table.as_json() for table in self.tables],
            "wandering": self.wandering,
            "unread": self.cautions,
        }
