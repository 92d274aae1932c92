"""The arithmetic behind a result, read back from the formulas with their values put in."""

from collections.abc import Iterator
from contextlib import suppress

from tenfoot.dice import tree
from tenfoot.dice.notation import needs_brackets
from tenfoot.engine.rolling_checks import Attempt
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import NO_DICE, Absent, Scope, Unrolled, scope_of, shown
from tenfoot.rulebook.checks.check import ADVANTAGE, DISADVANTAGE, Check, Outcome, is_otherwise
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.words import capital, match, spoken

COMPARISONS = {
    "=": ("is", "is not"),
    "!=": ("is not", "is"),
    "<": ("is under", "is not under"),
    "<=": ("is at or under", "is over"),
    ">": ("is over", "is not over"),
    ">=": ("reaches", "falls short of"),
    "in": ("is among", "is not among"),
    "not in": ("is not among", "is among"),
}


def working(check: Check, situation: Situation, kept: Attempt) -> list[str]:
    """A line for each number that was worked out on the way to the outcome."""
    scope = scope_of(kept.scope, NO_DICE, kept.scope.formulas)
    decided_by = frozenset[str]().union(
        *(outcome.when.footprint.names for outcome in check.outcomes[: check.outcomes.index(kept.outcome) + 1]),
        kept.outcome.result.footprint.names,
    )
    formulas = {name: each for name, each in check.froms.items() if name not in situation.given} | check.lets
    lines = [
        f"{capital(modifier.condition)}: {modifier_in_words(modifier.part, modifier.amount)}"
        for modifier in check.modifiers(situation)
    ]
    modified = {match(modifier.part, formulas) for modifier in check.modifiers(situation)}
    for name, value in kept.scope.items():
        if name in formulas.keys() - modified and name in decided_by and not isinstance(value, bool):
            line = _line(name, formulas[name], scope)
            if line:
                lines.append(f"{capital(spoken(name))}: {line}")
    return lines + _sums_in_outcome(kept.outcome, scope)


def _sums_in_outcome(outcome: Outcome, scope: Scope) -> list[str]:
    """The sums by which a result was looked up, which no named value shows."""
    deciding = [piece for piece in outcome.result.pieces if isinstance(piece, Formula)]
    lines = []
    with suppress(Unrolled, Absent):
        for total in (each for formula in deciding for each in _sums_in(formula, scope)):
            lines.append(capital(_with_total(total, scope)))
    return lines


def _sums_in(formula: Formula, scope: Scope) -> Iterator[Formula]:
    taken = _taken(formula, scope)
    if isinstance(taken.tree, tree.Arithmetic):
        yield taken
    else:
        yield from (each for part in taken.parts for each in _sums_in(part, scope))


def modifier_in_words(part: str, amount: int) -> str:
    return part.strip("<>") if part in (ADVANTAGE, DISADVANTAGE) else f"{amount:+} to the {spoken(part)}"


def _line(name: str, formula: Formula, scope: Scope) -> str | None:
    value = shown(scope[name])
    try:
        taken = _taken(formula, scope)
        words = _words(taken, scope)
    except Unrolled:
        return None if isinstance(formula.tree, tree.Pool) or formula.tree.parts == [] else value
    except Absent:
        return None
    if isinstance(taken.tree, tree.Number) and isinstance(formula.tree, tree.Choice) and formula.parts[1].rolls:
        return f"{value}, as {_words(formula.parts[1], scope)}"
    if isinstance(taken.tree, tree.Number | tree.Text | tree.Name):
        return None
    if isinstance(taken.tree, tree.Member) and taken.tree.name == name and "side" in taken.parts[0].kind.members:
        return f"{value}, from {shown(taken.parts[0].run(scope))}"
    if isinstance(taken.tree, tree.Member | tree.Lookup) or getattr(taken.tree, "name", "") == "table":
        return words if scope[name] else None
    if isinstance(taken.tree, tree.Call) and taken.tree.name == "shift":
        start, steps = (part.run(scope) for part in taken.parts)
        return f"{start}, moved {'down' if steps > 0 else 'up'} {abs(steps)} = {value}" if steps else None
    return f"{words} = {value}"


def reason(check: Check, kept: Attempt) -> str:
    """A sentence on why the outcome's row matched, for a row with no `say` of its own. It may be empty."""
    place = check.outcomes.index(kept.outcome)
    if kept.outcome.band or (place == 0 and is_otherwise(kept.outcome)):
        return ""
    deciding = check.outcomes[place - 1] if is_otherwise(kept.outcome) else kept.outcome
    if deciding is not kept.outcome and deciding.grade == "barred":
        return ""
    try:
        return _words(deciding.when, scope_of(kept.scope, NO_DICE, kept.scope.formulas)) + "."
    except (Unrolled, Absent):
        return ""


def _taken(formula: Formula, scope: Scope) -> Formula:
    """The part that mattered: the branch chosen, without terms that came to nothing."""
    if isinstance(formula.tree, tree.Choice):
        yes, test, no = formula.parts
        return _taken(yes if test.run(scope) else no, scope)
    if isinstance(formula.tree, tree.Arithmetic) and formula.parts and formula.tree.operator in "+-":
        left, right = formula.parts
        if right.run(scope) == 0:
            return _taken(left, scope)
        if left.run(scope) == 0 and formula.tree.operator == "+":
            return _taken(right, scope)
    return formula


def _words(formula: Formula, scope: Scope) -> str:
    formula = _taken(formula, scope)
    node, parts, value = formula.tree, formula.parts, formula.run(scope)
    match node:
        case tree.Name(name):
            return f"{spoken(name)}{':' if isinstance(value, bool) else ''} {shown(value)}"
        case tree.Member() | tree.Lookup() if parts[0].kind.members:
            owner = parts[0].run(scope)
            whose = f"{owner['name']}'s " if "side" in parts[0].kind.members else ""
            return f"{whose}{spoken(parts[1].run(scope))} {shown(value)}"
        case tree.Lookup(tree.Name(table)):
            return f"{shown(value)} ({spoken(table)} table, {_words(parts[0], scope)})"
        case tree.Call("table"):
            return f"{shown(value)} ({spoken(parts[0].run(scope))} table, {_words(parts[1], scope)})"
        case tree.Arithmetic(sign) if parts:
            left, right = (_operand(part, node, scope, on_right=bool(side)) for side, part in enumerate(parts))
            return f"{left} {sign} {right}"
        case tree.Comparison("=", tree.Name(name), tree.Number() | tree.Text()) if value:
            return f"the {spoken(name)} is {shown(parts[0].run(scope))}"
        case tree.Comparison(sign):
            left, right = (_with_total(part, scope) for part in parts)
            return f"{left} {COMPARISONS[sign][not value]} {right}"
        case tree.Logic(word):
            settled_it = [part for part in parts if part.run(scope) == value]
            return " and ".join(_words(part, scope) for part in settled_it[: 2 if value == (word == "and") else 1])
        case tree.Not():
            return _words(parts[0], scope)
        case tree.Call("min" | "max" as name):
            return f"the {'lower' if name == 'min' else 'higher'} of " + " and ".join(_words(p, scope) for p in parts)
    return shown(value)


def _operand(part: Formula, within: tree.Arithmetic, scope: Scope, *, on_right: bool) -> str:
    taken = _taken(part, scope)
    loose = needs_brackets(taken.tree, within, on_right=on_right) or isinstance(taken.tree, tree.Call)
    words = _words(taken, scope)
    return f"({words})" if loose and " " in words else words


def _with_total(part: Formula, scope: Scope) -> str:
    summed = isinstance(_taken(part, scope).tree, tree.Arithmetic)
    return _words(part, scope) + (f" = {part.run(scope)}" if summed else "")
