"""`Play`, the context that engine functions run in, and `FollowUp`, the pending effects of a check."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tenfoot.dice.sources import Dice
from tenfoot.engine.pure_calls import Context, PureCall, T
from tenfoot.engine.witness import Witness
from tenfoot.engine.world import Creature, Fight, World
from tenfoot.errors import Advice, TenfootError
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import Scope
from tenfoot.frozen import frozen
from tenfoot.rulebook.checks.check import Check, Outcome
from tenfoot.rulebook.effects.rule_rows import Rule
from tenfoot.rulebook.profiles import Someone


@frozen
class Role:
    """A placeholder in a `FollowUp` for me, foe or the world, replaced by the real one when the effects are run."""

    name: str


class FollowUp(NamedTuple):
    """The pending effects of a check: its outcome row, and the values that it had worked out.

    In `values`, a `Role` stands for a creature or the world.
    """

    check: Check
    outcome: Outcome
    values: Mapping[str, Any]
    formulas: Mapping[str, Any]


class Play(ABC):
    """What every engine function is given: a world, a source of answers, and a witness to what happens.

    Damage sets off rules, and rules deal damage. So that those modules need not import each other, they play rules
    through the abstract methods here, which `Interpreter` implements.
    """

    def __init__(self, world: World, dice: Dice, witness: Witness = Witness()) -> None:
        self.world, self.game, self.dice, self.witness = world, world.game, dice, witness
        self.tell, self.rolling = witness.tell, witness.rolling
        self.reviews = bool(self.game.standing_conditions)
        # While time passes: whether the party rests, and the rules that have had their `once` in this step of it.
        self.resting = False
        self.spent: set[str] | None = None
        # Those whom the referee has put in the way of a breath, an aimed check or the like. By default, all who stand.
        self.area: list[Creature] | None = None
        # Whether monsters have been met in this play, so that more join them rather than replace them.
        self.has_met = False
        # Whether something has been met that may not be a monster of the bestiary. Time stops for that too.
        self.stops_time = False
        # The checks that had nobody to act on, and the monsters that were in no fight to be changed. Each is told once.
        self.passed_over: set[str] = set()
        # When each choice is taken, by its key, where tactics say so in place of the rule that offers it.
        self.choosing: Mapping[str, Formula] = {}
        # Whether morale is tested by itself when it is due. By default, as the rules say.
        self.tests_morale: bool | None = None
        # The rules that are being played, each set off by the one before, and how many the first has set off in all.
        self._chain: tuple[str, ...] = ()
        self._chained = 0

    @property
    def fight(self) -> Fight:
        if self.world.fight is None:
            raise TenfootError("No fight is on.", Advice.START_FIGHT)
        return self.world.fight

    def evaluate(self, me: Creature | None, foe: Creature | None, call: PureCall[T]) -> T:
        """Calls a function that may throw dice and tell of them, but changes nothing."""
        return call[0](Context(self.dice, me, foe, self.world, self.game, self.witness), *call[1:])

    def select(
        self, me: Creature, among: Sequence[Creature], call: PureCall[list[Creature]], by: Iterable[Formula | None]
    ) -> list[Creature]:
        """Calls a function that picks some of these creatures, `by` these formulas and their profiles alone."""
        return call[0](me, among, *call[1:])

    def highest_first(self, formula: Formula, creatures: list[Creature]) -> list[Creature]:
        """Sorts by a formula that throws no dice and reads only `me`. Equals keep their order."""
        return sorted(creatures, key=lambda each: formula.given(me=each), reverse=True)

    def from_sheet(self, character: Creature, call: PureCall[T]) -> T:
        """Calls a function that reads nothing but the character's sheet, throws no dice and changes nothing."""
        return call[0](character, *call[1:])

    @property
    def depth(self) -> int:
        """How many rules are being played, each set off by the one before."""
        return len(self._chain)

    @property
    @abstractmethod
    def cause(self) -> str:
        """The name of the monster, condition or other owner whose rule is being played, or ""."""

    @abstractmethod
    def fire(self, trigger: str, creature: Creature | None, others: dict[str, Any] | None = None) -> None:
        """Plays the creature's own rules for a trigger, then those of its conditions; with no creature, the clock's."""

    @abstractmethod
    def fire_conditions(self, trigger: str, creature: Creature, others: dict[str, Any]) -> None:
        """Plays the rules of the creature's conditions for a trigger, but not its own rules."""

    @abstractmethod
    def run(self, rule: Rule, me: Creature | None, others: dict[str, Any], held: Any = None) -> None:
        """Plays one rule, which belongs to the condition `held` if there is one."""

    @abstractmethod
    def scope(self, owner: str, me: Creature | None, others: dict[str, Any] | None = None) -> Scope:
        """A scope in which a formula can read the world as one of this owner's rules would."""

    @abstractmethod
    def follow(self, follow: FollowUp, me: Someone | None, foe: Someone | None) -> dict[str, Any]:
        """Does what a check's row says, and gives the inputs that it changed."""
