"""Monsters that serve a character."""

from typing import Any, Literal

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.state import CampaignState
from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError
from tenfoot.formula.formula import work_out
from tenfoot.formula.values import shown
from tenfoot.words import key, spoken, tidy_name


class Bond(Command):
    """Records that a monster serves a character, rolling whatever its `bond` lists. With no master, ends that."""

    do: Literal["bond"] = "bond"
    monster: str
    master: str | None = None
    name: str | None = None

    def apply(self, state: CampaignState) -> dict[str, Any]:
        monster = state.game.bestiary.find(self.monster)
        name = tidy_name(self.name or monster.name)
        if self.master is None:
            if not state.records.get("companion", key(name)):
                raise TenfootError(f"{name} serves nobody. Name a master for it.")
            state.records.put("companion", key(name), None)
            state.announce(f"{name} no longer serves anyone.")
            return {}
        master = state.character(self.master)
        _release_from_another(state, name, master)
        state.dice.purpose = f"{name}'s bond"
        rolled = work_out(monster.bond, {}, state.dice)
        state.records.put(
            "companion", key(name), {"name": name, "monster": monster.name, "master": master.id, "rolled": rolled}
        )
        state.announce(f"{name} now serves {master.name}.", master)
        for each, value in rolled.items():
            state.confide(f"{name}'s {spoken(each)}: {shown(value)}.")
        return {"name": name, "master": master.name, "rolled": rolled}


def _release_from_another(state: CampaignState, name: str, master: Creature) -> None:
    """Companions are known by name, so a second of the same name would be taken for the first."""
    serves = state.records.get("companion", key(name), {}).get("master")
    if former := next((each for each in state.characters if each.id == serves and each is not master), None):
        state.announce(f"{name} no longer serves {former.name}.", former)
        state.notices.append(f"If this is another {name}, undo, and give it a name of its own.")
