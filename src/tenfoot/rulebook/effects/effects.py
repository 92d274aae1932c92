"""What rules ask for, as data. Verbs make these, and the engine's interpreter carries them out.

Each is about `it`, the creature that the rule is acting on, unless it says whose.
"""

from typing import NamedTuple

from tenfoot.formula.footprint import Footprint
from tenfoot.formula.values import Scope, Value
from tenfoot.rulebook.profiles import Someone


class Hurt(NamedTuple):
    amount: int
    kind: str = ""


class Heal(NamedTuple):
    amount: int


class Attack(NamedTuple):
    """The creature makes one more of its usual attacks."""


class Lessen(NamedTuple):
    """Takes this much off the blow that is about to land."""

    amount: int


class Deal(NamedTuple):
    """Makes the blow that is about to land deal this much."""

    amount: int


class Stand(NamedTuple):
    """Keeps one who has fallen on their feet, with 0 hit points."""


class Instead(NamedTuple):
    """A monster `does` this in place of an attack: at one victim, or if it is `wide` at all in an area."""

    does: str
    wide: bool | None = None


class PutOut(NamedTuple):
    how: str


class Gain(NamedTuple):
    """With no `rounds`, the condition lasts as long as it usually does.

    It is `secretly_timed` if dice or a secret gave the rounds.
    """

    condition: str
    rounds: float | None = None
    levels: int = 1
    secretly_timed: bool = False


class Lose(NamedTuple):
    """With `levels`, only so many are taken off a condition that stacks."""

    condition: str
    levels: int | None = None


class Summon(NamedTuple):
    number: int
    monster: str | None = None


class RollTable(NamedTuple):
    table: str
    modifier: int = 0
    times: int = 1
    stops_time: bool = False


class MakeThing(NamedTuple):
    thing: str
    times: int = 1


class UseUpThing(NamedTuple):
    thing: str
    times: int = 1


class DropThing(NamedTuple):
    thing: str
    times: int = 1


class HandThing(NamedTuple):
    """The rule's owner hands it to the creature."""

    thing: str
    times: int = 1


class WieldThing(NamedTuple):
    thing: str


class FindThing(NamedTuple):
    """Makes a thing before the party: so many `times`, or once with each of some `worths`."""

    thing: str
    times: int = 1
    worths: tuple[int, ...] | None = None


class FindOnTable(NamedTuple):
    table: str
    times: int = 1


class Gather(NamedTuple):
    """The party picks up a part of what lies before it."""

    percent: int


class ChangeCount(NamedTuple):
    """Sets a count of the rule's owner to `value` or, with `adds`, increases the count by `value`."""

    name: str
    value: Value
    adds: bool


class ChangeParty(NamedTuple):
    name: str
    value: Value
    adds: bool


class ChangeField(NamedTuple):
    name: str
    value: Value
    adds: bool
    whose: Someone


class MakeCheck(NamedTuple):
    """Gives whether it succeeds."""

    check: str
    inputs: tuple[tuple[str, Value], ...]


class Save(NamedTuple):
    """Gives whether it succeeds. `kind` is the kind of harm that is saved against, such as fire."""

    against: str
    dc: int | None = None
    bonus: int = 0
    kind: str = ""


class Offer(NamedTuple):
    """Offers a yes-or-no choice, and gives the answer. `matters` says that it is worth asking, and worth taking."""

    choice: str
    matters: bool = True


Effect = (
    Attack | Hurt | Heal | Lessen | Deal | Stand | Instead | PutOut | Gain | Lose | Summon
    | RollTable | ChangeCount | ChangeParty | ChangeField | MakeCheck | Save | Offer
    | MakeThing | UseUpThing | DropThing | HandThing | WieldThing | FindThing | FindOnTable | Gather
)  # fmt: skip


ON_IT = frozenset(
    {Attack, Hurt, Heal, PutOut, Gain, Lose, MakeThing, UseUpThing, DropThing, HandThing, WieldThing, Save, Offer}
)
_QUESTIONS = frozenset({MakeCheck, Save, Offer})


def footprint_of(effect: type[Effect]) -> Footprint:
    """The footprint of a verb with this effect. It always includes dice, as any effect can set off other rules."""
    only, none = frozenset[type]([effect]), frozenset[type]()
    changes, asks = (none, only) if effect in _QUESTIONS else (only, none)
    return Footprint(throws_dice=True, changes=changes, asks=asks, acts_on_it=effect in ON_IT)


class EffectScope(Scope):
    """A scope that can carry out effects. Formulas with verbs in them run in one."""

    __slots__ = ()

    def perform(self, effect: Effect) -> bool | None:
        raise NotImplementedError
