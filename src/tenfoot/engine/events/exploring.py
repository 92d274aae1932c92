"""Time, the party's counts, random tables and encounters."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Self

from tenfoot.engine.events.base import Event, Who
from tenfoot.formula.values import Value
from tenfoot.frozen import frozen_unique
from tenfoot.rulebook.things.wardrobe import Wardrobe


@frozen_unique
class TimePassed(Event):
    """Turns or days have passed. `turn` and `day` are the numbers of those that now begin."""

    unit: str
    count: int
    resting: bool
    turn: int
    day: int


@frozen_unique
class PartyChanged(Event):
    count: str
    was: Value
    now: Value
    known: bool
    wardrobe: Wardrobe

    @property
    def topic(self) -> Hashable:
        return self.count

    def then(self, later: Self) -> Self:
        return replace(later, was=self.was, throws=self.throws + later.throws)


@frozen_unique
class TableRolled(Event):
    table: str
    text: str
    working: Sequence[str]
    who: Who | None


@frozen_unique
class TablesMissing(Event):
    names: Sequence[str]


@frozen_unique
class MonstersUnknown(Event):
    """A table's row names creatures that the rules have no numbers for."""

    names: Sequence[str]


@frozen_unique
class FiguresUnused(Event):
    """A table's row gives a monster figures that could not be read as any of its numbers."""

    monster: str
    figures: Sequence[str]


@frozen_unique
class LeftUndone(Event):
    """A table's row would act on someone, and it was rolled for nobody."""

    table: str
    do: str


@frozen_unique
class Met(Event):
    """Monsters were met. `groups` is the whole encounter at hand, and `facts` are the rolls made for it.

    `replaced` were at hand until now.
    """

    groups: Sequence[str]
    facts: Mapping[str, Value]
    replaced: Sequence[str]


@frozen_unique
class EncounterChanged(Event):
    fact: str
    was: str
    now: str
