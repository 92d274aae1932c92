"""Casting spells and using items."""

from collections.abc import Mapping, Sequence

from tenfoot.engine.events.base import Befell, Event, Who
from tenfoot.formula.values import Value
from tenfoot.frozen import frozen_unique


@frozen_unique
class CastSpell(Befell):
    spell: str | None
    target: Who | None


@frozen_unique
class Used(Event):
    """If the item is `unnamed`, that is what the players call it."""

    who: Who
    item: str
    on: Who | None
    unnamed: str


@frozen_unique
class GaveInputs(Befell):
    """What a spell or an item was used with."""

    inputs: Mapping[str, Value]


@frozen_unique
class Reached(Befell):
    """The `targets` that were within the reach of the spell, item or check named `by`."""

    by: str
    targets: Sequence[Who]


@frozen_unique
class Spared(Event):
    """The spell or item named `by` cannot affect the creatures in `who`."""

    by: str
    who: Sequence[Who]
