"""Commands that deal damage and heal it, in a fight or out of one."""

from typing import Literal

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.state import CampaignState
from tenfoot.dice.notation import Notation
from tenfoot.engine import wounds
from tenfoot.engine.names import all_called
from tenfoot.engine.world import DEAD, Creature
from tenfoot.errors import Advice, TenfootError


def check_alive(creature: Creature) -> None:
    if creature.out == DEAD:
        advice = Advice.BACK_INTO_FIGHT if creature.is_monster else Advice.BRING_BACK
        raise TenfootError(f"{creature.name} is dead.", advice, who=creature.name)


class HitPointChange(Command):
    """The base of hurt and heal. `amount` is a number or dice, rolled once. `who` is a character, or any fighter."""

    who: str
    amount: str

    def rolled(self, state: CampaignState, purpose: str) -> int:
        state.play.rolling(purpose, logged=True)
        amount = Notation.read(self.amount).roll(state.dice).total
        if amount < 0 and not state.dice.faces:
            raise TenfootError(f"The {purpose} cannot be below 0.")
        return max(0, amount)

    def living(self, state: CampaignState, *, standing: bool) -> list[Creature]:
        named = all_called(state.world, self.who, standing=standing)
        if not (living := [each for each in named if each.out != DEAD]):
            check_alive(named[0])
        return living


class Hurt(HitPointChange):
    """Deals damage, whose `kind` may be resisted. A label gives one too, as in 1d8 [fire]."""

    do: Literal["hurt"] = "hurt"
    kind: str = ""

    def apply(self, state: CampaignState) -> None:
        targets, labels = self.living(state, standing=True), set(Notation.read(self.amount).labels)
        if len(labels) > 1:
            raise TenfootError("Deal each kind of damage by itself, as one may be resisted.")
        kind = self.kind or next(iter(labels), "")
        for target in targets:
            if target.out and target.is_monster:
                raise TenfootError(f"{target.name} is out of the fight: {target.out}.")
            if kind and state.game.has_fights:
                state.game.combat.damage.check_kind(kind, target)
        amount = self.rolled(state, "damage")
        for target in targets:
            if amount:
                wounds.hurt(state.play, target, amount, kind)
            else:
                state.confide(f"{target.name} takes no damage.", target)


class Heal(HitPointChange):
    """Gives hit points back to the living, up to the most that they have."""

    do: Literal["heal"] = "heal"

    def apply(self, state: CampaignState) -> None:
        targets, amount = self.living(state, standing=False), self.rolled(state, "healing")
        for target in targets:
            wounds.heal(state.play, target, amount)
