"""A check that is made in place of an attack."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from tenfoot.engine.fights.actions.action import Action, Refusal
from tenfoot.engine.odds import odds
from tenfoot.engine.rolling_checks import barring_row
from tenfoot.engine.targets import affectable, candidates_for
from tenfoot.engine.world import Creature
from tenfoot.formula.values import Absent
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.things.items_and_spells import Aim
from tenfoot.words import capital


@dataclass(slots=True)
class AimedCheck(Action):
    """A check that says whom it is for, and so takes a turn. It is rolled against one of them."""

    verb = "check"

    check: Check
    aim: Aim

    @property
    def name(self) -> str:
        return self.check.title.lower()

    @property
    def about(self) -> str:
        return self.check.about

    @property
    def is_for_several(self) -> bool:
        return self.aim.is_for_several

    def targets(self) -> list[Creature]:
        candidates = self.candidates()
        return candidates if self.blind else [each for each in candidates if not self.barred_against(each)]

    def default(self) -> list[Creature]:
        return self.candidates() if self.blind else self.pick(self.candidates())

    def candidates(self) -> list[Creature]:
        return candidates_for(self.play.world, self.aim, self.actor)

    def pick(self, among: Sequence[Creature]) -> list[Creature]:
        return affectable(self.play, self.aim, self.actor, among)

    def opponent(self, named: Sequence[Creature] = ()) -> Creature | None:
        """Whom it is rolled against: the first of those named, or else in sight, that it can affect."""
        among = named or self.candidates()
        return next(iter(self.pick(among) or among), None)

    def odds(self, target: Creature) -> Fraction | None:
        return odds(self.check, self._situation(target)).success if self.check.has_winner and not self.blind else None

    def barred_against(self, foe: Creature | None) -> str | None:
        """What the check's own rows have against it. With no foe, only what holds whoever the foe is."""
        check, scope = self.check, self.check.scope(self._situation(foe), complete=False)
        try:
            row = barring_row(check, scope)
        except Absent as absent:
            return str(absent) if foe else None
        if row is None or (foe is None and row.when.footprint.reads("foe", *check.inputs_from_the_foe)):
            return None
        return capital(row.say(scope)) or f"Barred: {row.result(scope)}."

    def _situation(self, foe: Creature | None) -> Situation:
        return Situation(me=self.actor, foe=foe, world=self.play.world)

    def _why_not_to(self, named: Sequence[Creature]) -> Refusal | None:
        if not (named or self.candidates()):
            return Refusal(f"There is nobody in sight for {self.name}.", None)
        barred = self.barred_against(None if self.blind else self.opponent(named))
        return Refusal(barred) if barred else None
