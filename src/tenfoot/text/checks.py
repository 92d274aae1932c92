"""A check in plain words, under the settings in force."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import prod

from tenfoot.caching import cached_on_first_argument
from tenfoot.dice import tree
from tenfoot.dice.tree import Node, only_dice
from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import Sentence
from tenfoot.formula.footprint import NOTHING
from tenfoot.formula.values import YES_NO, NotGiven
from tenfoot.frozen import frozen
from tenfoot.rulebook.checks.check import MEMORY, Check, Outcome
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.rules import Rules
from tenfoot.text.deeds import DeedsInWords
from tenfoot.text.lines import LabelledLine
from tenfoot.text.phrases import Phrases
from tenfoot.text.simplifying import NO, YES, Cell, Simplifier, is_literal
from tenfoot.words import capital, key, listed, spoken

BARRED = "Barred"

_MOST_TRIED = 200
_FEW_CHOICES = 5


@frozen
class PlainCheck:
    """`steps` come before the roll is read, `outcomes` are read in order, and `notes` follow.

    `inputs` are those that change the chances. `sums` are names that are added together, `looked_up` are names that
    find a row of a table, and `tables` are those that the words refer to.
    """

    check: Check
    steps: list[LabelledLine]
    outcomes: list[LabelledLine]
    notes: list[LabelledLine]
    inputs: list[str]
    sums: list[set[str]]
    looked_up: set[str]
    tables: set[str]

    @property
    def lines(self) -> list[LabelledLine]:
        return [*self.steps, *self.outcomes, *self.notes]

    def follows(self, shared: "PlainCheck") -> bool:
        """Whether reading its own outcomes and then the shared ones is reading them in the right order."""
        whole, common = ([line for line in each.outcomes if line.lead != BARRED] for each in (self, shared))
        return bool(common) and whole[-len(common) :] == common

    def without(self, shared: "PlainCheck") -> "PlainCheck":
        """This description without the lines that `shared` already has."""
        said = {line.about for line in shared.lines}

        def own(lines: list[LabelledLine]) -> list[LabelledLine]:
            return [line for line in lines if line not in shared.lines]

        outcomes = [
            replace(line, text=f"Unlike the common rule: {_uncapital(line.text)}") if line.about in said else line
            for line in own(self.outcomes)
        ]
        return replace(self, steps=own(self.steps), outcomes=outcomes, notes=own(self.notes))


@cached_on_first_argument
def in_plain_words(check: Check, rules: Rules) -> PlainCheck:
    return _Teller(check, rules).tell()


def in_common(family: Sequence[PlainCheck]) -> PlainCheck:
    """The description that a family of checks shares: lines that most have, on subjects that all of them cover."""
    counts = Counter(line for each in family for line in set(each.lines))
    settled = Counter(about for each in family for about in {line.about for line in each.lines})

    def common(parts: list[list[LabelledLine]]) -> list[LabelledLine]:
        usual = {line.about: line for part in parts for line in part if counts[line] * 2 > len(family)}
        return [usual[line.about] for line in parts[0] if line.about in usual and settled[line.about] == len(family)]

    return replace(
        family[0],
        steps=common([each.steps for each in family]),
        outcomes=common([each.outcomes for each in family]),
        notes=common([each.notes for each in family]),
    )


class _Teller:
    def __init__(self, check: Check, rules: Rules) -> None:
        self._check = check
        self._simple, self._words = Simplifier(check, rules), Phrases(check, rules.tables)
        self._told: list[Node] = []
        self._influences: list[Node] = []

    def tell(self) -> PlainCheck:
        check = self._check
        leanings, outcomes = list(self._advantage_lines()), list(self._outcomes())
        notes = [LabelledLine(capital(grade), self._sentence(say), grade) for grade, say in check.means.items()]
        notes += [
            LabelledLine("", f"A {grade} leaves it {mark}.", (grade, mark)) for grade, mark in check.marks.items()
        ]
        notes += [LabelledLine("", self._sentence(check.note), "note")] if check.note.text else []
        influences = self._simple.reached(self._influences)
        inputs = [name for name in check.inputs if tree.Name(name) in influences]
        givens = [line for name in inputs if (line := self._input(name))]
        told = self._simple.reached(self._told + self._influences)
        terms = [self._term(name, node) for name, node in self._simple.terms.items() if tree.Name(name) in told]
        rolls = [line for name in (*check.firsts, "roll") for line in terms if line.about == name]
        return PlainCheck(
            check,
            steps=rolls + givens + [line for line in terms if line not in rolls] + leanings,
            outcomes=outcomes,
            notes=notes,
            inputs=inputs,
            sums=[_names(node) for node in influences if isinstance(node, tree.Arithmetic) and node.operator == "+"],
            looked_up=_names(*(node.at for node in influences if isinstance(node, Cell))),
            tables={node.table for node in told if isinstance(node, Cell)},
        )

    def _advantage_lines(self) -> Iterator[LabelledLine]:
        for name, formula in [("advantage", self._check.advantage), ("disadvantage", self._check.disadvantage)]:
            if formula and (claim := self._simple(formula)) != NO:
                self._influences.append(claim)
                kept = "better" if name == "advantage" else "worse"
                when = "" if claim == YES else f"if {self._words.claim(claim)}, "
                yield LabelledLine(capital(name), f"{when}roll twice and keep the {kept}.", name)

    def _outcomes(self) -> Iterator[LabelledLine]:
        rolling: list[Node] = []
        first = True
        for outcome in self._check.outcomes:
            claim = self._simple(outcome.when)
            if claim == NO or self._never(outcome, claim):
                continue
            rolled = outcome.when.rolls or not all(_stops_short(each, claim) for each in rolling)
            yield self._outcome(outcome, claim, rolled=rolled, first=first)
            if claim == YES:
                return
            self._simple.rule_out(outcome.when, claim)
            rolling += [claim] if outcome.when.rolls else []
            first = False

    def _never(self, outcome: Outcome, claim: Node) -> bool:
        """Whether a row is false for every value of its inputs, where they are few enough to try."""
        names = _names(*self._simple.reached([claim])) - self._simple.terms.keys()
        if outcome.when.rolls or not names or not names <= self._check.inputs.keys():
            return False
        values = {name: self._check.inputs[name].every_value for name in names}
        if not 0 < prod(map(len, values.values())) <= _MOST_TRIED:
            return False
        for given in product(*values.values()):
            try:
                if outcome.when.run(
                    self._check.scope(Situation(dict(zip(values, given, strict=True))), complete=False)
                ):
                    return False
            except NotGiven:
                return False
            except TenfootError:
                continue
        return True

    def _outcome(self, outcome: Outcome, claim: Node, *, rolled: bool, first: bool) -> LabelledLine:
        about, say = (outcome.place, outcome.when.tree), self._if_fixed(outcome.say)
        if outcome.grade == "barred":
            compares = any(isinstance(node, tree.Comparison) for node in self._simple.reached([claim]))
            if say and (not compares or outcome.when.footprint.reads(*MEMORY)):
                return LabelledLine(BARRED, say, about)
            self._told.append(claim)
            return LabelledLine(BARRED, f"{capital(self._words.claim(claim))}.", about)
        self._influences.append(claim)
        if outcome.band:
            when = self._band(outcome, claim)
        else:
            when = ("Always" if first else "Otherwise") if claim == YES else f"If {self._words.claim(claim)}"
        result, grade = self._sentence(outcome.result, as_result=True), outcome.grade
        verdict = result if grade is None or key(result) == grade else f"{grade} ({result})"
        verdict += "" if rolled or outcome.result.footprint != NOTHING or "roll" in say else ", with no roll"
        marked = (
            f"The obstacle is marked as {outcome.mark}."
            if outcome.mark not in ("", *self._check.marks.values())
            else ""
        )
        sentences = [f"{capital(verdict).rstrip('.')}.", self._deeds(outcome), say or marked]
        return LabelledLine(when, " ".join(filter(None, sentences)), about)

    def _deeds(self, outcome: Outcome) -> str:
        deeds = [self._simple(each) for each in outcome.deeds]
        self._told += deeds
        whom = {"me": "", "foe": "for the opponent, "}.get(outcome.who, f"for each of the {outcome.who}, ")
        return f"{capital(whom + DeedsInWords(self._words).of(deeds))}." if deeds else ""

    def _band(self, outcome: Outcome, claim: Node) -> str:
        subject = next((node.left for node in claim.walk() if isinstance(node, tree.Comparison)), None)
        if subject is None or subject == tree.Name("roll"):
            return outcome.band
        return f"If {self._words.amount(subject)} is {outcome.band}"

    def _if_fixed(self, sentence: Sentence) -> str:
        """The sentence in words, or "" if it quotes values that are known only after a roll."""
        fixed = all(
            isinstance(piece, str) or only_dice(piece.tree) or is_literal(self._simple(piece))
            for piece in sentence.pieces
        )
        return self._sentence(sentence) if fixed else ""

    def _sentence(self, sentence: Sentence, *, as_result: bool = False) -> str:
        words = []
        for piece in sentence.pieces:
            if isinstance(piece, str):
                words.append(piece)
                continue
            node = self._simple(piece)
            (self._influences if as_result else self._told).append(node)
            few = not is_literal(node) and 1 < len(piece.kind.choices) <= _FEW_CHOICES
            one = node.notation if isinstance(node, tree.Pool) else self._words.amount(node)
            words.append(listed(piece.kind.choices, "or") if few else one)
        return "".join(words) if as_result else capital("".join(words))

    def _term(self, name: str, node: Node) -> LabelledLine:
        return LabelledLine(capital(spoken(name)), f"{self._words.amount(node)}.", name)

    def _input(self, name: str) -> LabelledLine | None:
        """Where an input comes from, unless its name or the check's own description has said so."""
        field, source = self._check.inputs[name], self._check.froms.get(name)
        if field.kind.fits(YES_NO):
            return None
        if source is None or is_literal(node := self._simple(source)):
            return LabelledLine(capital(spoken(name)), _uncapital(field.ask.about), name) if field.ask.about else None
        read = [part.at for part in node.walk() if isinstance(part, tree.Lookup)]
        said = f"-{key(re.sub(r'[.,:;]', ' ', f'{name} {self._check.about}'))}-"
        plain = not any(isinstance(part, Cell | tree.Number) for part in node.walk())
        if read and plain and all(isinstance(each, tree.Text) and f"-{key(each.value)}-" in said for each in read):
            return None
        self._told.append(node)
        return self._term(name, node)


def _stops_short(earlier: Node, claim: Node) -> bool:
    """Whether the `earlier` row rolls no dice when `claim` holds, because it starts with the opposite test."""
    guard = earlier.left if isinstance(earlier, tree.Logic) and earlier.operator == "and" else None
    return guard is not None and (guard == tree.Not(claim) or claim == tree.Not(guard))


def _names(*nodes: Node) -> set[str]:
    parts = (part for node in nodes for part in node.walk())
    return {part.name for part in parts if isinstance(part, tree.Name) and not is_literal(part)}


def _uncapital(text: str) -> str:
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]
