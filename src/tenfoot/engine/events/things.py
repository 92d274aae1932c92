"""Things that are found, handled, used up or left."""

from collections.abc import Sequence

from tenfoot.engine.events.base import Event, Who
from tenfoot.frozen import frozen_unique
from tenfoot.things.thing import Thing


@frozen_unique
class OfThings(Event):
    """The base of the events that `text/things.py` words."""


@frozen_unique
class Handled(OfThings):
    """Someone `does` something with things, such as "drops". They may have had them from a `giver`."""

    who: Who
    does: str
    things: Sequence[Thing]
    giver: Who | None


@frozen_unique
class Named(OfThings):
    who: Who | None
    was: Thing
    now: Thing


@frozen_unique
class ChargeUsed(OfThings):
    who: Who
    item: str
    left: int


@frozen_unique
class BurntOut(OfThings):
    who: Who | None
    thing: str


@frozen_unique
class Found(OfThings):
    things: Sequence[Thing]


@frozen_unique
class NotThings(OfThings):
    """Words that were meant for things, and could not be read as any."""

    words: Sequence[str]


@frozen_unique
class TookWorth(OfThings):
    """The party took treasure that is only a number."""

    worth: int
    coin: str


@frozen_unique
class Slowed(OfThings):
    who: Who
    speed: str
    was: int
    now: int


@frozen_unique
class StillLying(OfThings):
    things: Sequence[Thing]
    too_heavy: bool


@frozen_unique
class LeftBehind(OfThings):
    """`worth` is that of any treasure that is only a number."""

    things: Sequence[Thing]
    worth: int
    coin: str
