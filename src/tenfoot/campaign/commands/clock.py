"""Commands that pass time."""

from typing import Any, Literal

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.encounters import Dismiss
from tenfoot.campaign.state import CampaignState
from tenfoot.engine import clock, travel
from tenfoot.engine.world import IN_A_ROOM
from tenfoot.errors import TenfootError


def _mind_the_fight(state: CampaignState) -> None:
    if (fight := state.world.fight) and fight.round:
        state.notices.append(f"The fight is still on, in round {fight.round}. If you meant to end it first, undo this.")


def _say_if_cut_short(state: CampaignState, passed: int, wanted: int, unit: str) -> None:
    if passed < wanted:
        state.notices.append(f"Time stopped after {passed:,} of the {wanted:,} {unit}s, as monsters came.")


class PassTurns(Command):
    """Passes dungeon turns, with all that they set off. With `rest`, the party rests through them."""

    do: Literal["turn"] = "turn"
    turns: int = 1
    rest: bool = False

    def apply(self, state: CampaignState) -> dict[str, int]:
        _mind_the_fight(state)
        first = state.world.turn
        clock.pass_turns(state.play, self.turns, resting=self.rest)
        _say_if_cut_short(state, state.world.turn - first, self.turns, "turn")
        return {"turn": state.world.turn, "day": state.world.day}


class PassDays(Command):
    """Passes days, with all that they set off, and lets any encounter go by. With `rest`, the party rests."""

    do: Literal["day"] = "day"
    days: int = 1
    rest: bool = False

    def apply(self, state: CampaignState) -> dict[str, int]:
        _mind_the_fight(state)
        if state.world.at_hand:
            Dismiss().apply(state)
        first = state.world.day
        clock.pass_days(state.play, self.days, resting=self.rest)
        _say_if_cut_short(state, state.world.day - first, self.days, "day")
        return {"turn": state.world.turn, "day": state.world.day}


class Journey(Command):
    """Passes days of travel, and lets any encounter go by. `inputs` are the rules' own, such as the terrain."""

    do: Literal["travel"] = "travel"
    days: int = 1
    inputs: dict[str, Any] = {}
    rest: bool = False

    def apply(self, state: CampaignState) -> dict[str, int]:
        inputs = travel.read_inputs(state.world, self.inputs)
        if state.world.fight:
            raise TenfootError("A fight is on. End it before the party travels.")
        if state.world.here == IN_A_ROOM:
            from tenfoot.campaign.adventure.moving import go_out
            from tenfoot.campaign.adventure.stored import StoredAdventure

            go_out(StoredAdventure.of(state))
        world = state.play.world
        if world.at_hand:
            Dismiss().apply(state)
        first = world.day
        miles = travel.travel(state.play, self.days, inputs, resting=self.rest)
        if miles and world.day - first > 1:
            state.announce(f"That makes {miles:,} miles in {world.day - first:,} days.")
        _say_if_cut_short(state, world.day - first, self.days, "day")
        return {"day": world.day, "miles": miles}
