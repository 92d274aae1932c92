"""Commands that buy things and hand them over."""

from typing import Literal

from pydantic import Field

from tenfoot.campaign.commands.wounds import check_alive
from tenfoot.campaign.state import CampaignState, Command
from tenfoot.engine import belongings
from tenfoot.errors import TenfootError
from tenfoot.rulebook.fields import MAX_ITEMS
from tenfoot.words import listed, spoken, tidy_name


class Buy(Command):
    """Buys things, such as "12 torches". With `anyway`, they pay what they have if that is too little."""

    do: Literal["buy"] = "buy"
    who: str
    things: list[str] = Field(min_length=1, max_length=MAX_ITEMS)
    anyway: bool = False

    def apply(self, state: CampaignState) -> dict[str, int]:
        check_alive(buyer := state.character(self.who))
        with state.witness.summing():
            bought = [belongings.buy(state.play, buyer, tidy_name(each), anyway=self.anyway) for each in self.things]
        cost, things = sum(each for _, each in bought), listed(thing for thing, _ in bought)
        state.announce(f"{buyer.name} buys {things}, for {cost:,} {spoken(state.game.shop.purse)}.", buyer)
        return {"cost": cost}


class HandOver(Command):
    """Moves things, or money as in "50 gold", from one character to another. The dead can be taken from."""

    do: Literal["give"] = "give"
    who: str
    to: str
    things: list[str] = Field(min_length=1, max_length=MAX_ITEMS)

    def apply(self, state: CampaignState) -> None:
        giver, taker = state.character(self.who), state.character(self.to)
        if giver is taker:
            raise TenfootError(f"{giver.name} has that already. Name someone else.")
        check_alive(taker)
        things = [tidy_name(each) for each in self.things]
        state.announce(f"{taker.name} gets {listed(things)} from {giver.name}.", giver, taker)
        with state.witness.summing():
            for thing in things:
                belongings.hand_over(state.play, giver, taker, thing)
