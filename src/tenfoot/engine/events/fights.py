"""The course of a fight, and its attacks."""

from collections.abc import Mapping, Sequence

from tenfoot.dice.sources import Throw
from tenfoot.engine.events.base import Befell, Event, Who
from tenfoot.formula.values import Value
from tenfoot.frozen import frozen_unique


@frozen_unique
class Arrived(Event):
    """Monsters joined the fight. `rolled` has the inputs that were rolled for each."""

    monsters: Sequence[Who]
    rolled: Sequence[Mapping[str, Value]]
    lurking: bool


@frozen_unique
class Summoned(Event):
    """A rule summoned monsters. Unless `in_fight`, they only become the encounter at hand."""

    caller: Who | None
    monster: str
    count: int
    in_fight: bool


@frozen_unique
class Sighted(Event):
    monsters: Sequence[Who]
    opens: bool


@frozen_unique
class SeenAgain(Befell):
    pass


@frozen_unique
class Renumbered(Event):
    names: Mapping[str, str]


@frozen_unique
class RoundBegan(Event):
    number: int


@frozen_unique
class InitiativeRolled(Event):
    """An initiative score was rolled, for a whole `side` or else for the one creature `who`."""

    who: Who | None
    side: str | None
    score: int


@frozen_unique
class TurnLost(Befell):
    because: Sequence[str]
    known: bool


@frozen_unique
class TurnEnded(Befell):
    pass


@frozen_unique
class ActedAgain(Befell):
    pass


@frozen_unique
class HeldBack(Befell):
    """A monster cannot attack on its turn."""


@frozen_unique
class StoodBy(Befell):
    """A character had no attack to make."""

    in_reach: bool


@frozen_unique
class DidInstead(Befell):
    """What a monster `does` in place of an attack."""

    does: str


@frozen_unique
class Attacked(Event):
    attacker: Who
    target: Who
    weapon: str


@frozen_unique
class HitHelpless(Befell):
    pass


@frozen_unique
class HitCritically(Event):
    attacker: Who
    target: Who


@frozen_unique
class HitHarmlessly(Event):
    attacker: Who
    target: Who


@frozen_unique
class BlowChanged(Event):
    """A rule has made an attack deal other damage than was `rolled`."""

    attacker: Who
    target: Who
    was: int
    now: int
    rolled: tuple[Throw, ...]
