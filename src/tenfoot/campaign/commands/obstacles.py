"""The command that forgets the tries at an obstacle."""

from typing import Literal

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.obstacles import Obstacle
from tenfoot.campaign.state import CampaignState
from tenfoot.words import key, listed


class ResetObstacle(Command):
    """Forgets all about an obstacle, or only some characters' tries at it."""

    do: Literal["reset-obstacle"] = "reset-obstacle"
    on: str
    who: list[str] = []

    def apply(self, state: CampaignState) -> None:
        obstacle = Obstacle.known(state, self.on)
        characters = [state.character(name) for name in self.who]
        for where, tried in obstacle.tries(state).items():
            if not characters or any(tried["who"] == each.id for each in characters):
                state.records.put("try", where, None)
        if not characters:
            state.records.put("obstacle", key(obstacle.name), None)
        state.confide(
            f"{obstacle.name} is reset{f' for {listed(each.name for each in characters)}' if characters else ''}."
        )
