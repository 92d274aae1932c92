"""Commands that buy and sell things, and hand them over."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from tenfoot.campaign.commands import animals
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.things import Parting, TypedThings
from tenfoot.campaign.commands.wounds import check_alive
from tenfoot.campaign.state import CampaignState
from tenfoot.engine.things import handling, money
from tenfoot.engine.things.picking import read_typed
from tenfoot.engine.things.treasure import telling_who_is_slowed
from tenfoot.engine.world import Creature
from tenfoot.errors import Advice, TenfootError
from tenfoot.rulebook.characters.party_files import MAX_CHARACTERS
from tenfoot.rulebook.fields import Field as SheetField
from tenfoot.text.tellings import Telling
from tenfoot.words import listed, spoken


def _announce(state: CampaignState, who: Creature, does: str, deals: Sequence[money.Deal]) -> int:
    things, price = [thing for each in deals for thing in each.things], sum(each.price for each in deals)
    text, public = (
        f"{who.name} {does} {listed(words)}, for {price:,} {spoken(state.rules.sheets.roles.purse)}."
        for words in ([each.words for each in things], [each.seen_phrase for each in things])
    )
    state.events.append(Telling(text, public, about=(who.id,)))
    return price


def _buy(state: CampaignState, who: str, things: Sequence[str], *, anyway: bool) -> int:
    check_alive(buyer := state.character(who))
    kinds = {typed: animals.kinds_in(state, typed) for typed in things}
    wares, beasts = [each for each in things if not kinds[each]], [kind for each in things for kind in kinds[each]]
    cost = sum(money.quote(state.world, each).price for each in wares)
    cost += sum(state.game.animals.price_of(kind) for kind in beasts)
    has = money.Funds.of(state.world, buyer).total
    if cost > has and len(wares + beasts) > 1 and not anyway:
        purse = spoken(state.rules.sheets.roles.purse)
        raise TenfootError(f"{buyer.name} has {has:,} {purse}, and all that costs {cost:,}.", Advice.ANYWAY)
    with state.witness.summing():
        deals = [money.buy(state.play, buyer, each, anyway=anyway) for each in wares]
    paid = _announce(state, buyer, "buys", deals) if deals else 0
    return paid + sum(animals.buy(state, buyer, kind, anyway=anyway) for kind in beasts)


class Buy(Command):
    """Buys things, such as "12 torches". With `anyway`, they pay what they have if that is too little."""

    do: Literal["buy"] = "buy"
    who: str
    things: TypedThings
    anyway: bool = False

    def apply(self, state: CampaignState) -> dict[str, int]:
        return {"cost": _buy(state, self.who, self.things, anyway=self.anyway)}


class Shop(Command):
    """Buys for several characters in one step. `baskets` has the things for each, who pays for their own."""

    do: Literal["shop"] = "shop"
    baskets: Annotated[dict[str, TypedThings], Field(min_length=1, max_length=MAX_CHARACTERS)]
    anyway: bool = False

    def apply(self, state: CampaignState) -> dict[str, int]:
        return {"cost": sum(_buy(state, who, things, anyway=self.anyway) for who, things in self.baskets.items())}


class Sell(Parting):
    """Sells things for what the rules give, or one thing or stack for a `price`."""

    do: Literal["sell"] = "sell"
    price: int | str | None = None

    def apply(self, state: CampaignState) -> dict[str, int]:
        check_alive(seller := state.character(self.who))
        if not state.rules.sheets.roles.purse:
            raise TenfootError("These rules have no purse, so nothing can be sold.")
        if self.price is not None and len(self.typed(state)) > 1:
            raise TenfootError("A price is for one thing, or one stack. Sell them one at a time.")
        price = None if self.price is None else int(str(SheetField.number("the price", least=0).read(self.price)))
        with state.witness.summing():
            deals = [money.sell(state.play, seller, self.picked(state, e), price) for e in self.typed(state)]
        return {"price": _announce(state, seller, "sells", deals)}


class HandOver(Parting):
    """Moves things, or money as in "50 gold", from one character to another. The dead can be taken from."""

    do: Literal["give"] = "give"
    to: str

    def apply(self, state: CampaignState) -> None:
        giver, taker, play = state.character(self.who), state.character(self.to), state.play
        if giver is taker:
            raise TenfootError(f"{giver.name} has that already. Name someone else.")
        check_alive(taker)
        with telling_who_is_slowed(play, [taker]), state.witness.summing():
            for typed in self.typed(state):
                if money.is_money(play.world, wanted := read_typed(play.world, typed)):
                    money.hand_money(play, giver, taker, wanted)
                else:
                    handling.hand(play, giver, taker, self.picked(state, typed))
