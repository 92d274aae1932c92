"""Whom an aimed check is against when nobody is named. Its odds and its roll both ask here."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from tenfoot.engine.encounters import typical_profile
from tenfoot.engine.fights.actions.aimed_checks import AimedCheck
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.rolling_checks import barring_row
from tenfoot.engine.targets import in_sight
from tenfoot.engine.world import Creature, World
from tenfoot.formula.values import NO_DICE, Absent
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.profiles import Someone
from tenfoot.words import match


def with_opponent(world: World, check: Check, situation: Situation, typed: Iterable[str] = ()) -> Situation:
    """The situation with a foe filled in, from those in sight or at hand, if the check is aimed and has none.

    `typed` names the inputs that were given. Outside a fight, giving one that a foe would supply picks no foe.
    """
    me = situation.me
    if situation.foe is not None or not (aim := world.game.aim_of(check)):
        return situation
    if isinstance(me, Creature) and me.fighting:
        return replace(situation, foe=AimedCheck(Interpreter(world, NO_DICE), me, False, check, aim).opponent())
    if not aim.is_hostile or any(match(name, check.inputs_from_the_foe) for name in (*typed, *situation.given)):
        return situation
    foes: list[Someone] = [*in_sight(world.fight.monsters_standing)] if world.fight else []
    foes = foes or [typical_profile(world, each) for each in world.at_hand]
    against_each = [replace(situation, foe=each) for each in foes]
    return next((each for each in against_each if _can_try(check, each)), next(iter(against_each), situation))


def _can_try(check: Check, situation: Situation) -> bool:
    with suppress(Absent):
        return not barring_row(check, check.scope(situation, complete=False))
    return False
