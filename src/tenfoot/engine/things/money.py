"""Paying, buying and selling. Carried coins are spent before the purse."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from tenfoot.engine import events
from tenfoot.engine.changes import change_field
from tenfoot.engine.play import Play
from tenfoot.engine.things.picking import Picked, read_typed
from tenfoot.engine.things.places import Carried, Worn, consume, make, move, refuse_if_it_clings
from tenfoot.engine.world import Creature, World
from tenfoot.errors import Advice, TenfootError
from tenfoot.rulebook.fields import MAX_INPUT
from tenfoot.things.money import in_coins, payment, value_of
from tenfoot.things.thing import Thing
from tenfoot.words import match, spoken


class Funds(NamedTuple):
    """A character's money. `rate` is the worth of 1 in the purse, or None if the purse is in no known coin."""

    coins: list[Thing]
    purse: int
    rate: Fraction | None

    @classmethod
    def of(cls, world: World, character: Creature) -> "Funds":
        sheets = world.game.rules.sheets
        unit = sheets.wardrobe.lexicon.coin(sheets.roles.purse)
        coins = [each for each in Carried(character).things(world) if each.is_coin]
        return cls(coins, character.usual.get(sheets.roles.purse, 0), unit.worth if unit else None)

    @property
    def carried(self) -> int:
        """What the coins come to in the purse's units, rounded down."""
        return value_of(self.coins) // self.rate if self.rate else 0

    @property
    def total(self) -> int:
        return self.carried + self.purse


class Deal(NamedTuple):
    things: Sequence[Thing]
    price: int


def pay(play: Play, payer: Creature, price: int) -> None:
    """Spends an amount in the purse's units, which they must have."""
    funds = Funds.of(play.world, payer)
    if from_coins := min(price, funds.carried):
        spend(play, payer, funds.coins, from_coins * (funds.rate or 1))
    _add_to_purse(play, payer, from_coins - price)


def spend(
    play: Play, payer: Creature, things: Sequence[Thing], amount: Fraction | int, *, told_as: str = ""
) -> Fraction:
    """Uses up carried things to that worth, with change. Gives the part of the amount that they did not cover.

    It is `told_as` something that the payer does, or else as a change to their sheet.
    """
    paid = payment(things, Fraction(amount), play.game.rules.sheets.wardrobe.lexicon)
    if paid.handed and told_as:
        play.tell(events.Handled, payer, told_as, tuple(paid.handed), None)
    if paid.handed:
        consume(play, paid.handed, Carried(payer), quietly=bool(told_as))
    if paid.change:
        make(play, paid.change, Carried(payer))
    return paid.short


def _add_to_purse(play: Play, character: Creature, amount: int) -> None:
    purse = play.game.rules.sheets.roles.purse
    if amount:
        field, total = play.game.rules.sheets.field(purse), character.usual[purse] + amount
        if field.nearest_allowed(total) != total:
            raise TenfootError(f"{character.name}'s {spoken(purse)} cannot be {total:,}.")
        change_field(play, character, purse, amount, adds=True)


def is_money(world: World, thing: Thing) -> bool:
    return thing.is_coin or bool(match(thing.for_several or thing.for_one, [world.game.rules.sheets.roles.purse]))


def hand_money(play: Play, giver: Creature, taker: Creature, wanted: Thing) -> None:
    """Coins stay coins, with change, and what they do not cover goes from purse to purse."""
    funds, purse = Funds.of(play.world, giver), play.game.rules.sheets.roles.purse
    if not wanted.count:
        raise TenfootError(f"Name at least one {wanted.name}.")
    if wanted.is_coin:
        short = max(Fraction(0), wanted.value - value_of(funds.coins))
        from_purse = ceil(short / funds.rate) if funds.rate else 0
        from_coins = wanted.value - from_purse * (funds.rate or 0)
    else:
        from_purse, from_coins = wanted.count, Fraction(0)
    if from_purse > funds.purse or from_coins > value_of(funds.coins):
        has = f"{funds.total:,} {spoken(purse)}" if funds.rate or not wanted.is_coin else "less than that"
        raise TenfootError(f"{giver.name} has only {has}.")
    if from_coins < 0:
        raise TenfootError(f"{giver.name} carries too few coins, and the purse goes only in whole {spoken(purse)}.")
    play.tell(events.Handled, taker, "gets", (wanted,), giver)
    paid = payment(funds.coins, from_coins, wanted.lexicon, prefer=wanted.name)
    if paid.change:
        consume(play, paid.handed, Carried(giver))
        make(play, paid.change, Carried(giver))
        make(play, in_coins(from_coins, wanted.lexicon), Carried(taker))
    elif paid.handed:
        move(play, paid.handed, Carried(giver), Carried(taker))
    _add_to_purse(play, giver, -from_purse)
    _add_to_purse(play, taker, from_purse)


def quote(world: World, typed: str) -> Deal:
    """What is meant by a thing to buy, which is by default one lot of it, and its price."""
    shop, wanted = world.game.shop, read_typed(world, typed)
    ware = shop.ware(typed)
    thing = world.game.rules.sheets.wardrobe.read(ware.name)
    thing = wanted if wanted.likeness == thing.likeness and wanted.is_counted else thing
    thing = thing.changed(count=wanted.count if wanted.is_counted else ware.lot)
    if not thing.count:
        raise TenfootError(f"Buy at least one {ware.name}.")
    return Deal([thing], ware.cost(thing.count))


def buy(play: Play, buyer: Creature, typed: str, *, anyway: bool = False) -> Deal:
    """A weapon or armour that is sold singly and has no other use is put on, if they have none."""
    shop, wardrobe = play.game.shop, play.game.rules.sheets.wardrobe
    [thing], cost = quote(play.world, typed)
    ware, has = shop.ware(typed), Funds.of(play.world, buyer).total
    if cost > has and not anyway:
        raise TenfootError(f"{buyer.name} has {has:,} {shop.purse}, and {thing.words} costs {cost:,}.", Advice.ANYWAY)
    make(play, [thing], Carried(buyer))
    pay(play, buyer, min(cost, has))
    slot = None if ware.lot > 1 or play.game.item(thing) else wardrobe.slot_for(thing)
    if slot and slot.field.name not in wardrobe.in_slots(buyer.sheet):
        move(play, [thing.changed(count=1)], Carried(buyer), Worn(buyer))
    return Deal([thing], min(cost, has))


def sell(play: Play, seller: Creature, picked: Sequence[Picked], price: int | None = None) -> Deal:
    """Sells things, for their usual price unless one is given.

    Treasure is sold for coins, which are still treasure. The price of anything else goes in the purse.
    """
    for place, thing in picked:
        refuse_if_it_clings(place, thing)
    things, rate = [each.thing for each in picked], Funds.of(play.world, seller).rate
    if any(each.is_coin for each in things):
        raise TenfootError("Coins are money already.")
    is_treasure = bool(rate) and all(each.value for each in things)
    usual = value_of(things) / rate if is_treasure and rate else None
    asked = price if price is not None else usual or sum(_usual_price(play, each) for each in things)
    if asked > MAX_INPUT:
        raise TenfootError(f"A price cannot be past {MAX_INPUT:,}.")
    for place, thing in picked:
        consume(play, [thing], place)
    if is_treasure and rate:
        make(play, in_coins(asked * rate, things[0].lexicon), Carried(seller))
    else:
        _add_to_purse(play, seller, int(asked))
    return Deal(things, int(asked))


def _usual_price(play: Play, thing: Thing) -> int:
    shop, is_ordinary = play.game.shop, not (thing.looks or thing.is_enchanted)
    if price := is_ordinary and shop.sells(thing.name) and shop.offer_for(thing):
        return price
    raise TenfootError(f"The rules give no price for {thing.words}.", Advice.NAME_A_PRICE)
