"""Commands that deal damage and heal it, in a fight or out of one."""

from dataclasses import replace
from typing import Literal

from tenfoot.campaign.battle import catch_up, fighting, load_fight
from tenfoot.campaign.state import CampaignState, Command
from tenfoot.dice.notation import Notation
from tenfoot.engine import names as lookup
from tenfoot.engine import wounds as effects
from tenfoot.errors import TenfootError
from tenfoot.words import match


class HitPointChange(Command):
    """`amount` is a number or dice. It works on a character at any time, and on a monster in the fight."""

    who: str
    amount: str

    def rolled(self, state: CampaignState, purpose: str) -> int:
        state.dice.purpose = purpose
        amount = Notation.read(self.amount).roll(state.dice).total
        if amount < 0 and not state.dice.faces:
            raise TenfootError(f"The {purpose} cannot be below 0.")
        return max(0, amount)

    def is_fighting(self, state: CampaignState) -> bool:
        fight = load_fight(state)
        known = match(self.who, [each.name for each in state.characters])
        # Until the fight opens, a wound must read to the players just as it would with no fight on.
        return fight is not None and (
            not known or (fight.round > 0 and any(each.name == known for each in fight.party))
        )

    def on_sheet(self, state: CampaignState, change: int, what: str) -> None:
        character = state.character(self.who)
        profile = state.rules.sheets.profile(character.sheet)
        hp = min(max(profile["hp"] + change, 0), profile["max_hp"])
        state.save(replace(character, sheet=character.sheet | {"hp": hp}))
        dice = "".join(f" ({throw.notation}: {throw})" for throw in state.dice.throws or ())
        state.announce(f"{character.name} {what}{dice}: {hp} of {profile['max_hp']} hp.")
        catch_up(state)


class Hurt(HitPointChange):
    """Deals damage. In a fight, its `kind` may be resisted."""

    do: Literal["hurt"] = "hurt"
    kind: str = ""

    def apply(self, state: CampaignState) -> None:
        if not self.is_fighting(state):
            amount = self.rolled(state, "damage")
            self.on_sheet(state, -amount, f"takes {f'{amount} {self.kind}'.strip()} damage")
            return
        with fighting(state) as fight:
            target = lookup.creature(fight, self.who, standing=True)
            fight.combat.damage.check_kind(self.kind, target)
            if amount := self.rolled(state, "damage"):
                effects.hurt(fight, target, amount, self.kind)
            else:
                state.confide(f"{target.name} takes no damage.")


class Heal(HitPointChange):
    """Gives hit points back, up to the most that the creature has."""

    do: Literal["heal"] = "heal"

    def apply(self, state: CampaignState) -> None:
        if not self.is_fighting(state):
            amount = self.rolled(state, "healing")
            self.on_sheet(state, amount, f"is healed for {amount}")
            return
        with fighting(state) as fight:
            effects.heal(fight, lookup.creature(fight, self.who), self.rolled(state, "healing"))
