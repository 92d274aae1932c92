"""Several forecasts side by side: under other rules, or against more and more monsters."""

import re
import time
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from threading import Event
from typing import Any

from tenfoot.dice.sources import Rolled
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.forecast.assumptions import rules_in_words
from tenfoot.forecast.batches import BATCH, check_fights, fill
from tenfoot.forecast.forecasts import Forecast, forecast_from
from tenfoot.forecast.intervals import Pairs
from tenfoot.forecast.samples import Sample, first_sample
from tenfoot.forecast.scenarios import Scenario
from tenfoot.forecast.simulation import Simulation
from tenfoot.frozen import frozen
from tenfoot.rulebook.game import Game
from tenfoot.words import choose, listed, match

MAX_SWEEP = 50
SAFE = 0.9
_FIRST_LOOK = 0.05  # seconds of play, for the first estimates
_BETWEEN_LOOKS = 0.1  # seconds
_UNPLAYED = " Some of what the monsters can do was not played."
_SWEEP = re.compile(r"\s*([0-9]{1,9})\.\.([0-9]{1,9})\s+(.*)")


@frozen
class Difference:
    """How much more often the party wins under these `rules` than under those that they are set `against`."""

    monsters: str
    rules: str
    against: str
    change: str
    win: float
    interval: tuple[float, float]
    deaths: tuple[float, float]
    is_bounded: bool

    @classmethod
    def between(cls, before: Forecast, after: Forecast, pairs: Pairs, change: str) -> "Difference":
        """`pairs` are the runs of the two forecasts, and `change` is how their rules differ, in words."""
        return cls(
            monsters=after.monsters,
            rules=after.rules,
            against=before.rules,
            change=change,
            win=pairs.difference,
            interval=pairs.interval,
            deaths=(sum(before.deaths.values()), sum(after.deaths.values())),
            is_bounded=bool(before.bound or after.bound),
        )

    @property
    def is_clear(self) -> bool:
        return not self.interval[0] <= 0 <= self.interval[1]

    def __str__(self) -> str:
        margin = max(self.win - self.interval[0], self.interval[1] - self.win) * 100
        places = 0 if margin >= 0.75 and abs(self.win) >= 0.02 else 1
        points, give = f"{abs(self.win) * 100:.{places}f}", f"±{max(margin, 0.1):.{places}f}"
        wins = f"the party wins {points} points {'more' if self.win > 0 else 'less'} often ({give})"
        unclear = f"there is no clear difference in how often the party wins ({self.win * 100:+.1f} points, {give})"
        was, now = (f"{each:.2f}" for each in self.deaths)
        deaths = f"Deaths stay at {was}" if was == now else f"Deaths go from {was} to {now}"
        doubt = _UNPLAYED if self.is_bounded else ""
        return f"{self.change} {wins if self.is_clear else unclear}. {deaths}, on average.{doubt}"


@frozen
class Limit:
    """The `most` of a sweep that the party beats nine times in ten, as it does every smaller number."""

    rules: str
    most: int | None
    words: str

    def __str__(self) -> str:
        return self.words


@frozen
class Findings:
    """What a playtest has found so far. It is `settled` once every forecast is complete."""

    forecasts: list[Forecast]
    differences: list[Difference]
    limits: list[Limit]
    settled: bool

    @property
    def headlines(self) -> list[str]:
        """Over a sweep, the largest difference stands for them all."""
        largest = {each.rules: each for each in sorted(self.differences, key=lambda each: abs(each.win))}
        at = (f"Against {each.monsters}: " if self.limits else "" for each in largest.values())
        return [*(f"{where}{each}" for where, each in zip(at, largest.values(), strict=True)), *map(str, self.limits)]

    @property
    def assumptions(self) -> list[str]:
        """One that holds under only some of the rules says which."""
        under: dict[str, dict[str, None]] = {}
        for made in self.forecasts:
            for each in made.assumptions:
                under.setdefault(each, {})[made.under] = None
        every = {made.under for made in self.forecasts}
        return [each if rules.keys() == every else f"Under {listed(rules)}: {each}" for each, rules in under.items()]

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"headlines": self.headlines}


class Playtest:
    """`parties` are one world for each set of rules, each with where its party came from."""

    def __init__(
        self, parties: Sequence[tuple[World, str]], monsters: Sequence[str], most_swept: int = MAX_SWEEP, **how: Any
    ) -> None:
        self._counts, self._whose = sweep(monsters, most_swept), [whose for _, whose in parties]
        # For each number of monsters, a simulation under each set of rules.
        self._encounters = [
            [Simulation(Scenario.of(world, kinds, **how), world.game) for world, _ in parties]
            for kinds in self._counts.values()
        ]
        self._titles = _told_apart([rules_in_words(each) for each in self._encounters[0]])

    def run(
        self,
        *,
        fights: int | None = None,
        seed: int | None = None,
        cores: int | None = 1,
        called_off: Event | None = None,
        watched: bool = True,
    ) -> Generator[Findings, None, None]:
        """If it is `watched`, rough findings come at once and then sharpen. The last are settled."""
        check_fights(fights)
        seed = Rolled().face(1_000_000) if seed is None else seed
        if watched:
            few, seconds = min(fights or BATCH, BATCH), _FIRST_LOOK / len(self._encounters)
            samples = [first_sample(simulations, seed, few, seconds) for simulations in self._encounters]
            yield self._findings(samples, seed)
        else:
            samples = [Sample.empty(len(simulations)) for simulations in self._encounters]
        due = time.perf_counter() + _BETWEEN_LOOKS
        for sample, simulations in zip(samples, self._encounters, strict=True):
            with closing(fill(sample, simulations, seed, fights=fights, cores=cores, called_off=called_off)) as filling:
                for _ in filling:
                    if watched and time.perf_counter() >= due:
                        yield self._findings(samples, seed)
                        due = time.perf_counter() + _BETWEEN_LOOKS
        yield replace(self._findings(samples, seed), settled=True)

    def only(self, rules: int | None = None) -> Simulation:
        """For reading a run back. `rules` picks one of several sets."""
        simulations, *others = self._encounters
        if others or (rules is None and len(simulations) > 1):
            raise TenfootError("A run is read back under one set of rules, against one number of monsters.")
        return simulations[rules or 0]

    def _findings(self, samples: Sequence[Sample], seed: int) -> Findings:
        """`samples` has one for each encounter."""
        # A row for each set of rules, with a forecast for each encounter.
        rows = [
            [
                replace(forecast_from(sample.tallies[rules], simulations[rules], whose, seed), under=title)
                for sample, simulations in zip(samples, self._encounters, strict=True)
            ]
            for rules, (whose, title) in enumerate(zip(self._whose, self._titles, strict=True))
        ]
        differences = []
        for rules in range(1, len(rows)):
            change = _change(self._encounters[0][0], self._encounters[0][rules], rows[rules][0])
            for before, after, sample in zip(rows[0], rows[rules], samples, strict=True):
                differences.append(Difference.between(before, after, sample.pairs[rules - 1], change))
        limits = [] if None in self._counts else [self._limit(row, is_one=len(rows) == 1) for row in rows]
        return Findings([each for row in rows for each in row], differences, limits, settled=False)

    def _limit(self, row: list[Forecast], *, is_one: bool) -> Limit:
        beaten = next((place for place, each in enumerate(row) if each.win < SAFE), len(row))
        party = "The party" if is_one else f"Under {row[0].under}, the party"
        if not beaten:
            return Limit(row[0].rules, None, f"{party} does not beat even {row[0].monsters} nine times in ten.")
        last, doubts = row[beaten - 1], [each for each in row[beaten - 1 : beaten + 1] if _is_near_safe(each)]
        more = ", which is the most that was tried" if beaten == len(row) else ""
        close = f" That is a close call at {doubts[0].monsters}." if doubts else ""
        doubt = _UNPLAYED if last.bound else ""
        words = f"{party} beats up to {last.monsters} nine times in ten{more}.{close}{doubt}"
        return Limit(last.rules, list(self._counts)[beaten - 1], words)


def with_settings(games: Sequence[Game], settings: Mapping[str, object]) -> list[Game]:
    """Gives each game the settings that it has. One that none of them has is an error."""
    known = [name for game in games for name in game.rules.settings]
    for name in settings:
        choose("setting", name, dict.fromkeys(known))
    return [
        game.with_settings({n: each for n, each in settings.items() if match(n, game.rules.settings)}) for game in games
    ]


def settled(playtest: Playtest, **how: Any) -> Findings:
    *_, last = playtest.run(watched=False, **how)
    return last


def _told_apart(titles: list[str]) -> list[str]:
    """A draft, or a copy of a book, has the same title as the book that it would replace."""
    apart = []
    for place, title in enumerate(titles):
        earlier = titles[:place].count(title)
        change = "the change" if titles.count(title) == 2 else f"change {earlier}"
        apart.append(f"{title}, with {change}" if earlier else title)
    return apart


def _is_near_safe(made: Forecast) -> bool:
    return made.interval[0] < SAFE < made.interval[1]


def _change(before: Simulation, after: Simulation, made: Forecast) -> str:
    """How the second set of rules differs, as the opening of a sentence: "With Slots"."""
    was, now = before.game.rules, after.game.rules
    old_texts, new_names = {book.name: book.text for book in was.books}, {book.name for book in now.books}
    added = [book.title for book in now.named_books if book.name not in old_texts]
    edited = [f"the other {book.title}" for book in now.named_books if old_texts.get(book.name, book.text) != book.text]
    dropped = [book.title for book in was.named_books if book.name not in new_names]
    if bool(added or edited) == bool(dropped):
        return f"Under {made.under},"
    return f"Without {listed(dropped)}" if dropped else f"With {listed(added + edited)}"


def sweep(monsters: Sequence[str], most: int = MAX_SWEEP) -> dict[int | None, list[str]]:
    """An encounter for each number in a range such as "1..6 goblins"; with no range, just the one."""
    ranged = [(place, found) for place, each in enumerate(monsters) if (found := _SWEEP.fullmatch(each))]
    if not ranged:
        return {None: list(monsters)}
    (place, found), *others = ranged
    counts = range(int(found[1]), int(found[2]) + 1)
    if others or not 1 <= len(counts) <= most:
        raise TenfootError(f"Sweep one kind of monster, from few to many, over at most {most} numbers.")
    return {count: [*monsters[:place], f"{count} {found[3]}", *monsters[place + 1 :]] for count in counts}
