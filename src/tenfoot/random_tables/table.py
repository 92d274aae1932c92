"""A parsed random table: its dice, rows and columns."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tenfoot.errors import TenfootError
from tenfoot.formula.grids import Grid
from tenfoot.frozen import frozen
from tenfoot.random_tables.numbering import NO_BAND, TableDice, dice_named, read_numbering
from tenfoot.words import choose, key, match

MAX_TABLES = 1000
LINK = re.compile(r"\[\[([^\[\]]{1,200})\]\]")
CALLS_A_VERB = re.compile(r"\w+\(")
# Stands for the open end of a band such as 10+.
_OPEN = 10**16


class RandomTableRow(NamedTuple):
    """One band of a table with its results.

    `number` is the index of the printed row. A row labelled "1, 3, 5" becomes three of these, with the same `number`.
    """

    low: int
    high: int
    number: int
    cells: Sequence[str]
    do: str = ""
    who: str = ""

    @property
    def label(self) -> str:
        if self.low == self.high:
            return str(self.low)
        if _OPEN in (-self.low, self.high):
            return f"{self.low}+" if self.high == _OPEN else f"up to {self.high}"
        return f"{self.low}{'-' if self.low >= 0 else ' to '}{self.high}"

    @property
    def deed(self) -> str:
        return f"{self.who}: {self.do}" if self.who and self.do else self.do

    def as_json(self) -> dict[str, Any]:
        low, high = (None if abs(end) == _OPEN else end for end in (self.low, self.high))
        deeds = {name: text for name, text in (("do", self.do), ("who", self.who)) if text}
        return {"from": low, "to": high, "cells": list(self.cells), **deeds}


@frozen
class RollColumn:
    """One column of bands, and its rows from the lowest up. A table may have one for day and one for night."""

    heading: str
    dice: TableDice
    rows: Sequence[RandomTableRow]

    def row(self, number: int) -> RandomTableRow:
        """The row for a rolled number. A number past either end of the table gives the row at that end."""
        return self.rows[max(0, bisect_right(self.rows, number, key=lambda row: row.low) - 1)]


@frozen
class RandomTable:
    """A named table that can be rolled on. `acts` is true if it has a `do` column, whose effects change the game."""

    name: str
    about: str
    columns: Sequence[str]
    ways: Sequence[RollColumn]
    acts: bool = False

    @classmethod
    def of(cls, name: str, about: str, grid: Grid) -> "RandomTable":
        table, _, faults = cls.examined(name, about, grid)
        if faults:
            raise TenfootError(f"{name}: {' '.join(faults)}")
        return table

    @classmethod
    def examined(cls, name: str, about: str, grid: Grid) -> tuple["RandomTable", list[str], list[str]]:
        """Builds a table from a grid. Returns it with the assumptions made and the faults found, both as sentences."""
        headings = grid.headings
        keys = next((at for at in range(1, len(headings)) if not _is_a_way(grid, at)), len(headings) - 1)
        if keys == 0:
            raise TenfootError(f"{name} has numbers, but no results.")
        do, who = deed_columns(grid)
        shown = [at for at in range(keys, len(headings)) if at not in (do, who)]
        ways, assumed, faults = [], [], []
        for at in range(keys):
            numbering = read_numbering(headings[at], [row[at] for row in grid.rows])
            rows = [
                RandomTableRow(
                    int(max(band.low, -_OPEN)),
                    int(min(band.high, _OPEN)),
                    place,
                    [grid.rows[place][each] for each in shown],
                    *("" if each is None else grid.rows[place][each] for each in (do, who)),
                )
                for band, place in numbering.bands
            ]
            ways.append(RollColumn(headings[at], numbering.dice, rows))
            under = f"Under {headings[at]}: " if keys > 1 else ""
            assumed += [under + each for each in numbering.assumed]
            faults += [under + each for each in numbering.faults]
        reached = {row.number for way in ways for row in way.rows}
        if not faults and (lost := [place for place in range(len(grid.rows)) if place not in reached]):
            faults.append(f"Row {lost[0] + 1} has no number, so it could never come up.")
        if keys > 1:
            assumed.append(f"It is rolled under {headings[0]}, unless another column is named.")
        return cls(name, about, [headings[at] for at in shown], ways, do is not None), assumed, faults

    @property
    def choices(self) -> list[str]:
        """The columns that can be asked for."""
        return [*(_names_of(way)[0] for way in self.ways if len(self.ways) > 1), *self.columns]

    def under(self, column: str | None) -> tuple[RollColumn, list[int]]:
        """The column of bands to roll on, and the indexes of the result columns to read.

        `column` may name a column of either sort. By default the first column of bands is used, and all results are
        read.
        """
        every = list(range(len(self.columns)))
        if column is None:
            return self.ways[0], every
        ways = {name: way for way in self.ways if len(self.ways) > 1 for name in _names_of(way)}
        name = choose(f"column of {self.name}", column, [*self.columns, *ways])
        return (self.ways[0], [self.columns.index(name)]) if name in self.columns else (ways[name], every)

    def text_of(self, cells: Sequence[str], places: Sequence[int]) -> str:
        """A row's cells as one line of text. When there are several, each is prefixed with its column's heading."""
        if len(places) == 1:
            return cells[0]
        named = ((self.columns[at], cell) for at, cell in zip(places, cells, strict=True))
        return "; ".join(cell if is_unheaded(name) else f"{name}: {cell}" for name, cell in named if cell)

    def whole(self) -> "RandomTable":
        """A copy with all its rows in memory, for a table whose rows are loaded from storage on demand."""
        return replace(self, ways=[replace(way, rows=list(way.rows)) for way in self.ways])

    def as_text(self) -> str:
        """The table as text that can be pasted back in."""
        rows = {row.number: row for way in self.ways for row in way.rows}
        labels = [_labels(way) for way in self.ways]
        headings = [*(way.heading for way in self.ways), *self.columns, *(["who", "do"] * self.acts)]
        cells = [
            [*(each.get(number, "–") for each in labels), *row.cells, *([row.who, row.do] * self.acts)]
            for number, row in sorted(rows.items())
        ]
        return f"# {self.name}\n{self.about}\n\n{Grid(headings, cells)}".replace("\n\n\n", "\n\n")

    def in_brief(self) -> dict[str, Any]:
        return {"name": self.name, "dice": self.ways[0].dice.text, "rows": len(self.ways[0].rows)}

    def as_json(self) -> dict[str, Any]:
        first, *others = (
            {"heading": way.heading, "dice": way.dice.text, "rows": [row.as_json() for row in way.rows]}
            for way in self.ways
        )
        return {"name": self.name, "about": self.about, "columns": list(self.columns), **first, "other_ways": others}


def is_rolled(grid: Grid) -> bool:
    """Whether a rulebook's table is one to roll, and not only to look things up in."""
    return bool(dice_named(grid.headings[0]) or key(grid.headings[0]) == "roll") and len(grid.headings) > 1


def is_unheaded(column: str) -> bool:
    return re.fullmatch(r"Result(?: \d+)?", column) is not None


def deed_columns(grid: Grid) -> tuple[int | None, int | None]:
    """The indexes of the `do` and `who` columns, or None for each that is absent.

    Unless some `do` cell calls a verb, both are taken as ordinary results that happen to have those headings.
    """
    do, who = (match(name, grid.headings) for name in ("do", "who"))
    if do and any(CALLS_A_VERB.match(row[grid.headings.index(do)]) for row in grid.rows):
        return grid.headings.index(do), grid.headings.index(who) if who else None
    return None, None


def _labels(way: RollColumn) -> dict[int, str]:
    """The label of each printed row, by its index, with its bands joined as in "1, 5-6"."""
    labels: dict[int, list[str]] = {}
    for row in way.rows:
        labels.setdefault(row.number, []).append(row.label)
    return {number: ", ".join(each) for number, each in labels.items()}


def _is_a_way(grid: Grid, at: int) -> bool:
    cells = (row[at] for row in grid.rows)
    return bool(dice_named(grid.headings[at])) and all(
        NO_BAND.fullmatch(cell) or re.fullmatch(r"[-\d\s,+–—.]+|.{0,12}\d.{0,12}\b(?:or|and) \w+", cell)
        for cell in cells
    )


def _names_of(way: RollColumn) -> list[str]:
    """The names by which a column of bands can be chosen: "Day (1d6)" gives "Day" and "Day (1d6)"."""
    return list(dict.fromkeys([re.sub(r" ?\([^()]*\)$", "", way.heading) or way.heading, way.heading]))
