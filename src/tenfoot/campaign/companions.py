"""Monsters that serve a character."""

from typing import Any, Literal

from tenfoot.campaign.table import Command, Table
from tenfoot.errors import TenfootError
from tenfoot.rules.formula import work_out
from tenfoot.rules.values import shown
from tenfoot.words import key, spoken, tidy_name


class Bond(Command):
    """Records that a monster serves a character, rolling whatever its `bond` lists. With no master, ends that."""

    do: Literal["bond"] = "bond"
    monster: str
    master: str | None = None
    name: str | None = None

    def apply(self, table: Table) -> dict[str, Any]:
        monster = table.game.bestiary.find(self.monster)
        name = tidy_name(self.name or monster.name)
        if self.master is None:
            if not table.state.get("companion", key(name)):
                raise TenfootError(f"{name} serves nobody. Name a master for it.")
            table.state.put("companion", key(name), None)
            table.announce(f"{name} no longer serves anyone.")
            return {}
        master = table.character(self.master)
        table.dice.purpose = f"{name}'s bond"
        rolled = work_out(monster.bond, {}, table.dice)
        table.state.put(
            "companion", key(name), {"name": name, "monster": monster.name, "master": master.id, "rolled": rolled}
        )
        table.announce(f"{name} now serves {master.name}.")
        for each, value in rolled.items():
            table.confide(f"{name}'s {spoken(each)}: {shown(value)}.")
        return {"name": name, "master": master.name, "rolled": rolled}
