"""Sample values for a check's inputs: common numbers, and those around the thresholds in its formulas."""

from itertools import combinations
from math import isfinite

from tenfoot.dice import tree
from tenfoot.formula.values import LIST, NUMBER, Value
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Memory
from tenfoot.rulebook.fields import MAX_INPUT, Field
from tenfoot.rulebook.rules import Rules

_USUAL_NUMBERS = (*range(-5, 31), 50, 100, -100, 1000, 1_000_000)
_FEW = 100


class Samples:
    def __init__(self, check: Check, rules: Rules) -> None:
        formulas = [*check.lets.values(), *check.firsts.values(), *(outcome.when for outcome in check.outcomes)]
        nodes = [node for each in formulas for node in each.tree.walk()]
        self._words = list(dict.fromkeys(node.value for node in nodes if isinstance(node, tree.Text)))
        numbers = {node.value for node in nodes if isinstance(node, tree.Number)}
        numbers |= {node.count * node.sides for node in nodes if isinstance(node, tree.Pool)}
        written = sorted(numbers)[:_FEW]
        for table in rules.tables.values():
            if table.name in check.footprint.tables:
                numbers |= {int(end) for band in table.bands for end in band if isfinite(end)}
                numbers |= {cell for each in table.columns.values() for cell in each.cells if type(cell) is int}
                self._words += table.key_kind.choices
        self._edges = {number + step for number in numbers for step in (-1, 0, 1)}
        self._further = {
            each for one, other in combinations(written, 2) for each in (one * other, one + other, other - one)
        }

    def at_edges(self, field: Field) -> list[Value | None]:
        """The field's values at and beside the check's thresholds. None stands for an optional input left out."""
        return self._values(field, self._edges)

    def widely(self, field: Field) -> list[Value | None]:
        return self._values(field, {*_USUAL_NUMBERS, *self._edges, *(-edge for edge in self._edges), *self._further})

    def memories(self, usual: dict[str, Value]) -> list[tuple[int, Memory]]:
        """Sample histories of an obstacle (earlier tries and marks), each as (the current turn, the memory)."""
        counts = sorted({1, 9, *(edge for edge in self._edges if edge > 0)})[:_FEW]
        earlier = [
            (count, Memory(tries, usual | {"turn": 1} if tries else None)) for count in counts for tries in (0, count)
        ]
        return [
            (1, Memory()),
            *earlier,
            *((1, Memory(marks=marks)) for marks in [tuple(self._words), *zip(self._words)]),
        ]

    def _values(self, field: Field, numbers: set[int]) -> list[Value | None]:
        values: list[Value | None] = [None] if field.ask.optional else []
        if field.kind.fits(LIST):
            items = field.kind.choices or tuple(self._words)
            return [*values, (), items, *zip(items)]
        if field.choices or 0 < len(field.every_value) <= _FEW:
            return [*values, *field.every_value]
        if not field.kind.fits(NUMBER):
            return [*values, "", *self._words]
        low, high = (
            end if end is not None else far for end, far in [(field.ask.min, -MAX_INPUT), (field.ask.max, MAX_INPUT)]
        )
        ends = {end for end in (field.ask.min, field.ask.max, field.default) if isinstance(end, int)}
        # The small ones first: they are the likeliest, and the cheapest where they count dice.
        return [*values, *sorted((number for number in {0, *numbers, *ends} if low <= number <= high), key=abs)]
