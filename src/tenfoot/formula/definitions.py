"""Compiles the text of a rulebook: a formula, a sentence with formulas in it, or formulas that use each other."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from tenfoot.dice import tree
from tenfoot.dice.parser import parse
from tenfoot.dice.ranges import parse_amount
from tenfoot.errors import TenfootError
from tenfoot.formula.compiler import check_words, compile_tree
from tenfoot.formula.faults import Faults, Place, Written
from tenfoot.formula.footprint import Footprint
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import ANYTHING, Kind, Run, Scope, shown
from tenfoot.frozen import frozen
from tenfoot.words import key, match

Compiled = TypeVar("Compiled")

MAX_DEFINITIONS = 200

_RESERVED = ["and", "or", "not", "in", "if", "else", "yes", "no", "true", "false", "otherwise"]
# Stands in for a formula with a fault, so that one mistake is not reported many times over.
_BROKEN = Formula.constant(tree.Text(""), ANYTHING, None)


def formula(written: Written, language: Language, kind: Kind = ANYTHING, *, dice: bool = True) -> Formula:
    with language.faults.at(written.place):
        compiled = compile_tree((parse_amount if dice else parse)(written.text), language).must_be(kind)
        check_words(compiled, kind)
        if compiled.rolls and not dice:
            raise TenfootError("No dice can be rolled here.")
        divides = any(isinstance(node, tree.Arithmetic) and node.operator == "/" for node in compiled.tree.walk())
        return replace(compiled, run=_with_place_in_errors(written.place, compiled.run)) if divides else compiled
    return _BROKEN


def _with_place_in_errors(place: Place, run: Run) -> Run:
    def named(scope: Scope) -> object:
        try:
            return run(scope)
        except tree.DividesByZero as error:
            raise TenfootError(f"{place}: {error}") from None

    return named


@frozen
class Sentence:
    """Words with {formulas} in them."""

    text: str
    pieces: tuple[str | Formula, ...]

    @classmethod
    def read(cls, written: Written, language: Language, *, dice: bool = True) -> "Sentence":
        if "{" not in written.text and "}" not in written.text:
            return cls(written.text, (written.text,))
        pieces = re.split(r"\{([^{}]*)\}", written.text)
        if any(re.search("[{}]", words) for words in pieces[::2]):
            language.faults.add(written.place, "A { needs its }, with a formula between them.")
        compiled = (
            formula(Written(piece, written.place), language, dice=dice) if place % 2 else piece
            for place, piece in enumerate(pieces)
        )
        return cls(written.text, tuple(compiled))

    @property
    def footprint(self) -> Footprint:
        return Footprint.of_all(piece.footprint for piece in self.pieces if isinstance(piece, Formula))

    def __call__(self, scope: Scope) -> str:
        if len(self.pieces) == 1:
            return self.text
        return "".join([piece if isinstance(piece, str) else shown(piece.run(scope)) for piece in self.pieces])


def overlay(earlier: dict[str, Written], later: Mapping[str, str], place: Place) -> dict[str, Written]:
    """The earlier definitions, with later ones added or put in their place."""
    return earlier | {match(name, earlier) or name: Written(text, place / name) for name, text in later.items()}


def define(
    written: Mapping[str, Written], language: Language, kinds: Mapping[str, Kind] = {}, *, dice: bool = True
) -> tuple[dict[str, Formula], Language]:
    """Compiles named formulas, each after those that it uses, and gives the language that knows them."""
    formulas: dict[str, Formula] = {}
    names = dict(language.names)
    within = replace(language, names=names)
    order = _in_order(written, language)
    for name in written.keys() - order:
        formulas[name] = names[key(name)] = _BROKEN
    for name in order:
        formulas[name] = meaning = formula(written[name], within, kinds.get(name, ANYTHING), dice=dice)
        names[key(name)] = Formula.named(name, kinds.get(name, meaning.kind), meaning)
    return formulas, within


def _in_order(written: Mapping[str, Written], language: Language) -> list[str]:
    by_key = {key(name): name for name in written}
    needs: dict[str, list[str]] = {}
    for name, (text, place) in written.items():
        with language.faults.at(place):
            check_name(name)
            if len(needs) == MAX_DEFINITIONS:
                raise TenfootError(f"One section can name at most {MAX_DEFINITIONS} formulas.")
            needs[name] = [by_key[each] for each in _values_named(text) if each in by_key]
    try:
        return [name for name in TopologicalSorter(needs).static_order() if name in needs]
    except CycleError as error:
        circle = error.args[1][::-1]
        language.faults.add(written[circle[0]].place, in_a_circle(circle))
        return []


@lru_cache(maxsize=2048)
def _values_named(text: str) -> tuple[str, ...]:
    """The keys of the names in a formula, except those of tables."""
    nodes = list(parse(text).walk())
    tables = [node.of for node in nodes if isinstance(node, tree.Lookup)]
    return tuple(key(node.name) for node in nodes if isinstance(node, tree.Name) and not _among(node, tables))


def in_a_circle(names: Sequence[str]) -> str:
    """The fault of formulas that each need the next."""
    return f"This goes in a circle: {' needs '.join(names)}."


def _among(node: tree.Node, nodes: list[tree.Node]) -> bool:
    return any(node is other for other in nodes)


def check_name(name: str) -> None:
    if key(name) in _RESERVED or not re.fullmatch(r"[^\W\d][\w -]*", name) or re.fullmatch(r"[dD]\d+", name):
        raise TenfootError("Choose another name: one that starts with a letter, and is not a word of formulas.")


def when_wanted(compile: Callable[[Language], Compiled], language: Language, *, sound: bool) -> Callable[[], Compiled]:
    """A function that gives `compile(language)`, which is run only once.

    Unless the books are `sound` it is run now, so that its faults are gathered. A fault that turns up later is raised.
    """
    if not sound:
        compiled = compile(language)
        return lambda: compiled

    @cache
    def compile_late() -> Compiled:
        faults = Faults()
        compiled = compile(replace(language, faults=faults))
        faults.stop_if_any()
        return compiled

    return compile_late
