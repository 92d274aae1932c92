"""The exact chance of each result of a table, through the tables that it calls."""

from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from tenfoot.dice.distribution import TooManyWays
from tenfoot.dice.notation import Notation
from tenfoot.engine.table_rolls.links import Missing, TableCall, pieces_of
from tenfoot.engine.table_rolls.rolling import MAX_DEPTH, ways_to_each_row
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.frozen import frozen

MAX_RESULTS = 200_000
MAX_CHARACTERS = 30_000_000

Spread = dict[str, Fraction]


@frozen
class TableOdds:
    """The chance of each result of a table.

    Dice in a result stay unrolled, as does a link back to a table being rolled if other words are around it.
    """

    table: str
    results: Spread

    def as_json(self) -> dict[str, Any]:
        return {"table": self.table, "results": {text: str(chance) for text, chance in self.results.items()}}


def table_odds(world: World, call: TableCall, modifier: int = 0) -> TableOdds:
    return TableOdds(call.table.name, _Weigher(world, call.table.name).table(call, modifier))


class _Weigher:
    def __init__(self, world: World, name: str) -> None:
        self._world, self._name = world, name
        self._within: list[str] = []
        self._known: dict[str, Spread] = {}
        self._results = self._characters = self._links_back = 0

    def table(self, call: TableCall, modifier: int = 0) -> Spread:
        table, (way, places) = call.table, call.table.under(call.column)
        link = f"[[{table.name}{f'#{call.column}' if call.column else ''}]]"
        # No link has a modifier, so a link back to this table is not the same roll.
        link += " with a modifier" if modifier else ""
        if link in self._within:
            self._links_back += 1
            return {link: Fraction(1)}
        if link in self._known:
            return self._known[link]
        if len(self._within) >= MAX_DEPTH:
            raise TenfootError(f"{self._name} calls tables over {MAX_DEPTH} deep.")
        self._within.append(link)
        links_back, every, spread = self._links_back, sum(way.dice.ways.values()), defaultdict[str, Fraction](Fraction)
        for row, ways in ways_to_each_row(way, modifier).values():
            for cells, chance in self._together([self._cell(row.cells[at]) for at in places]):
                spread[table.text_of(cells, places)] += chance * Fraction(ways, every)
        self._within.pop()
        again = spread.pop(link, Fraction(0))
        if all(link in text for text in spread):
            raise TenfootError(f"{table.name} calls itself without end.")
        results = {text: chance / (1 - again) for text, chance in spread.items()}
        if links_back == self._links_back:
            self._known[link] = results
        return results

    def _cell(self, cell: str) -> Spread:
        parts = [
            self.table(piece) if isinstance(piece, TableCall) else {_unrolled(piece): Fraction(1)}
            for piece in pieces_of(self._world, cell)
            if piece
        ]
        spread = defaultdict[str, Fraction](Fraction)
        for texts, chance in self._together(parts):
            spread["".join(texts)] += chance
        return spread

    def _together(self, parts: list[Spread]) -> list[tuple[list[str], Fraction]]:
        count = prod(map(len, parts))
        self._results += count
        self._characters += count * sum(max(map(len, part)) for part in parts)
        if self._results > MAX_RESULTS or self._characters > MAX_CHARACTERS:
            raise TooManyWays(f"{self._name} has too many results, through the tables that it calls, for exact odds.")
        return [
            ([text for text, _ in each], prod((chance for _, chance in each), start=Fraction(1)))
            for each in product(*(part.items() for part in parts))
        ]


def _unrolled(piece: str | Notation | Missing) -> str:
    return piece if isinstance(piece, str) else piece.words if isinstance(piece, Missing) else piece.text
