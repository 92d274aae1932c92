"""Lights that are only a condition, as when an item's `do` gives one. Each becomes a thing once it is handled."""

from collections.abc import Iterator, Sequence
from math import ceil

from tenfoot.engine.play import Play
from tenfoot.engine.things.picking import Picked, pick, read_typed, stacks_called
from tenfoot.engine.things.places import Carried, ThingPlace, alter, make, on
from tenfoot.engine.world import ActiveCondition, Creature, World
from tenfoot.rulebook.effects.durations import FOR_GOOD
from tenfoot.things.thing import Thing


def pick_to_part_with(play: Play, places: Sequence[ThingPlace], typed: str) -> list[Picked]:
    """As `pick`, but the words can also mean a bare light."""
    wanted = read_typed(play.world, typed)
    item = play.game.item_names.section_for(wanted)
    if item and (item.kept or not stacks_called(play.world, places, wanted)):
        make_things_of(play, wanted)
    return pick(play.world, places, typed)


def make_things_of(play: Play, wanted: Thing) -> None:
    """Makes a lit thing of each bare light of this kind.

    It does so for the whole party, or whoever was handed one would lose their own.
    """
    glow, item = play.game.light_of(wanted), play.game.item_names.section_for(wanted)
    for held in [held for each in play.world.party for held in _bare(play.world, each) if held.condition is glow]:
        if not (item and item.kept):
            make(play, [_alight(play.world, _one_like(play.world, wanted), held)], Carried(held.bearer), quietly=True)
            continue
        for place, stack in stacks_called(play.world, on(held.bearer), _one_like(play.world, wanted))[:1]:
            alter(play, one := stack.changed(count=1), _alight(play.world, one, held), place)


def as_things(world: World, character: Creature) -> Iterator[Thing]:
    """The things that a character's bare lights would become, but for those such as a lantern that they have."""
    game = world.game
    for held in _bare(world, character):
        for thing in map(game.rules.sheets.wardrobe.read, game.rules.items):
            if (item := game.item_names.section_for(thing)) and game.light_of(thing) is held.condition:
                yield from [] if item.kept else [_alight(world, thing, held)]
                break


def _bare(world: World, character: Creature) -> list[ActiveCondition]:
    known = (held for held in character.conditions if held.known and not held.by_thing)
    return [held for held in known if world.game.is_watched(held.condition)]


def _one_like(world: World, thing: Thing) -> Thing:
    return read_typed(world, world.game.item_names.name_for(thing) or thing.name)


def _alight(world: World, thing: Thing, held: ActiveCondition) -> Thing:
    is_timed = held.left is not None and held.left != FOR_GOOD
    turns = ceil((held.left or 0) / world.game.rules.calendar.rounds_in_a_turn) if is_timed else None
    return thing.changed(lit=True, turns_left=turns)
