"""A forecast: how a fight or an expedition tends to end, and how sure that is."""

from dataclasses import asdict, field
from math import ceil, floor
from typing import Any

from tenfoot.forecast.assumptions import assumptions, left_out, rules_as_typed, rules_in_words
from tenfoot.forecast.intervals import wilson
from tenfoot.forecast.runs import LOSS, TURNED_BACK, UNDECIDED, WIN
from tenfoot.forecast.samples import first_sample
from tenfoot.forecast.simulation import Simulation
from tenfoot.forecast.tallies import Tally
from tenfoot.frozen import frozen

_NAMED = 3  # of the abilities that are left out, in the headline


@frozen
class StageEnd:
    """The shares of all the runs that are lost at this stage, that turn back in or after it, and that are undecided."""

    stage: str
    loss: float
    turned_back: float
    undecided: float


@frozen
class Forecast:
    """Abilities that are `left_out` make `win` an "upper" or a "lower" `bound`, or "neither" if they pull both ways.

    `rules` are named as on a command line, and `under` is the same for people to read.
    `killers` has the mean number of deaths by each cause, and `typical` the seed of a run with each result.
    `wandering` is the mean number of kinds of monster that come while the party waits, and are fought.
    """

    monsters: str
    rules: str
    under: str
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
    tactics: str = ""
    turned_back: float = 0
    xp: float = 0
    wandering: float = 0
    ends: list[StageEnd] = field(default_factory=list)
    killers: dict[str, float] = field(default_factory=dict)
    lacked: dict[str, float] = field(default_factory=dict)
    typical: dict[str, str] = field(default_factory=dict)

    @property
    def is_expedition(self) -> bool:
        return len(self.ends) > 1 or self.wandering > 0

    @property
    def interval_in_words(self) -> str:
        """Rounded outwards, so that it never claims more than is known."""
        low, high = floor(self.interval[0] * 1000), ceil(self.interval[1] * 1000)
        return f"{min(low, 999) / 10:.1f}–{max(high, 1) / 10:.1f}%"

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


def first_estimate(simulation: Simulation, party: str, seed: int, fights: int, seconds: float) -> Forecast:
    """From as many of the first `fights` as there is time for."""
    [tally] = first_sample([simulation], seed, fights, seconds).tallies
    return forecast_from(tally, simulation, party, seed)


def forecast_from(tally: Tally, simulation: Simulation, party: str, seed: int) -> Forecast:
    """Turns the totals of a simulation's runs into shares and means. `party` says where the party came from."""
    count, names = tally.fights, [each.name for each in simulation.party]
    wanderers = [simulation.game.bestiary.find(name) for name in sorted(tally.wanderers)]
    unplayed = left_out([*(group.monster for group in simulation.groups), *wanderers])
    helps = set(unplayed.values())
    return Forecast(
        monsters=", then ".join(map(str, simulation.stages)),
        rules=rules_as_typed(simulation),
        under=rules_in_words(simulation),
        party=party,
        fights=count,
        win=tally.count(WIN) / count,
        loss=tally.count(LOSS) / count,
        undecided=tally.count(UNDECIDED) / count,
        interval=wilson(tally.count(WIN), count),
        rounds=tally.rounds / count,
        deaths={name: tally.deaths[name] / count for name in names},
        hp_lost={name: tally.hp_lost[name] / count for name in names},
        assumptions=assumptions(simulation, party) + [f"Left out: {each}" for each in list(unplayed)[_NAMED:]],
        seed=seed,
        left_out=list(unplayed),
        bound=None if not helps else "neither" if len(helps) > 1 else "upper" if True in helps else "lower",
        tactics=simulation.tactics.name,
        turned_back=tally.count(TURNED_BACK) / count,
        xp=tally.xp / count,
        wandering=sum(tally.wanderers.values()) / count,
        ends=[
            StageEnd(str(stage), *(tally.ends[place, result] / count for result in (LOSS, TURNED_BACK, UNDECIDED)))
            for place, stage in enumerate(simulation.stages)
        ],
        killers={name: each / count for name, each in sorted(tally.killers.items(), key=lambda one: (-one[1], one[0]))},
        lacked={word: each / count for word, each in sorted(tally.lacked.items())},
        typical={result: f"{seed}-{run}" for result in (LOSS, WIN, TURNED_BACK) if (run := tally.typical(result))},
    )
