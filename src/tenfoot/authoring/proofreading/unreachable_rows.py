"""Finds a check's outcomes that can never happen, and rolls that no outcome covers."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from math import prod

from tenfoot.authoring.proofreading.examples import STEPS_TO_COMPILE, examples
from tenfoot.authoring.proofreading.sample_inputs import Samples
from tenfoot.dice.distribution import TooManyWays
from tenfoot.dice.sources import Rolled
from tenfoot.engine.odds import odds
from tenfoot.errors import TenfootError
from tenfoot.formula.faults import Faults
from tenfoot.formula.footprint import Footprint
from tenfoot.formula.values import Absent, NotGiven, Value
from tenfoot.rulebook.characters.party_counts import NoWorld
from tenfoot.rulebook.checks.check import MEMORY, Check, Outcome, is_otherwise
from tenfoot.rulebook.checks.situation import Memory, Situation
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.profiles import TURN
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book

_COMBINATIONS = 3000
_AT_RANDOM = 1500
_STEPS_A_CHECK = 40_000_000
_STEPS_A_BOOK = 150_000_000
_STEPS_A_TRIAL = 1000
_FIRST_TRY = 1, Memory()

# Values for inputs and settings, by their places among a search's fields.
Choices = dict[int, Value | None]
Trial = tuple[Check, Situation]


def check_reachable(rules: Rules, book: Book, faults: Faults) -> None:
    """Adds a fault for each outcome of the book's checks that no inputs or settings can reach.

    A check with too many combinations to try is passed.
    """
    shown = list(examples(rules, [book], Faults()))
    steps = 0
    for check in rules.sound_checks_of(book):
        search = _Search(rules, check, book)
        with faults.at(check.place):
            search.try_defaults()
            for row in search.impossible(
                [(each.check, each.situation) for each in shown if each.check.name == check.name]
            ):
                faults.add(row.place, _why_never(row))
        if (steps := steps + search.steps) > _STEPS_A_BOOK:
            return


def _why_never(row: Outcome) -> str:
    if row.place.row is None:
        return f"This check can never {'fail' if is_otherwise(row) else 'succeed'}: the dice rule it out."
    return "This outcome can never happen: the dice or the rows above it rule it out."


class _Search:
    """Searches for inputs and settings that reach each outcome row that a check does not merely inherit."""

    def __init__(self, rules: Rules, check: Check, book: Book) -> None:
        self._rules, self._check, self._samples = rules, check, Samples(check, rules)
        self._variants: dict[tuple[tuple[str, Value], ...], Check] = {(): check}
        self._unseen = {place for place, row in enumerate(check.outcomes) if _is_own(row, check, rules, book)}
        self.steps = 0
        self._world = rules.party.at_the_start
        read = Footprint.of_all(row.when.footprint for row in check.outcomes)
        of_the_world = (name for name in ("party", "day") if name not in {**check.inputs, **check.lets})
        self._reads_creatures = read.reads("me", "foe", *of_the_world)
        self._remembers = read.reads(*MEMORY, "turn")
        inputs = [field for name, field in check.inputs.items() if read.reads(name) or field.required]
        settings = [each.field for name, each in rules.settings.items() if name in read.settings]
        self._fields: list[Field] = [*inputs, *settings]
        # For each of those fields, the footprint of reading it.
        self._reading = [Footprint(names=frozenset([field.name])) for field in inputs]
        self._reading += [Footprint(settings=frozenset([field.name])) for field in settings]
        self._usual: Choices = {place: self._middling(field) for place, field in enumerate(inputs) if field.required}

    def _middling(self, field: Field) -> Value | None:
        values = self._samples.widely(field)
        return 10 if 10 in values else values[0]

    def try_defaults(self) -> None:
        """Raises if the check fails with its default inputs.

        Errors on extreme inputs are tolerated, but not on these.
        """
        try:
            self._cross_off(self._trial({}))
        except TenfootError as error:
            excused = isinstance(error, NotGiven) or (isinstance(error, Absent) and self._reads_creatures)
            if not (self._usual or excused):
                raise TenfootError(str(error).removeprefix(f"{self._check.place}: ")) from None

    def impossible(self, shown: list[Trial]) -> list[Outcome]:
        if self._reads_creatures:
            return []
        for trials in (shown, self._trials()):
            for trial in trials:
                if not self._unseen or self.steps > _STEPS_A_CHECK:
                    return []
                with suppress(TenfootError):
                    self._cross_off(trial)
        if self.steps > _STEPS_A_CHECK:
            return []
        rows = (self._check.outcomes[place] for place in sorted(self._unseen))
        return [row for row in rows if not row.when.footprint.reads(*MEMORY, "turn")]

    def _cross_off(self, trial: Trial) -> None:
        self.steps += _STEPS_A_TRIAL
        try:
            chances = odds(*trial)
        except TooManyWays:
            self.steps += _STEPS_A_CHECK
            return
        self.steps += chances.steps
        self._unseen -= {trial[0].outcomes.index(row) for row, _ in chances.weights}

    def _trials(self) -> Iterator[Trial]:
        """The cases to try: each value alone, then every combination of what each row reads, then random ones."""
        values = [self._samples.widely(field) for field in self._fields]
        memories = self._samples.memories(dict(self._trial({})[1].given)) if self._remembers else [_FIRST_TRY]
        yield from (self._trial({}, memory) for memory in memories)
        yield from (self._trial({place: value}) for place, among in enumerate(values) for value in among)
        for row in sorted(self._unseen):
            yield from self._combinations(row)
        dice = Rolled(0)
        for _ in range(min(_AT_RANDOM, 5 * prod(map(len, values)) * len(memories))):
            choices = {place: among[dice.face(len(among)) - 1] for place, among in enumerate(values)}
            yield self._trial(choices, memories[dice.face(len(memories)) - 1])

    def _combinations(self, row: int) -> Iterator[Trial]:
        outcomes = self._check.outcomes
        deciding = outcomes[:row] if is_otherwise(outcomes[row]) else [outcomes[row]]
        read = Footprint.of_all(each.when.footprint for each in deciding)
        places = [place for place, reading in enumerate(self._reading) if read.covers(reading)]
        for sample in (self._samples.widely, self._samples.at_edges):
            values = [sample(self._fields[place]) for place in places]
            if prod(map(len, values)) <= _COMBINATIONS:
                for chosen in product(*values):
                    if row in self._unseen:
                        yield self._trial(dict(zip(places, chosen, strict=True)))
                return
        # There are too many to try, so the row has the benefit of the doubt.
        self._unseen.discard(row)

    def _trial(self, choices: Choices, when: tuple[int, Memory] = _FIRST_TRY) -> Trial:
        given: dict[str, Value] = {}
        settings: list[tuple[str, Value]] = []
        for place, value in (self._usual | choices).items():
            name = self._fields[place].name
            if value is not None and self._reading[place].names:
                given[name] = value
            elif value is not None:
                settings.append((name, value))
        return self._under(tuple(settings)), Situation(
            given, memory=when[1], world=NoWorld(self._world | {TURN: when[0]})
        )

    def _under(self, settings: tuple[tuple[str, Value], ...]) -> Check:
        if settings not in self._variants:
            self.steps += STEPS_TO_COMPILE
            self._variants[settings] = self._check
            with suppress(TenfootError):
                self._variants[settings] = self._rules.with_settings(dict(settings)).check(self._check.name)
        return self._variants[settings]


def _is_own(row: Outcome, check: Check, rules: Rules, book: Book) -> bool:
    """Whether the row is this check's own. A row that several checks inherit need not be reachable in all of them."""
    if row.place.file != book.place.file:
        return False
    others = (each for other in rules.checks.values() if other is not check for each in other.outcomes)
    return row.place.key.startswith(f"{check.place.key}.") or not any(each.place == row.place for each in others)
