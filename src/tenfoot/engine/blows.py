"""A blow: one attack, or damage from any other cause, as rules read it."""

from dataclasses import dataclass
from typing import Any

from tenfoot.dice.sources import Throw


@dataclass(frozen=True, slots=True)
class Swing:
    """How the roll to hit came out. Damage that comes from no attack has the defaults."""

    by_attack: bool = False
    attack: str = ""
    attack_number: int = 0
    weapon: str = ""
    ranged: bool = False
    roll: int = 0
    hit: bool = False
    critical: bool = False


@dataclass(frozen=True, slots=True)
class Wound:
    """The damage that was `dealt`, and what is `taken` of it after the target's resistances."""

    dealt: int = 0
    taken: int = 0
    kind: str = ""
    # The kind with its qualities, as in "magic slashing".
    whole_kind: str = ""
    rolled: tuple[Throw, ...] = ()
    most: int = 0
    bonus: int = 0


_NO_SWING, _NO_WOUND = Swing(), Wound()


@dataclass(slots=True)
class Blow:
    """What was rolled, and what rules and its landing have made of that so far.

    Formulas read its fields and those of its parts alike, as `blow.amount` and `blow.roll`.
    rulebook/effects/value_names.py says which, and what each means.
    """

    # What a sentence makes of {blow}.
    name = "the blow"

    swing: Swing = _NO_SWING
    wound: Wound = _NO_WOUND
    # What its target loses.
    amount: int = 0
    hardest_yet: int = 0
    # How much of the amount goes past 0 hit points.
    left_over: int = 0
    fatal: bool = False

    def __getitem__(self, name: str) -> Any:
        part = self.swing if hasattr(Swing, name) else self.wound if hasattr(Wound, name) else self
        return getattr(part, name)

    def deal(self, amount: int, hp: int) -> None:
        """Sets what its target, who has so many hit points, loses."""
        self.amount = max(0, amount)
        self.left_over = max(0, amount - hp)
