"""A check, compiled: its inputs, its formulas and its rows of outcomes."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import field, replace
from operator import itemgetter
from typing import cast, get_args

from tenfoot.errors import Advice, TenfootError
from tenfoot.formula.definitions import Sentence, define, formula
from tenfoot.formula.faults import Place, Written
from tenfoot.formula.footprint import Footprint
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import (
    LIST,
    NO_DICE,
    NUMBER,
    RECORD,
    YES_NO,
    Kind,
    NotGiven,
    Run,
    Scope,
    Value,
    scope_of,
)
from tenfoot.frozen import frozen_unique
from tenfoot.rulebook.characters.party_counts import PartyCounts
from tenfoot.rulebook.checks.inheritance import MergedCheck
from tenfoot.rulebook.checks.input_ranges import printed_ranges
from tenfoot.rulebook.checks.outcomes import WrittenOutcome
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.effects.deeds import read_deeds
from tenfoot.rulebook.effects.effects import Deal, Instead, Lessen, Stand
from tenfoot.rulebook.effects.set_and_add import Owner
from tenfoot.rulebook.effects.verbs import Vocabulary
from tenfoot.rulebook.fields import Field, declare, read_values
from tenfoot.rulebook.named_sections import Entry
from tenfoot.rulebook.profiles import DAY, MODIFIERS, TURN, Modifier
from tenfoot.rulebook.source.schema import Aim, Grade
from tenfoot.rulebook.things.arms import armed
from tenfoot.words import capital, choose, key, match, spoken

GRADES: tuple[Grade, ...] = get_args(Grade)
SUCCESSES = ("critical", "success")
FALLS_BACK_ON = {"critical": "success", "fumble": "failure"}
MEMORY = frozenset({"tried", "tries", "last", "marks"})
# The parts of a check that a condition can modify: its `modifier` input by default, or (dis)advantage.
MODIFIER, ADVANTAGE, DISADVANTAGE = "modifier", "<advantage>", "<disadvantage>"
# What a condition can modify in place of naming checks: any that can succeed, and has a modifier.
EVERY_ROLL = "every-roll"
WORLD = "<world>"

_OPPOSITES = {"attack": "defence", "defence": "attack", ADVANTAGE: DISADVANTAGE, DISADVANTAGE: ADVANTAGE}
_OF_THE_WORLD: dict[str, Run] = {
    "turn": lambda scope: scope[WORLD][TURN],
    "day": lambda scope: scope[WORLD][DAY],
    "party": itemgetter(WORLD),
}


@frozen_unique
class Outcome:
    when: Formula
    grade: Grade | None
    result: Sentence
    say: Sentence
    mark: str
    band: str
    place: Place
    who: str = "me"
    deeds: list[Formula] = field(default_factory=list)

    @property
    def footprint(self) -> Footprint:
        """The footprint of the row's test and wording, leaving out its `do` column."""
        return Footprint.of_all(each.footprint for each in (self.when, self.result, self.say))


class Check:
    """A [check] section, compiled with all that it inherits.

    Its named formulas are of three sorts. `froms` fill its `inputs` from sheets, `firsts` are rolled once before all
    else, and `lets` are worked out when a row needs them. `kin` has its key, and those of the checks it is like.
    """

    def __init__(
        self, entry: Entry, merged: MergedCheck, language: Language, creature: Kind, party: PartyCounts
    ) -> None:
        self.name, self.book, self.place = entry.name, entry.book, entry.place
        self.about, self.secret, self.prefers_low = merged.about, merged.secret, merged.better == "lower"
        self.title = entry.section.title or capital(spoken(self.name))
        self.kin, self._new_world = merged.kin, party.at_the_start
        self.tables, self.marks = language.tables, merged.marks
        # A check that names its targets is an action, which a character can take on their turn.
        self.aimed = Aim.model_construct(**merged.aim) if merged.aim else None
        self.examples = entry.section.examples
        self.inputs = declare(merged.asks, language)
        self.chances: dict[str, list[Value]] | None = None
        if chances := merged.extras.get("chances"):
            with language.faults.at(chances.place):
                self.chances = printed_ranges(chances.text, self.inputs)
        self._language = language = self._define(merged, language, creature, party)
        self._written, self._creature = merged.rows, creature
        self.sheet_fields: Mapping[str, Field] = {}
        self.outcomes = [_outcome(row, language, merged.marks) for row in merged.rows]
        # Laid out for speed: each row's test, the row, and its result where that is always the same.
        self.rows = [
            (each.when.run, each, "" if "{" in each.result.text else each.result.text) for each in self.outcomes
        ]
        self.means = {grade: Sentence.read(written, language) for grade, written in merged.means.items()}
        self.note = Sentence.read(merged.extras.get("note", Written("", self.place)), language)
        self.advantage, self.disadvantage = (
            formula(merged.extras[name], language, YES_NO, dice=False) if name in merged.extras else None
            for name in ("advantage", "disadvantage")
        )
        every = [*self.lets.values(), *self.firsts.values(), *(outcome.when for outcome in self.outcomes)]
        self.size = sum(each.size for each in every) + 20
        edges = [edge for edge in (self.advantage, self.disadvantage) if edge]
        parts = [*every, *edges, *self.froms.values()]
        self.footprint = Footprint.of_all([*(e.footprint for e in parts), *(e.footprint for e in self.outcomes)])
        self.reads_secrets = language.shows_a_secret(self.footprint)
        self.reads_secret_settings = language.shows_a_secret(Footprint(settings=self.footprint.settings))
        self.runs = _OF_THE_WORLD | {name: each.run for name, each in (self.lets | self.firsts).items()}
        self.runs |= {name: _filled_in(field, self.froms.get(name)) for name, field in self.inputs.items()}
        self.steady = [name for name, each in self.lets.items() if not each.rolls]
        self._check_rows(language, explained=merged.flawed)

    def _define(self, merged: MergedCheck, language: Language, creature: Kind, party: PartyCounts) -> Language:
        kinds = {name: field.kind for name, field in self.inputs.items()}
        last = Kind(RECORD.name, members=kinds | {"turn": NUMBER})
        known = {"me": creature, "foe": creature, "turn": NUMBER}
        known |= {"tried": YES_NO, "tries": NUMBER, "last": last, "marks": LIST}
        froms: dict[str, Written] = {}
        for name, written in merged.froms.items():
            with language.faults.at(written.place):
                froms[choose("input", name, self.inputs)] = written
        for name, (ask, place) in merged.asks.items():
            if match(name, [*known, "roll"]):
                language.faults.add(place, f"{name} already means something else in a check. Choose another name.")
            if ask.roll:
                language.faults.add(place / "roll", "An input is not rolled. Put dice under first, or under let.")
        for name, written in (merged.lets | merged.firsts).items():
            if match(name, [*merged.asks, *known, *([*merged.lets, "roll"] if name in merged.firsts else [])]):
                hint = f" It is an input: to work it out, write from.{name}." if match(name, merged.asks) else ""
                language.faults.add(written.place, f"{name} already means something else in this check.{hint}")
        everything = froms | merged.firsts | merged.lets
        known |= language.unused({"day": NUMBER, "party": Kind(RECORD.name, members=party.kinds)}, *everything, *kinds)
        formulas, language = define(everything, language.knowing(known | kinds), kinds | {"roll": NUMBER})
        self.froms, self.firsts, self.lets = (
            {name: formulas[name] for name in group} for group in (froms, merged.firsts, merged.lets)
        )
        for name, each in self.froms.items():
            if each.rolls:
                language.faults.add(froms[name].place, "No dice can be rolled here. Roll them under first.")
        if not match("roll", everything) and (row := next(filter(_mentions_roll, merged.rows), None)):
            if not merged.flawed:
                language.faults.add(row["when"].place, 'This check has no roll. Say what to roll, as in roll = "d6".')
            return language.knowing({"roll": NUMBER})
        return language

    def read_deeds(self, words: Vocabulary) -> None:
        self.sheet_fields = words.sheet
        owner = Owner({name: each.kind for name, each in self.inputs.items()}, self.froms)
        for outcome, row in zip(self.outcomes, self._written, strict=True):
            if row["do"].text:
                language = words.teach(self._language.knowing({"it": self._creature}), owner)
                with language.faults.at(outcome.place):
                    outcome.deeds.extend(read_deeds(row["do"].text, language))
                    if outcome.who == "targets" and not self.aimed:
                        raise TenfootError('Say whom this check is for, as in on = "foes".')
                    if outcome.grade == "barred":
                        raise TenfootError("A barred try changes nothing, so this row can have no do.")
                    if any(Instead in deed.footprint.changes for deed in outcome.deeds):
                        raise TenfootError("Only a monster's rules can do something instead, when “I would attack”.")
                    if any(not deed.footprint.changes.isdisjoint([Deal, Stand]) for deed in outcome.deeds):
                        raise TenfootError("deal and stand belong in a table of rules, under the triggers of a blow.")
                    if any(Lessen in deed.footprint.changes for deed in outcome.deeds):
                        raise TenfootError("A blow can be lessened only in a table of rules, when “I would be hurt”.")
                whom = Footprint(names=frozenset([outcome.who]))
                self.footprint = Footprint.of_all([self.footprint, whom, *(each.footprint for each in outcome.deeds)])

    def _check_rows(self, language: Language, *, explained: bool) -> None:
        rolled = False
        for outcome in self.outcomes:
            rolled = rolled or outcome.when.rolls
            if outcome.grade == "barred" and (rolled or outcome.footprint.throws_dice):
                language.faults.add(outcome.place, "A barred row rolls no dice, so put it above the rows that do.")
        if explained:
            return
        if not self.outcomes:
            language.faults.add(self.place, 'A check needs outcomes, or a line like succeeds = "roll <= 2".')
        elif not (self.outcomes[-1].band or is_otherwise(self.outcomes[-1])):
            language.faults.add(self.outcomes[-1].place, "The last row must start with otherwise.")

    @property
    def address(self) -> str:
        return f"{self.book.name}:{self.name}"

    @property
    def has_winner(self) -> bool:
        return any(outcome.grade not in (None, "barred") for outcome in self.outcomes)

    @property
    def acts(self) -> bool:
        """Whether making it can change anything."""
        return any(outcome.deeds for outcome in self.outcomes)

    @property
    def numbers(self) -> list[str]:
        """The names of the check's numeric inputs and `let` values, to which a condition can add."""
        return [name for name, each in (self.inputs | self.lets).items() if each.kind.name == NUMBER.name]

    @property
    def inputs_from_the_foe(self) -> list[str]:
        return [name for name, source in self.froms.items() if source.footprint.reads("foe")]

    @property
    def remembers(self) -> bool:
        return self.footprint.reads(*MEMORY) or any(outcome.mark for outcome in self.outcomes)

    def read(self, given: Mapping[str, object]) -> dict[str, Value]:
        return read_values(f"input of {self.name}", given, self.inputs)

    def modifiers(self, situation: Situation) -> list[Modifier]:
        """The modifiers from both creatures' conditions. The foe's are reversed: a bonus to attack hinders defence."""
        me, foe = situation.me, situation.foe
        if not (own := me[MODIFIERS] if me else ()) + (theirs := foe[MODIFIERS] if foe else ()):
            return []
        roles = self.kin - {_OPPOSITES.get(situation.role)} | {situation.role}
        opposed = [modifier for modifier in theirs if _OPPOSITES.get(modifier.to) in roles]
        if self.has_winner:
            roles.add(EVERY_ROLL)
            own = [each for each in own if each.to != EVERY_ROLL or each.part != MODIFIER or MODIFIER in self.numbers]
            # Where a character rolls to defend, that roll stands for the monster's attack too.
            opposed += [each for each in theirs if each.to == EVERY_ROLL and situation.role == "defence"]
        return [
            *(modifier for modifier in own if modifier.to in roles),
            *(modifier._replace(amount=-modifier.amount) for modifier in opposed if modifier.part == MODIFIER),
            *(
                modifier._replace(part=_OPPOSITES[modifier.part])
                for modifier in opposed
                if modifier.part in (ADVANTAGE, DISADVANTAGE)
            ),
        ]

    def scope(self, situation: Situation, *, complete: bool = True) -> Scope:
        """The check's values before any die. If `complete`, a missing input is an error now."""
        memory = situation.memory
        scope = scope_of(situation.given, NO_DICE, self.runs)
        scope[WORLD] = self._new_world if situation.world is None else situation.world
        scope.update(tries=memory.tries, tried=memory.tries > 0, marks=memory.marks)
        for modifier in self.modifiers(situation):
            if name := match(modifier.part, self.numbers):
                usual = scope.formulas[name] if name not in scope else _constant(scope.pop(name))
                scope.formulas = {**scope.formulas, name: _plus(usual, modifier.amount)}
        me = situation.me and armed(situation.me, situation.foe)
        others = {"me": me, "foe": situation.foe, "last": memory.last and memory.last_try(situation.given)}
        scope.update({name: value for name, value in others.items() if value is not None})
        for name, input_ in self.inputs.items() if complete else ():
            try:
                scope[name]
            except NotGiven:
                if input_.required:
                    raise self._missing_input_error(input_, situation) from None
            else:
                self._check_used(input_, situation)
        return scope

    def unaided(self, situation: Situation) -> dict[str, Value]:
        """What sheets would have given for the inputs that were typed."""
        values = {}
        for name in situation.given.keys() & self.froms.keys():
            others = {other: value for other, value in situation.given.items() if other != name}
            with suppress(TenfootError):
                values[name] = self.scope(replace(situation, given=others), complete=False)[name]
        return values

    def refuse_needless(self, situation: Situation) -> None:
        """Raises if an opponent was named for a check that does not use one, as that is surely a mistake."""
        if situation.foe is not None and not self.footprint.reads("foe") and not self.aimed:
            raise TenfootError(f"{self.name} takes nothing from an opponent.", Advice.LEAVE_OUT_OPPONENT)

    def _missing_input_error(self, input_: Field, situation: Situation) -> TenfootError:
        source, cause = self.froms.get(input_.name), f"{self.title} needs {spoken(input_.name)}: {input_.takes}."
        for name, other in self.inputs.items():
            if source and situation.me and source.footprint.reads(name) and other.ask.optional:
                return TenfootError(cause, Advice.GIVE_OR_PICK_INPUT, input=input_.name, picker=name)
        return TenfootError(cause, Advice.GIVE_INPUT, input=input_.name)

    def _check_used(self, input_: Field, situation: Situation) -> None:
        """Refuses an input that only picks a value from a sheet, when there is no sheet to pick from."""
        if situation.me is None and input_.ask.optional and input_.name in situation.given:
            for name, source in self.froms.items():
                if {input_.name, "me"} <= source.footprint.names and name not in situation.given:
                    raise TenfootError(f"{input_.name} is read from a sheet. Name a character, or give {spoken(name)}.")


def _constant(value: Value) -> Run:
    return lambda scope: value


def _plus(usual: Run, amount: int) -> Run:
    return lambda scope: usual(scope) + amount


def _mentions_roll(row: WrittenOutcome) -> bool:
    return bool(re.search(r"(?<![\"'])\broll\b", row["when"].text, re.IGNORECASE))


def is_otherwise(outcome: Outcome) -> bool:
    return key(getattr(outcome.when.tree, "name", "")) == "otherwise"


def _filled_in(input_: Field, source: Formula | None) -> Run:
    def fill(scope: Scope) -> Value:
        if source:
            try:
                return cast(Value, source.run(scope))
            except NotGiven:
                pass
        if input_.default is None:
            raise NotGiven(input_.name)
        return input_.default

    return fill


def _outcome(row: WrittenOutcome, language: Language, marks: Mapping[str, str]) -> Outcome:
    place, grade, who = row["when"].place, None, "me"
    with language.faults.at(place):
        who = choose("who", row["who"].text or who, ["me", "foe", "party", "monsters", "targets"])
        named = row["grade"].text or match(row["result"].text, GRADES)
        grade = cast(Grade, choose("grade", named, GRADES)) if named and key(named) else None
        if not (grade or row["result"].text):
            raise TenfootError("This row needs a result, or a grade.")
    return Outcome(
        when=formula(row["when"], language, YES_NO),
        grade=grade,
        result=Sentence.read(Written(row["result"].text or grade or "", place), language),
        say=Sentence.read(row["say"], language),
        mark=row["mark"].text or marks.get(grade or "") or marks.get(FALLS_BACK_ON.get(grade or "", ""), ""),
        band=row["band"].text if "band" in row else "",
        place=place,
        who=who,
    )
