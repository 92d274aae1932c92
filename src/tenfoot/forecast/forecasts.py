"""A forecast: how a fight tends to end, how sure that is, and what it takes for granted."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from math import sqrt
from textwrap import shorten
from threading import Event
from typing import Any

from tenfoot.dice.sources import Rolled
from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError
from tenfoot.forecast.batches import batches
from tenfoot.forecast.simulation import MAX_ROUNDS, Simulation, Tally
from tenfoot.formula.values import shown
from tenfoot.rulebook.abilities import is_harmless
from tenfoot.rulebook.monsters import Monster, NaturalAttack
from tenfoot.words import listed

MAX_FIGHTS = 10_000_000
MAX_SWEEP = 50
MARGIN = 0.01

_Z = 1.96
_AT_LEAST = 2000
_ALWAYS_ENOUGH = 9750  # fights that bring an even chance within the margin
_NAMED = 3  # of the abilities that are left out, in the headline
_SWEEP = re.compile(r"\s*([0-9]{1,9})\.\.([0-9]{1,9})\s+(.*)")


@dataclass(frozen=True)
class Forecast:
    """Abilities that are `left_out` make `win` an "upper" or a "lower" `bound`, or "neither" if they pull both ways."""

    monsters: str
    rules: str
    party: str
    fights: int
    win: float
    loss: float
    undecided: float
    interval: tuple[float, float]
    rounds: float
    deaths: dict[str, float]
    hp_lost: dict[str, float]
    assumptions: list[str]
    seed: int
    left_out: list[str]
    bound: str | None

    @property
    def hedge(self) -> str:
        """What goes before the chance of a win."""
        return {"upper": "at most ", "lower": "at least ", "neither": "perhaps "}.get(self.bound or "", "")

    @property
    def caveat(self) -> str:
        named, rest = [each.rstrip(".") for each in self.left_out[:_NAMED]], self.left_out[_NAMED:]
        more = f"; and {len(rest)} more, among what it assumes" if rest else ""
        opening = (
            "That may be too high or too low"
            if self.bound == "neither"
            else f"That is a{'n' * (self.bound == 'upper')} {self.bound} bound"
        )
        return f"{opening}, as this is not played: {'; '.join(named)}{more}." if self.bound else ""

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def forecast(
    simulation: Simulation,
    party: str,
    *,
    fights: int | None = None,
    seed: int | None = None,
    cores: int | None = 1,
    called_off: Event | None = None,
    progress: Callable[[int, int], None] = lambda done, of: None,
) -> Forecast:
    """`party` says where the party came from. Without `fights`, it runs until the margin is met."""
    if fights is not None and not 1 <= fights <= MAX_FIGHTS:
        raise TenfootError(f"A forecast can play from 1 to {MAX_FIGHTS:,} fights, not {fights:,}.")
    seed = Rolled().face(1_000_000) if seed is None else seed
    tally, most = Tally(), fights or _ALWAYS_ENOUGH
    with closing(batches(simulation, seed, most, cores, called_off)) as played:
        for batch in played:
            tally.add(batch)
            progress(tally.fights, most)
            low, high = wilson(tally.wins, tally.fights)
            win = tally.wins / tally.fights
            if fights is None and tally.fights >= _AT_LEAST and max(win - low, high - win) <= MARGIN:
                break
    count, left_out = tally.fights, _left_out(simulation)
    helps = set(left_out.values())
    return Forecast(
        monsters=listed(simulation.groups),
        rules=_rules_in_words(simulation),
        party=party,
        fights=count,
        win=tally.wins / count,
        loss=tally.losses / count,
        undecided=(count - tally.wins - tally.losses) / count,
        interval=wilson(tally.wins, count),
        rounds=tally.rounds / count,
        deaths={name: deaths / count for name, deaths in tally.deaths.items()},
        hp_lost={name: lost / count for name, lost in tally.hp_lost.items()},
        assumptions=_assumptions(simulation, party) + [f"Left out: {each}" for each in list(left_out)[_NAMED:]],
        seed=seed,
        left_out=list(left_out),
        bound=None if not helps else "neither" if len(helps) > 1 else "upper" if True in helps else "lower",
    )


def _left_out(simulation: Simulation) -> dict[str, bool]:
    """Each ability that could change the answer, and whether it would help the monsters."""
    left = {}
    for monster in (group.monster for group in simulation.groups):
        made = [each.written.name for each in monster.routine]
        for ability in monster.left_out:
            if ability.attack is None or ability.attack in made:
                whose = f"{monster.name}'s {ability.attack}" if ability.attack else monster.name
                left[f"{whose}: {shorten(ability.text, 200, placeholder=' …')}"] = ability.helps
        for attack in monster.attacks:
            if attack not in monster.routine and _is_special(attack, monster):
                left[f"{monster.name}'s other attack: {attack}"] = True
    return left


def _is_special(attack: NaturalAttack, monster: Monster) -> bool:
    """Whether there is more to it than damage."""
    has_trait = any(each.attack == attack.written.name for each in monster.traits)
    return (
        has_trait
        or bool(attack.weapon.reminders)
        or not (attack.written.damage or is_harmless(attack.written.name, monster.rules))
    )


def wilson(wins: int, fights: int) -> tuple[float, float]:
    """The 95% interval, by a method that still holds near 0% and 100%."""
    chance, spread = wins / fights, _Z**2 / fights
    centre = (chance + spread / 2) / (1 + spread)
    margin = sqrt(spread * chance * (1 - chance) + spread**2 / 4) / (1 + spread)
    return max(0.0, min(chance, centre - margin)), min(1.0, max(chance, centre + margin))


def sweep(monsters: Sequence[str]) -> dict[int | None, list[str]]:
    """An encounter for each number in a range such as "1..6 goblins"; with no range, just the one."""
    ranged = [(place, found) for place, each in enumerate(monsters) if (found := _SWEEP.fullmatch(each))]
    if not ranged:
        return {None: list(monsters)}
    (place, found), *others = ranged
    counts = range(int(found[1]), int(found[2]) + 1)
    if others or not 1 <= len(counts) <= MAX_SWEEP:
        raise TenfootError(f"Sweep one kind of monster, from few to many, over at most {MAX_SWEEP} numbers.")
    return {count: [*monsters[:place], f"{count} {found[3]}", *monsters[place + 1 :]] for count in counts}


def _rules_in_words(simulation: Simulation) -> str:
    rules = simulation.game.rules
    return " ".join(
        [
            ",".join(book.name for book in rules.named_books),
            *(f"{name}={shown(value)}" for name, value in rules.chosen.items()),
        ]
    )


def _as_it_starts(character: Creature) -> str:
    lasting = [held.condition.name for held in character.conditions if held.left is not None]
    return f"{character.name} ({', '.join([f'{character.hp} hp', *lasting])})"


def _assumptions(simulation: Simulation, party: str) -> list[str]:
    encounter = simulation.encounter
    standing = listed(map(_as_it_starts, simulation.party))
    target = (
        "a standing character picked at random" if encounter.targets == "random" else "the first standing character"
    )
    assumed = [
        f"The party is {party}: {standing}.",
        "Each character attacks the first standing monster that they can harm.",
        f"Each monster attack goes to {target}.",
        f"Nobody flees, heals or casts, and it is {'an' if encounter.ambush else 'no'} ambush.",
        f"The last round counts as a round. After {MAX_ROUNDS} the fight is undecided.",
    ]
    if choices := simulation.game.choices:
        assumed.append(f"Characters choose to {listed(choices)} when it matters, or by their standing orders.")
    for group in simulation.groups:
        monster = group.monster
        settled = [f"{name}={shown(group.inputs[name])}" for name in monster.in_forecast]
        if settled:
            assumed.append(f"{monster.name} starts with {listed(settled)}.")
        if monster.routine != monster.attacks:
            assumed.append(
                f"{monster.name} always attacks with {listed(each.written.name for each in monster.routine)}."
            )
        if played := [each for each in monster.traits if not each.why_not]:
            assumed.append(f"{monster.name} has {listed(played)}.")
    return list(dict.fromkeys(assumed))
