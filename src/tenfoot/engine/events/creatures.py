"""Changes to a creature's hit points, conditions and sheet."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Self

from tenfoot.dice.sources import Throw
from tenfoot.engine.events.base import Befell, Who
from tenfoot.formula.values import Value
from tenfoot.frozen import frozen_unique
from tenfoot.rulebook.things.wardrobe import Wardrobe


@frozen_unique
class Wounded(Befell):
    dealt: int
    taken: int
    kind: str
    rolled: tuple[Throw, ...]
    # Whether the amount could give away the bonus of an unnamed thing.
    veiled: bool


@frozen_unique
class Healed(Befell):
    gained: int

    @property
    def topic(self) -> Hashable:
        return self.who.id

    def then(self, later: Self) -> Self:
        return replace(later, gained=self.gained + later.gained, throws=self.throws + later.throws)


@frozen_unique
class WentOut(Befell):
    how: str


@frozen_unique
class CameBack(Befell):
    pass


@frozen_unique
class StayedStanding(Befell):
    pass


@frozen_unique
class Gained(Befell):
    condition: str
    about: str
    source: Who | None
    rounds: float | None
    known: bool
    worded: str


@frozen_unique
class Stacked(Befell):
    """A condition that stacks now has so many `levels`."""

    condition: str
    levels: int
    known: bool


@frozen_unique
class Lost(Befell):
    condition: str
    known: bool
    worded: str


@frozen_unique
class RoundsNotPlayed(Befell):
    """A condition that acts each round has `rounds` left, or lasts for good, and no fight is there to pass them."""

    condition: str
    worded: str
    rounds: float | None


@frozen_unique
class RanItsCourse(Befell):
    """A condition has run out into something else, which is told next."""

    condition: str
    known: bool
    worded: str


@frozen_unique
class Unaffected(Befell):
    by: str


@frozen_unique
class Changed(Befell):
    """Each field that changed, with what it was, if anything, and what it is."""

    fields: Mapping[str, tuple[Value | None, Value]]
    wardrobe: Wardrobe

    @property
    def topic(self) -> Hashable:
        return self.who.id

    def then(self, later: Self) -> Self:
        fields = {**self.fields, **{n: (self.fields.get(n, each)[0], each[1]) for n, each in later.fields.items()}}
        return replace(later, fields=fields, throws=self.throws + later.throws)


@frozen_unique
class GainedLevel(Befell):
    level: int
