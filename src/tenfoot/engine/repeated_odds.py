"""Exact odds of a check that is made several times in a row, each time on the world that the last one left."""

import json
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import Any

from tenfoot.dice.branches import Budget, branches
from tenfoot.dice.distribution import TooManyWays
from tenfoot.dice.sources import Dice
from tenfoot.engine.checks_in_play import follow_up_of
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.odds import Chances, Ending
from tenfoot.engine.rolling_checks import roll_check
from tenfoot.engine.serialising import restore, save
from tenfoot.engine.world import Creature, World
from tenfoot.errors import TenfootError
from tenfoot.frozen import frozen
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Memory, Situation
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.profiles import Someone

MAX_TIMES = 1000
MAX_STEPS = 25_000_000

_STEPS_A_CREATURE = 300


@frozen
class AtLeastOnce(Chances):
    """The chance that each thing comes up at least once. They do not add up to 1."""

    chances: dict[Hashable, Fraction]
    met: list[Ending]
    steps: int

    def _endings(self) -> list[Ending]:
        return self.met

    def _of(self, topic: Hashable) -> Fraction:
        return self.chances.get(topic, Fraction())


def repeated_odds(check: Check, situation: Situation, game: Game, times: int, *, remembered: bool = False) -> Chances:
    """The chance that each result of a check comes up at least once in `times` tries.

    `remembered` says that the tries are at one obstacle, so that each can read the memory of those before.
    """
    if not 1 <= times <= MAX_TIMES:
        raise TenfootError(f"A check can be made from 1 to {MAX_TIMES:,} times, not {times:,}.")
    world = situation.world if isinstance(situation.world, World) else World(game)
    budget, met = Budget(MAX_STEPS), dict[Ending, None]()
    cost = check.size + _STEPS_A_CREATURE * (1 + len(world.creatures))

    @cache
    def onward(state: str) -> dict[tuple[str, frozenset[Hashable]], Fraction]:
        """The chance of each next state, by what came up on the way to it."""
        moves: dict[tuple[str, frozenset[Hashable]], Fraction] = defaultdict(Fraction)
        once = partial(_once, check, situation, game, state, remembered)
        for (after, ending), weight, ways in branches(once, budget, cost):
            met[ending] = None
            moves[after, frozenset(Chances.topics(ending))] += Fraction(weight, ways)
        return moves

    # For each state: its chance, and for each topic the chance of being in it with that topic already seen.
    states = {_state(world, situation.given, situation.memory): (Fraction(1), dict[Hashable, Fraction]())}
    for done in range(times):
        later: dict[str, tuple[Fraction, dict[Hashable, Fraction]]] = {}
        for state, (chance, seen) in states.items():
            for (after, topics), share in onward(state).items():
                whole, parts = later.get(after, (Fraction(), {}))
                for topic in topics | seen.keys():
                    parts[topic] = parts.get(topic, 0) + share * (chance if topic in topics else seen[topic])
                later[after] = whole + chance * share, parts
                budget.spent += (len(parts) + 1) * (20 + done // 4)
            if budget.spent > budget.steps:
                raise TooManyWays(f"{times:,} times can go in too many ways for exact odds. Try fewer.")
        states = later
    totals: dict[Hashable, Fraction] = defaultdict(Fraction)
    for _, seen in states.values():
        for topic, chance in seen.items():
            totals[topic] += chance
    return AtLeastOnce(dict(totals), list(met), budget.spent)


def _state(world: World, given: Any, memory: Memory) -> str:
    return json.dumps([save(world), given, vars(memory)])


def _once(
    check: Check, situation: Situation, game: Game, state: str, remembered: bool, dice: Dice
) -> tuple[str, Ending]:
    records, given, recalled = json.loads(state)
    world, memory = restore(game, records), Memory(**recalled | {"marks": tuple(recalled["marks"])})
    me, foe = (_in(world, each) for each in (situation.me, situation.foe))
    given = {name: tuple(value) if isinstance(value, list) else value for name, value in given.items()}
    made = roll_check(check, replace(situation, given=given, me=me, foe=foe, memory=memory, world=world), dice)
    if remembered and made.kept.outcome.grade != "barred":
        marks = {*memory.marks, made.kept.outcome.mark} - {""}
        memory = Memory(memory.tries + 1, made.inputs | {"turn": world.turn}, tuple(sorted(marks)))
    if follow := follow_up_of(made):
        changed = Interpreter(world, dice).follow(follow, me, foe)
        # An input that a sheet fills has been changed there too, and is read from there again.
        given |= {name: value for name, value in changed.items() if name in given or not (me and name in check.froms)}
    return _state(world, given, memory), (made.kept.outcome, made.kept.result)


def _in(world: World, someone: Someone | None) -> Someone | None:
    if not isinstance(someone, Creature):
        return someone
    return next(each for each in world.creatures if each.id == someone.id)
