"""The encounter at hand: monsters that have been met, and not yet fought."""

from collections.abc import Sequence

from tenfoot.engine import events
from tenfoot.engine.play import Play
from tenfoot.engine.world import Fight, World
from tenfoot.errors import TenfootError
from tenfoot.formula.values import NO_DICE, scope_of
from tenfoot.rulebook.profiles import Profile
from tenfoot.words import match, spoken


def meet(play: Play, groups: Sequence[str]) -> None:
    """Makes `groups` the encounter at hand, and makes the rulebook's [encounter] rolls.

    If monsters were already met in this play, the groups join them and nothing is rolled again.
    """
    if not groups:
        return
    world, rolls = play.world, play.game.rules.encounter.rolls
    replaced = () if play.has_met else tuple(world.at_hand)
    if not play.has_met:
        world.at_hand, world.met = (), {}
    if rolls and not play.has_met:
        foe = typical_profile(world, groups[0])
        formulas = {name: each.run for name, each in rolls.items()}
        scope = scope_of({"foe": foe}, play.dice, {"party": lambda scope: world} | formulas)
        for name in rolls:
            play.rolling("the encounter: {}", spoken(name))
            world.met = {**world.met, name: scope[name]}
    world.at_hand, play.has_met = [*world.at_hand, *groups], True
    play.tell(events.Met, tuple(world.at_hand), world.met, replaced)


def roll_again(play: Play, check: str, result: str) -> None:
    """A check that is named like one of the encounter's rolls, such as its reaction, takes that roll's place."""
    world = play.world
    fact = match(check, world.met) if world.at_hand else None
    if fact and isinstance(was := world.met[fact], str) and was != result:
        world.met = {**world.met, fact: result}
        play.tell(events.EncounterChanged, fact, was, result)


def typical_profile(world: World, typed: str) -> Profile:
    """The numbers of monsters that are in no fight. What each would roll as it arrives is taken at its least."""
    from tenfoot.rulebook.monsters.groups import Group

    return Group.read(typed, world.game.bestiary).typical_profile()


def dismiss(world: World) -> None:
    world.at_hand, world.met = (), {}


def named_or_at_hand(world: World, typed: Sequence[str], *, take: bool = False) -> list[str]:
    from tenfoot.rulebook.monsters.groups import Group

    if typed:
        return Group.wanted(typed)
    if not (groups := list(world.at_hand)):
        raise TenfootError("Name the monsters, or first roll a table that brings some.")
    if take:
        dismiss(world)
    return groups


def fight_as_met(world: World) -> Fight:
    """A new fight that carries over the rolls of the encounter at hand, including whether it is an ambush."""
    rolls = world.game.rules.encounter
    met = world.met if world.met.keys() >= rolls.rolls.keys() else {}
    return Fight(ambush=bool(met and rolls.ambush and rolls.ambush.run(scope_of(met, NO_DICE))), met=met)
