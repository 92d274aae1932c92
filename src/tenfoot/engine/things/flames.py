"""Lighting things, burning them down and putting them out."""

from collections.abc import Iterable
from math import ceil

from tenfoot.engine import events
from tenfoot.engine.conditions import end, usual_rounds
from tenfoot.engine.play import Play
from tenfoot.engine.things.picking import Picked
from tenfoot.engine.things.places import Pile, ThingPlace, alter, before_the_party, consume, on
from tenfoot.engine.world import ActiveCondition, Creature
from tenfoot.rulebook.effects.conditions import Condition
from tenfoot.rulebook.effects.durations import FOR_GOOD
from tenfoot.rulebook.profiles import Profile
from tenfoot.rulebook.things.wardrobe import Wardrobe
from tenfoot.things.thing import Thing


def lit(play: Play, bearer: Creature, thing: Thing) -> Thing:
    """The thing alight. If it is not part burnt, it will burn for as long as the condition that it gives lasts."""
    condition = play.game.light_of(thing)
    if thing.turns_left or condition is None:
        return thing.changed(lit=True)
    rounds = usual_rounds(play, bearer, condition, {})
    turns = None if rounds == FOR_GOOD else max(1, ceil(rounds / play.game.rules.calendar.rounds_in_a_turn))
    return thing.changed(lit=True, turns_left=turns)


def put_out(play: Play, place: ThingPlace, thing: Thing) -> None:
    """It keeps the time that it has left. With none, or where the rules count none, it is spent."""
    item = play.game.item_names.section_for(thing)
    if thing.turns_left or (item and item.kept):
        alter(play, thing, thing.changed(lit=False, turns_left=thing.turns_left or None), place)
    else:
        consume(play, [thing], place, quietly=True)


def lose(play: Play, held: ActiveCondition) -> None:
    """Ends a condition, by putting out any light that gives it. One that is worn or carried stays."""
    if not held.by_thing:
        end(play, held)
        return
    for place, thing in _alight(play, on(held.bearer)):
        if play.game.light_of(thing) is held.condition:
            put_out(play, place, thing)


def unattended(play: Play) -> list[tuple[Picked, Condition]]:
    """The lights that lie before the party or are on the fallen, each with the condition that it gives."""
    places = [before_the_party(play.world), *(at for each in play.world.party if each.out for at in on(each))]
    return [(each, glow) for each in _alight(play, places) if (glow := play.game.light_of(each.thing))]


def burn(play: Play, turns: int) -> list[tuple[ActiveCondition, str]]:
    """Burns every lit thing, wherever it is. Gives the triggers that are then due, each with its condition."""
    world, due = play.world, []
    bearers = (each for each in world.characters if each.usual.memoised(_has_a_light, play.game.rules.sheets.wardrobe))
    for place, thing in _alight(play, [*(at for each in bearers for at in on(each)), *map(Pile, world.piles)]):
        had = lit(play, place.by, thing).turns_left if place.by else thing.turns_left
        if had is None:
            continue
        left, glow = max(0, had - turns), play.game.light_of(thing)
        held = next((each for each in place.by.conditions if each.condition is glow), None) if place.by else None
        alter(play, thing, burnt := thing.changed(turns_left=left), place)
        if not left:
            put_out(play, place, burnt)
        if not left and (place == before_the_party(world) or (place.by and not held)):
            play.tell(events.BurntOut, place.by, thing.as_seen.name)
        # With a longer light of the same kind, the condition goes on.
        if held and held not in held.bearer.conditions:
            due.append((held, "it runs out"))
        elif held and left == 1 and held.left == play.game.rules.calendar.rounds_in_a_turn:
            due.append((held, "it is running out"))
    return due


def _has_a_light(profile: Profile, wardrobe: Wardrobe) -> bool:
    return any(each.lit for each in wardrobe.everything(profile.given))


def _alight(play: Play, places: Iterable[ThingPlace]) -> list[Picked]:
    """Those with least time left come first, so that none burns down into a stack that is yet to burn."""
    found = (Picked(place, thing) for place in places for thing in place.things(play.world) if thing.lit)
    return sorted(found, key=lambda each: each.thing.turns_left or 0)
