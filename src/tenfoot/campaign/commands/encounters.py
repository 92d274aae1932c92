"""Commands for the encounter at hand."""

from typing import Any, Literal

from pydantic import Field

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.state import CampaignState
from tenfoot.engine import encounters
from tenfoot.errors import TenfootError
from tenfoot.rulebook.monsters.groups import Group
from tenfoot.text.events import how_many_of


class Meet(Command):
    """Makes these monsters the encounter at hand, in secret, with whatever the rules roll for one."""

    do: Literal["meet"] = "meet"
    monsters: list[str] = Field(min_length=1, max_length=100)

    def apply(self, state: CampaignState) -> dict[str, Any]:
        play, groups = state.play, []
        for group in [Group.read(each, state.game.bestiary) for each in Group.wanted(self.monsters)]:
            play.rolling("the number of {}", group.monster.name)
            count = max(1, play.dice.total(group.count.tree))
            groups.append(" ".join([str(count), group.monster.name, *(f"{n}={v}" for n, v in group.given.items())]))
        encounters.meet(play, groups)
        return {"at_hand": groups, "met": play.world.met}


class Dismiss(Command):
    """Lets the encounter at hand go by, unfought."""

    do: Literal["dismiss"] = "dismiss"

    def apply(self, state: CampaignState) -> None:
        if not (world := state.play.world).at_hand:
            raise TenfootError("There is no encounter at hand.")
        state.confide(f"No longer at hand: {how_many_of(world.at_hand)}.")
        encounters.dismiss(world)
