"""Commands that pass time."""

from typing import Literal

from tenfoot.campaign.state import CampaignState, Command
from tenfoot.engine import clock


class PassTurns(Command):
    """Passes dungeon turns, with all that they set off. With `rest`, the party rests through them."""

    do: Literal["turn"] = "turn"
    turns: int = 1
    rest: bool = False

    def apply(self, state: CampaignState) -> dict[str, int]:
        clock.pass_turns(state.play, self.turns, resting=self.rest)
        return {"turn": state.world.turn, "day": state.world.day}


class PassDays(Command):
    """Passes days, with all that they set off. With `rest`, the party rests through them."""

    do: Literal["day"] = "day"
    days: int = 1
    rest: bool = False

    def apply(self, state: CampaignState) -> dict[str, int]:
        clock.pass_days(state.play, self.days, resting=self.rest)
        return {"turn": state.world.turn, "day": state.world.day}
