"""Commands that give and end conditions, in a fight or out of one."""

from functools import partial
from typing import Literal

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.wounds import check_alive
from tenfoot.campaign.state import CampaignState
from tenfoot.engine import conditions
from tenfoot.engine.names import all_called
from tenfoot.engine.things import flames
from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError
from tenfoot.formula.faults import Faults
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import scope_of
from tenfoot.rulebook.effects.conditions import Condition
from tenfoot.words import choose, listed, match, nearest, tidy_name


class SetCondition(Command):
    """Gives or removes a condition. It `lasts` as the rules say, or for "3 turns", "1d4 days" or "good".

    One that no rulebook defines is a reminder, with no effect.
    """

    do: Literal["condition"] = "condition"
    who: str
    condition: str
    remove: bool = False
    secret: bool = False
    source: str | None = None
    lasts: str | None = None

    def apply(self, state: CampaignState) -> None:
        bearers = all_called(state.world, self.who, standing=True)
        condition = state.game.condition(tidy_name(self.condition, "A condition's name"))
        if condition.holds_while:
            raise TenfootError(f"The rules settle who is {condition.name}: it holds while {condition.section.while_}.")
        self._remove(state, bearers) if self.remove else self._give(state, bearers, condition)

    def _remove(self, state: CampaignState, bearers: list[Creature]) -> None:
        held = [each for bearer in bearers for each in bearer.conditions]
        names = dict.fromkeys(each.condition.name for each in held)
        name = choose(f"condition on {listed(each.name for each in bearers)}", self.condition, names)
        for each in held:
            if each.condition.name == name and each.by_thing:
                flames.lose(state.play, each)
                if each in each.bearer.conditions:
                    raise TenfootError(f"{each.bearer.name} has a thing that gives {name}. It ends with that.")
            elif each.condition.name == name:
                # One that stacks loses a level at a time, as it gains them.
                conditions.set_levels(state.play, each, each.levels - 1)
        if not state.events:
            state.confide(f"{listed(each.name for each in bearers)}: no longer {name}.", *bearers)

    def _give(self, state: CampaignState, bearers: list[Creature], condition: Condition) -> None:
        source = all_called(state.world, self.source, standing=True)[0] if self.source else None
        for each in [*bearers, *([source] if source else [])]:
            check_alive(each)
        duration = self._duration(state)
        gain = partial(conditions.gain, secret=self.secret, openly_timed=False if duration and duration.rolls else None)
        gained = [gain(state.play, each, condition, source, self._rounds(state, each, duration)) for each in bearers]
        if not (any(gained) or state.events):
            first = bearers[0]
            raise TenfootError(f"{first.name} is already {first.out or listed(first['conditions'])}.")
        if not match(self.condition, state.rules.conditions):
            close = "".join(
                f" Did you mean {each}?" for each in nearest(self.condition, state.rules.conditions, 0.75)[:1]
            )
            state.notices.append(f"The rules do not define {condition.name}, so it is only a reminder.{close}")

    def _duration(self, state: CampaignState) -> Formula | None:
        if not self.lasts:
            return None
        return state.rules.calendar.duration(self.lasts.removeprefix("for "), state.rules.language_for(Faults()))

    def _rounds(self, state: CampaignState, bearer: Creature, duration: Formula | None) -> float | None:
        if duration is None:
            return None
        state.play.rolling("how long {} is {}", bearer, self.condition, logged=True)
        rounds: float = duration.run(scope_of({}, state.dice))
        if rounds <= 0 and not duration.rolls:
            raise TenfootError("A condition lasts for 1 round or more.")
        return rounds
