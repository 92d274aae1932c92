"""Compiles deeds. A deed is one call of a verb, such as hurt(1d6), and running it performs an effect."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from tenfoot.dice import tree
from tenfoot.dice.parser import parse_several
from tenfoot.dice.ranges import as_amount
from tenfoot.errors import TenfootError
from tenfoot.formula.compiler import compile_tree
from tenfoot.formula.footprint import NOTHING, Footprint
from tenfoot.formula.formula import Formula, Function, Language
from tenfoot.formula.values import ACTION, Kind, Run, Scope
from tenfoot.rulebook.effects.effects import Effect, footprint_of


def read_deeds(text: str, language: Language) -> list[Formula]:
    """Compiles a `do` cell, whose deeds have commas between them."""
    deeds = parse_several(text) if text else ()
    return [compile_tree(_with_ranges(deed), language).must_be(ACTION, "What stands under do") for deed in deeds]


def _with_ranges(deed: tree.Node) -> tree.Node:
    """Reads the 1-6 of hurt(1-6) as dice."""
    if isinstance(deed, tree.Call):
        return replace(deed, arguments=tuple(map(as_amount, deed.arguments)))
    if isinstance(deed, tree.Provided):
        return replace(deed, deed=_with_ranges(deed.deed))
    if isinstance(deed, tree.Choice):
        return replace(deed, yes=_with_ranges(deed.yes), no=_with_ranges(deed.no))
    return deed


def performing(effect: Callable[..., Effect], *arguments: Formula) -> Run:
    """The code that makes an effect from the values of its arguments, and performs it."""
    runs = [argument.run for argument in arguments]
    if all(not argument.parts and argument.footprint.is_constant for argument in arguments):
        always = effect(*[each(Scope()) for each in runs])
        return lambda scope: scope.perform(always)  # type: ignore[attr-defined]

    def run(scope: Any) -> Any:
        return scope.perform(effect(*[each(scope) for each in runs]))

    return run


def verb(effect: type[Effect], *takes: Kind, optional: int = 0, gives: Kind = ACTION) -> Function:
    """A verb whose arguments are simply the fields of its effect."""
    return Function(takes, gives, partial(performing, effect), optional, footprint=footprint_of(effect))


def deed_of(
    call: tree.Call, effect: type[Effect], *parts: Formula, gives: Kind = ACTION, footprint: Footprint = NOTHING
) -> Formula:
    """A call that performs an effect made from `parts`. `footprint` is what it does besides."""
    return Formula.of(call, gives, performing(effect, *parts), *parts, footprint=footprint_of(effect).plus(footprint))


def arguments_of(call: tree.Call, least: int, most: int, example: str) -> tuple[tree.Node, ...]:
    """The call's arguments. Raises, with the `example`, if there are too few or too many."""
    if not least <= len(call.arguments) <= most:
        raise TenfootError(f"Write {call.name} as in {example}.")
    return call.arguments
