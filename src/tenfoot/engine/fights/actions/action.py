"""What every action can say of itself, and the two that need no more than that."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, NamedTuple

from tenfoot.engine.inability import why_unable
from tenfoot.engine.play import Play
from tenfoot.engine.world import Creature
from tenfoot.errors import Advice, TenfootError


class Refusal(NamedTuple):
    """Why something cannot be done. The referee can overrule it if the advice is `Advice.ANYWAY`."""

    why: str
    advice: Advice | None = Advice.ANYWAY


@dataclass(slots=True)
class Action:
    """One thing that the `actor` might do. Its answers are worked out when asked for, and change nothing.

    If it is `blind`, they rest only on what the players know: no secret rule, and none of a monster's numbers.
    """

    # The command that does it, and the word for it in a condition's `cannot`.
    verb: ClassVar[str]
    deed: ClassVar[str] = "act"

    play: Play
    actor: Creature
    blind: bool

    @property
    def name(self) -> str:
        return self.verb

    @property
    def about(self) -> str:
        return ""

    @property
    def left(self) -> int | None:
        """How many more times it can be done, if that is counted."""
        return None

    @property
    def is_for_several(self) -> bool:
        return False

    def targets(self) -> list[Creature]:
        """Those who can be picked for it. Empty if there is no choice to make."""
        return []

    def default(self) -> list[Creature]:
        """Whom it goes to if nobody is named. Empty if it is for nobody, or the dice decide."""
        return []

    def odds(self, target: Creature) -> Fraction | None:
        """The chance that it succeeds against `target`, if one roll settles that."""
        return None

    @property
    def odds_are(self) -> str:
        """What the odds are of, unless it is plainly the actor's own roll."""
        return ""

    def why_barred(self) -> str | None:
        """Why the actor cannot do it to anyone."""
        return why_unable(self.actor, self.deed)

    def why_not(self, named: Sequence[Creature] = (), *, anyway: bool = False) -> Refusal | None:
        """Why it cannot be done to those `named`, or else to its default. `anyway` overrules what it can."""
        if not anyway and (barred := self.why_barred()):
            return Refusal(barred)
        refusal = self._why_not_to(named)
        return None if anyway and refusal and refusal.advice is Advice.ANYWAY else refusal

    def allow(self, named: Sequence[Creature] = (), *, anyway: bool = False) -> None:
        """Raises the refusal, if there is one."""
        if refusal := self.why_not(named, anyway=anyway):
            raise TenfootError(*refusal)

    def _why_not_to(self, named: Sequence[Creature]) -> Refusal | None:
        return None


@dataclass(slots=True)
class Pass(Action):
    verb = "pass"

    def why_barred(self) -> str | None:
        return None


@dataclass(slots=True)
class Flee(Action):
    verb = deed = "flee"
