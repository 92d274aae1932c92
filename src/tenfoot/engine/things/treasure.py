"""What lies before the party: finding it, taking it and leaving it, and the party's counts of its worth."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from math import inf
from typing import Any

from tenfoot.engine import changes, events
from tenfoot.engine.play import Play
from tenfoot.engine.things.money import spend
from tenfoot.engine.things.places import Carried, Pile, before_the_party, consume, make, move
from tenfoot.engine.things.sharing import Porter, share_out
from tenfoot.engine.world import IN_A_ROOM, Creature
from tenfoot.things.money import payment
from tenfoot.things.stacks import plus
from tenfoot.things.thing import Thing


def find(play: Play, things: Sequence[Thing], *, named: bool = False) -> None:
    """Makes things, lying before the party. Magic items are unnamed, unless they are to be `named`."""
    if found := plus((), things if named else map(play.game.item_names.as_found, things)):
        play.tell(events.Found, found)
        make(play, found, before_the_party(play.world))


def can_carry(character: Creature) -> bool:
    return character.standing and "act" not in character.cannot


def take(play: Play, things: Sequence[Thing], takers: Sequence[Creature], *, anyway: bool = False) -> None:
    """Shares out things that lie here by what each can carry, and tells who is slowed and what is left."""
    sheets, pile = play.game.rules.sheets, before_the_party(play.world)
    porters = [Porter(each, sheets) for each in takers]
    if porters:
        share_out(things, porters, anyway=anyway)
    with telling_who_is_slowed(play, takers):
        for porter in (each for each in porters if each.share):
            play.tell(events.Handled, porter.character, "takes", tuple(porter.share), None)
            move(play, porter.share, pile, Carried(porter.character), quietly=True)
    if left := pile.things(play.world):
        too_much = sum(each.count for each in things) > sum(e.count for each in porters for e in each.share)
        play.tell(events.StillLying, left, too_much)


@contextmanager
def telling_who_is_slowed(play: Play, characters: Sequence[Creature]) -> Iterator[None]:
    """As the block ends, tells which of them are slower for what they have taken on."""
    sheets = play.game.rules.sheets
    before = [Porter(each, sheets).speed() for each in characters]
    yield
    for character, was in zip(characters, before, strict=True):
        if (now := Porter(character, sheets).speed()) < was < inf:
            play.tell(events.Slowed, character, sheets.speed or "", int(was), int(now))


def gather(play: Play, percent: int, takers: Sequence[Creature] = (), *, anyway: bool = False) -> None:
    """Takes a percentage of each stack that lies here, and of any worth that is only a number."""
    world, party, percent = play.world, play.game.rules.party, min(max(percent, 0), 100)
    if party.lying_worth and party.carried_worth and (worth := _unitemised(play, party.lying_worth) * percent // 100):
        world.counts[party.lying_worth] = _unitemised(play, party.lying_worth) - worth
        world.counts[party.carried_worth] = _unitemised(play, party.carried_worth) + worth
        play.tell(events.TookWorth, worth, play.game.rules.sheets.wardrobe.lexicon.unit)
    parts = (each.changed(count=(each.count * percent + 50) // 100) for each in world.lying)
    things = [each for each in parts if each.count]
    take(play, things, takers or list(filter(can_carry, world.party)), anyway=anyway)


def leave(play: Play) -> bool:
    """The party goes on without what lies before it, unless it is in a room. Says whether there was anything."""
    world, count = play.world, play.game.rules.party.lying_worth
    if world.here == IN_A_ROOM:
        return False
    things, worth = world.lying, _unitemised(play, count) if count else 0
    if things or worth:
        play.tell(events.LeftBehind, things, worth, play.game.rules.sheets.wardrobe.lexicon.unit)
        consume(play, things, before_the_party(world))
    if count and worth:
        world.counts[count] = 0
    return bool(things or worth)


def _unitemised(play: Play, count: str) -> int:
    """The part of a count of treasure that is no thing's worth, as when a rule has added to the count."""
    return int(str(play.world.counts.get(count, play.game.rules.party.defaults[count])))


def _use_up(play: Play, pile: Pile, worth: Fraction) -> Fraction:
    """Takes treasure of that worth from a pile, with change. Gives the part that it did not cover."""
    treasure = play.world.treasure_in(pile.things(play.world))
    paid = payment(treasure, worth, play.game.rules.sheets.wardrobe.lexicon)
    consume(play, paid.handed, pile)
    make(play, paid.change, pile)
    return paid.short


def change_party(play: Play, name: str, value: Any, adds: bool = False, *, by_rule: bool = True) -> None:
    """Changes one of the party's counts. Lowering a count of treasure uses up coins and valuables of that worth."""
    world, party = play.world, play.game.rules.party
    if name not in (party.carried_worth, party.lying_worth):
        changes.change_party(play, name, value, adds, by_rule=by_rule)
        return
    was, field = world[name], party.fields[name]
    now = max(0, was + value if adds else value)
    rest = _unitemised(play, name) + now - was
    world.counts[name] = field.nearest_allowed(max(0, rest))
    if rest < 0 and name == party.lying_worth:
        _use_up(play, before_the_party(world), Fraction(-rest))
    elif rest < 0:
        owed = Fraction(-rest)
        for each in world.living:
            owed = spend(play, each, world.treasure_in(Carried(each).things(world)), owed, told_as="hands in")
        for animal in world.animals.values():
            owed = _use_up(play, Pile(animal.pack), owed)
    changes.tell_of_count(play, name, was, by_rule=by_rule)
