"""What every event has, and what it knows of a creature."""

from collections.abc import Hashable, Iterator
from dataclasses import KW_ONLY
from typing import NamedTuple, Protocol, Self

from tenfoot.dice.sources import Throw
from tenfoot.frozen import frozen_unique


class Who(Protocol):
    """What an event knows of a creature."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def is_monster(self) -> bool: ...
    @property
    def hidden(self) -> bool: ...
    @property
    def hp(self) -> int: ...
    @property
    def max_hp(self) -> int: ...


class Snapshot(NamedTuple):
    """A creature as it was at that moment."""

    id: str
    name: str
    kind: str
    is_monster: bool
    hidden: bool
    hp: int
    max_hp: int


@frozen_unique
class Event:
    """`throws` are the dice that led to it. One that is `secret` is kept from the players until it is revealed.

    If the referee must see those dice, whatever the event's own words, `logged_as` says what they were for.
    """

    _: KW_ONLY
    throws: tuple[Throw, ...] = ()
    logged_as: str = ""
    secret: bool = False

    @property
    def cast(self) -> Iterator[Who]:
        """Every creature that the event mentions."""
        for value in vars(self).values():
            yield from (each for each in (value if type(value) is list else [value]) if isinstance(each, Snapshot))

    @property
    def topic(self) -> Hashable:
        """A key for merging: when days pass, events of one type and topic are reported as one. None never merges."""
        return None

    def then(self, later: Self) -> Self:
        """This event merged with a later one of the same topic."""
        raise NotImplementedError

    @property
    def unseen(self) -> bool:
        """Whether telling the players of it would give away a hidden creature."""
        return any(each.hidden for each in self.cast)


@frozen_unique
class Befell(Event):
    """Something that the players can see happen to one creature, whoever else had a part in it."""

    who: Who

    @property
    def unseen(self) -> bool:
        return self.who.hidden
