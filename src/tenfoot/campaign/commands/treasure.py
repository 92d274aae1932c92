"""Commands that put treasure before the party, take it and leave it."""

from typing import Any, Literal

from pydantic import Field

from tenfoot.campaign import lair_treasure
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.checks import MakeCheck
from tenfoot.campaign.commands.things import with_count
from tenfoot.campaign.commands.wounds import check_alive
from tenfoot.campaign.state import CampaignState
from tenfoot.dice.notation import Notation
from tenfoot.dice.sources import Dice
from tenfoot.engine import events
from tenfoot.engine.things import treasure
from tenfoot.engine.things.picking import pick, told_apart
from tenfoot.engine.things.places import before_the_party
from tenfoot.engine.world import IN_A_ROOM, Creature
from tenfoot.errors import TenfootError
from tenfoot.rulebook.fields import MAX_ITEMS
from tenfoot.things.lists import DICE, MAX_HOARD, read_hoard
from tenfoot.things.stacks import minus
from tenfoot.things.thing import Thing
from tenfoot.words import quoted


def with_dice_rolled(text: str, dice: Dice) -> str:
    return DICE.sub(lambda found: str(Notation.read(found[0]).roll(dice).total), text)


class AddTreasure(Command):
    """Puts a hoard before the party, written as it is printed. Its dice are rolled. Magic is unnamed unless `named`."""

    do: Literal["add-treasure"] = "add-treasure"
    text: str = Field(max_length=MAX_HOARD)
    named: bool = False

    def apply(self, state: CampaignState) -> dict[str, Any]:
        play, before = state.play, state.world.lying
        play.rolling("the treasure")
        hoard = read_hoard(with_dice_rolled(self.text, state.dice), state.lexicon)
        if not hoard.things:
            raise TenfootError(f'There is no treasure in {quoted(self.text)}. Write it as in "300 gp, ruby (50 gp)".')
        treasure.find(play, hoard.things, named=self.named)
        if hoard.unread:
            play.tell(events.NotThings, tuple(hoard.unread))
        if before:
            play.tell(events.StillLying, before, False)
        return {"lying": [each.as_json() for each in state.world.lying], "unread": hoard.unread}


class RollHoard(Command):
    """Rolls a treasure of a `type`. With `monster`, it is the one that the fight offers for their lair."""

    do: Literal["roll-hoard"] = "roll-hoard"
    type: str
    monster: str | None = None

    def apply(self, state: CampaignState) -> dict[str, Any]:
        if not (roll := lair_treasure.hoard_roll(state)):
            raise TenfootError("These rules have no treasure types. Write the treasure out instead.")
        if self.monster:
            offer = lair_treasure.HoardOffer(self.monster, self.type)
            if offer not in lair_treasure.hoards_on_offer(state):
                raise TenfootError(f"No treasure of type {self.type} is left to roll for {quoted(self.monster)}.")
            lair_treasure.mark_rolled(state, offer)
        check, asked = roll
        return MakeCheck(check=check, given={asked.name: self.type}).apply(state)


class TakeTreasure(Command):
    """Takes `things` that lie before the party, by default all, and shares them among `who`, by default all who can.

    With `count`, they take so many of each. With `anyway`, they take even what brings them to a halt.
    """

    do: Literal["take-treasure"] = "take-treasure"
    things: list[str] = Field(default=[], max_length=MAX_ITEMS)
    count: int | None = Field(default=None, ge=1)
    who: list[str] = []
    anyway: bool = False

    def apply(self, state: CampaignState) -> dict[str, Any]:
        play, count = state.play, state.rules.party.lying_worth
        if not (play.world.lying or (count and play.world[count])):
            raise TenfootError("Nothing lies before the party.")
        if self.things:
            treasure.take(play, self._picked(state), self._takers(state), anyway=self.anyway)
        else:
            treasure.gather(play, 100, self._takers(state), anyway=self.anyway)
        return {"lying": [each.as_json() for each in play.world.lying]}

    def _takers(self, state: CampaignState) -> list[Creature]:
        named = list(dict.fromkeys(map(state.character, self.who)))
        for each in named:
            check_alive(each)
        if not (takers := named or list(filter(treasure.can_carry, state.party))):
            raise TenfootError("Nobody in the party can pick anything up.")
        return takers

    def _picked(self, state: CampaignState) -> list[Thing]:
        world, places = state.world, [before_the_party(state.world)]
        typed = with_count(state, told_apart(world, places, self.things), self.count)
        picked = [each.thing for e in typed for each in pick(world, places, e, whole=True)]
        try:
            minus(world.lying, picked)
        except ValueError:
            raise TenfootError("The same thing is named twice.") from None
        return picked


class LeaveTreasure(Command):
    """The party goes on without what lies before it."""

    do: Literal["leave-treasure"] = "leave-treasure"

    def apply(self, state: CampaignState) -> None:
        if state.world.here == IN_A_ROOM:
            raise TenfootError("A room keeps what lies in it. The party leaves it by going on.")
        if not treasure.leave(state.play):
            raise TenfootError("Nothing lies before the party.")
