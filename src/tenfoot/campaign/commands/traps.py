"""Commands that find, disarm and spring traps."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from tenfoot.adventures.adventure import Trap
from tenfoot.campaign.adventure.doors_and_traps import (
    DISARMED,
    FOUND,
    SPRUNG,
    RoomTrap,
    mark,
    trap_called,
)
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.room_contents import WrittenTrap
from tenfoot.campaign.commands.wounds import check_alive
from tenfoot.campaign.obstacles import Obstacle
from tenfoot.campaign.state import CampaignState
from tenfoot.engine import traps
from tenfoot.engine.names import all_called
from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError
from tenfoot.text.tellings import Telling
from tenfoot.words import choose, listed


class SetTrapState(Command):
    """Says that a trap in the party's room is `found` or `disarmed`."""

    do: Literal["set-trap"] = "set-trap"
    trap: str | None = None
    now: Literal["found", "disarmed"] = "found"

    def apply(self, state: CampaignState) -> None:
        trap = trap_called(state, StoredAdventure.of(state).named_or_here(None), self.trap)
        if self.now in trap.obstacle.marks:
            raise TenfootError(f"The {trap.obstacle.name} is {self.now} already.")
        if self.now == FOUND:
            find_trap(state, trap)
        else:
            mark(state, trap.obstacle, DISARMED)
            state.events.append(Telling(f"The {trap.obstacle.name} is disarmed.", "The trap is disarmed."))


def find_trap(state: CampaignState, trap: RoomTrap) -> None:
    mark(state, trap.obstacle, FOUND)
    state.events.append(Telling(f"They find the {trap.obstacle.name}.", "They find a trap."))


class SpringTrap(Command):
    """Springs a trap on `who`, or on the whole `party`: one of the room's, or one that is `made_up` on the spot."""

    do: Literal["spring-trap"] = "spring-trap"
    who: list[str] = Field(default=[], max_length=100)
    party: bool = False
    trap: str | None = None
    made_up: WrittenTrap | None = None

    def apply(self, state: CampaignState) -> None:
        named = [each for name in self.who for each in all_called(state.play.world, name, standing=False)]
        victims = list(dict.fromkeys([each for each in state.party if each.standing] if self.party else named))
        if not victims:
            raise TenfootError("Say whom the trap catches.")
        for each in victims:
            check_alive(each)
        if self.made_up:
            if not (self.made_up.save or self.made_up.damage or self.made_up.deadly):
                raise TenfootError("Give the trap a save, or damage, or both.")
            if self.made_up.save and (choices := state.game.combat.against.choices):
                choose(
                    "thing to save against",
                    traps.save_named_in(self.made_up.save, choices) or self.made_up.save,
                    choices,
                )
            spring(state, self.made_up.read(), victims)
            return
        trap = trap_called(state, StoredAdventure.of(state).named_or_here(None), self.trap)
        if trap.state in (DISARMED, SPRUNG):
            state.notices.append(f"The {trap.obstacle.name} had been {trap.state} already.")
        spring(state, trap.trap, victims, trap.obstacle)


def spring(state: CampaignState, trap: Trap, victims: list[Creature], obstacle: Obstacle | None = None) -> None:
    names, about = listed(each.name for each in victims), tuple(each.id for each in victims if not each.is_monster)
    heard = "" if any(each.hidden for each in victims) else f"A trap catches {names}."
    state.events.append(Telling(f"The {obstacle.name if obstacle else trap.name} catches {names}.", heard, about=about))
    if obstacle:
        mark(state, obstacle, SPRUNG)
    if trap.save is not None and (choices := state.game.combat.against.choices):
        if (against := traps.save_named_in(trap.save, choices)) is None:
            against = choices[0]
            lacking = f"These rules have no save against {trap.save}" if trap.save else "The trap names no save"
            state.notices.append(f"{lacking}, so it was against {against}.")
        trap = replace(trap, save=against)
    for victim in victims:
        traps.spring(state.play, trap, victim)
    if not (trap.damage or trap.deadly):
        state.notices.append("Its words give no damage, so what it does is for you to say.")
