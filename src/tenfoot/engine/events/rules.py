"""Checks, choices, a rule's own words, and what a rule could not do."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Self

from tenfoot.engine.events.base import Befell, Event, Who
from tenfoot.engine.rolling_checks import MadeCheck
from tenfoot.frozen import frozen_unique


@frozen_unique
class Checked(Event):
    """A check was made. `made` refers to live creatures, so it must be put into words before they change."""

    made: MadeCheck
    who: Who | None
    against: Who | None
    reasons: Sequence[str]
    in_fight: bool


@frozen_unique
class Chose(Befell):
    choice: str


@frozen_unique
class Said(Event):
    """A rulebook's own sentence."""

    text: str
    about: Sequence[Who]
    times: int = 1

    @property
    def topic(self) -> Hashable:
        return self.text

    def then(self, later: Self) -> Self:
        return replace(self, times=self.times + 1)


@frozen_unique
class RolledFor(Event):
    """Dice that no other event tells of, such as those of a deed that changed nothing."""

    purpose: str

    @property
    def topic(self) -> Hashable:
        return self.purpose

    def then(self, later: Self) -> Self:
        return replace(self, throws=self.throws + later.throws)


@frozen_unique
class LeftToReferee(Befell):
    """An ability that the referee must play by hand. `on` is the target, if it follows from a hit."""

    special: str
    on: Who | None = None


@frozen_unique
class NotInPlay(Event):
    """A rule would change a monster that was only looked up in the bestiary."""

    monster: str


@frozen_unique
class ActedOnNobody(Event):
    """A check's row would act on someone, and nobody was named."""

    check: str
