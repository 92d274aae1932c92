"""What rules ask for, as data. Verbs make these, and the engine's interpreter carries them out.

Each is about `it`, the creature that the rule is acting on, unless it says whose.
"""

from dataclasses import dataclass

from tenfoot.formula.values import Scope, Value
from tenfoot.rulebook.profiles import Someone


@dataclass(frozen=True, slots=True)
class Hurt:
    amount: int
    kind: str = ""


@dataclass(frozen=True, slots=True)
class Heal:
    amount: int


@dataclass(frozen=True, slots=True)
class Lessen:
    """Takes this much off the blow that is about to land."""

    amount: int


@dataclass(frozen=True, slots=True)
class PutOut:
    how: str


@dataclass(frozen=True, slots=True)
class Gain:
    """With no `rounds`, the condition lasts as long as it usually does."""

    condition: str
    rounds: float | None = None


@dataclass(frozen=True, slots=True)
class Lose:
    condition: str


@dataclass(frozen=True, slots=True)
class Summon:
    count: int
    monster: str | None = None


@dataclass(frozen=True, slots=True)
class Carry:
    """More of a thing in a list on the sheet, or fewer."""

    field: str
    thing: str
    count: int


@dataclass(frozen=True, slots=True)
class Change:
    """A new value, or with `adds` so much more."""

    name: str
    value: Value
    adds: bool


@dataclass(frozen=True, slots=True)
class ChangeCount(Change):
    """Of whatever owns the rule: a monster, a condition or a check."""


@dataclass(frozen=True, slots=True)
class ChangeParty(Change):
    pass


@dataclass(frozen=True, slots=True)
class ChangeField(Change):
    whose: Someone


@dataclass(frozen=True, slots=True)
class MakeCheck:
    """Gives whether it succeeds."""

    check: str
    inputs: tuple[tuple[str, Value], ...]


@dataclass(frozen=True, slots=True)
class Save:
    """Gives whether it succeeds."""

    against: str
    dc: int | None = None
    bonus: int = 0


@dataclass(frozen=True, slots=True)
class Offer:
    """Gives whether the choice is taken. It is worth asking about, and worth taking, when it `matters`."""

    choice: str
    matters: bool = True


Effect = (
    Hurt | Heal | Lessen | PutOut | Gain | Lose | Summon | Carry
    | ChangeCount | ChangeParty | ChangeField | MakeCheck | Save | Offer
)  # fmt: skip


class Stage(Scope):
    """The scope in which verbs run."""

    __slots__ = ()

    def perform(self, effect: Effect) -> bool | None:
        raise NotImplementedError
