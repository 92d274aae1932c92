"""Commands that deal damage and heal it, in a fight or out of one."""

from dataclasses import replace
from typing import Literal

from tenfoot.campaign.battle import catch_up, fighting, load_fight
from tenfoot.campaign.table import Command, Table
from tenfoot.dice.notation import Notation
from tenfoot.errors import TenfootError
from tenfoot.fight import effects, lookup
from tenfoot.words import match


class HitPointChange(Command):
    """`amount` is a number or dice. It works on a character at any time, and on a monster in the fight."""

    who: str
    amount: str

    def rolled(self, table: Table, purpose: str) -> int:
        table.dice.purpose = purpose
        amount = Notation.read(self.amount).roll(table.dice).total
        if amount < 0 and not table.dice.faces:
            raise TenfootError(f"The {purpose} cannot be below 0.")
        return max(0, amount)

    def is_fighting(self, table: Table) -> bool:
        fight = load_fight(table)
        known = match(self.who, [each.name for each in table.characters])
        # Until the fight opens, a wound must read to the players just as it would with no fight on.
        return fight is not None and (
            not known or (fight.round > 0 and any(each.name == known for each in fight.party))
        )

    def on_sheet(self, table: Table, change: int, what: str) -> None:
        character = table.character(self.who)
        profile = table.rules.sheets.profile(character.sheet)
        hp = min(max(profile["hp"] + change, 0), profile["max_hp"])
        table.save(replace(character, sheet=character.sheet | {"hp": hp}))
        dice = "".join(f" ({throw.notation}: {throw})" for throw in table.dice.throws or ())
        table.announce(f"{character.name} {what}{dice}: {hp} of {profile['max_hp']} hp.")
        catch_up(table)


class Hurt(HitPointChange):
    """Deals damage. In a fight, its `kind` may be resisted."""

    do: Literal["hurt"] = "hurt"
    kind: str = ""

    def apply(self, table: Table) -> None:
        if not self.is_fighting(table):
            amount = self.rolled(table, "damage")
            self.on_sheet(table, -amount, f"takes {f'{amount} {self.kind}'.strip()} damage")
            return
        with fighting(table) as fight:
            target = lookup.creature(fight, self.who, standing=True)
            fight.combat.damage.check_kind(self.kind, target)
            if amount := self.rolled(table, "damage"):
                effects.hurt(fight, target, amount, self.kind)
            else:
                table.confide(f"{target.name} takes no damage.")


class Heal(HitPointChange):
    """Gives hit points back, up to the most that the creature has."""

    do: Literal["heal"] = "heal"

    def apply(self, table: Table) -> None:
        if not self.is_fighting(table):
            amount = self.rolled(table, "healing")
            self.on_sheet(table, amount, f"is healed for {amount}")
            return
        with fighting(table) as fight:
            effects.heal(fight, lookup.creature(fight, self.who), self.rolled(table, "healing"))
