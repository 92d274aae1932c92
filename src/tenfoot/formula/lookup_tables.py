"""Tables that formulas look things up in."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import inf

from tenfoot.dice.parser import parse
from tenfoot.dice.ranges import bare_range
from tenfoot.dice.sources import Dice
from tenfoot.dice.tree import Node, Number, Pool, only_dice
from tenfoot.errors import TenfootError
from tenfoot.formula.bands import Band, read_band, read_bands
from tenfoot.formula.grids import Grid
from tenfoot.formula.thing_values import ThingValue
from tenfoot.formula.values import NUMBER, TEXT, YES_NO, YES_NO_WORDS, Absent, Kind, Value
from tenfoot.frozen import frozen
from tenfoot.things.lexicon import Lexicon
from tenfoot.words import key, unknown

_BLANKS = {"", "–", "—", "na", "n/a", "no-roll"}
_NUMBER = re.compile(r"([-+–−]?) ?([0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15}) ?[+%]?")
_DICE = re.compile(r"[0-9]*[dD][0-9%][-+*×xX/!khl0-9d –−]*")

_BY_CHANCE = re.compile(r"([0-9]{1,3}) ?%: ?(.+)")


class _NoSuchRow(Absent):
    """It is worded only if it is shown. Finding the nearest row is slow, and `either` passes over most of these."""

    def __init__(self, table: str, wanted: str, rows: Sequence[str]) -> None:
        super().__init__(wanted)
        self.table, self.wanted, self.rows = table, wanted, rows

    def __str__(self) -> str:
        return str(unknown(f"row of the {self.table} table", self.wanted, self.rows))


@frozen
class _ByChance(Node):
    """A cell such as `25%: 1d6`, which gives the amount with that chance and otherwise 0."""

    percent: int
    amount: Node


Cell = Value | Node | None


@frozen
class Column:
    heading: str
    kind: Kind
    cells: list[Cell]

    @cached_property
    def rolls(self) -> bool:
        return any(isinstance(cell, Node) for cell in self.cells)


class Table:
    """A lookup table, whose rows are found by the word or band of numbers in the first column.

    For a random table, pass `bands`, each with its row's index. A column that mixes words and numbers is then text.
    """

    def __init__(self, name: str, about: str, grid: Grid, bands: Sequence[tuple[Band, int]] = ()) -> None:
        self.name, self.about, self.grid, self.secret = name, about, grid, False
        labels = [row[0] for row in grid.rows]
        self.banded = bool(bands) or sum(read_band(label) is not None for label in labels) * 2 > len(labels)
        if self.banded:
            grid.must_be_headed()
        self.key_kind = NUMBER if self.banded else Kind(TEXT.name, tuple(labels))
        self._bands = sorted(bands or zip(read_bands(labels), range(len(labels)), strict=True)) if self.banded else []
        self._rows: dict[str, int] = {}
        for row, label in enumerate(() if bands else labels):
            if not label or self._rows.setdefault(label if self.banded else key(label), row) != row:
                raise TenfootError(f"Row {row + 1} needs a first cell that no other row has.")
        self._may_mix = bool(bands)

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {
            heading: _column(heading, [row[place] for row in self.grid.rows], may_mix=self._may_mix)
            for place, heading in enumerate(self.grid.headings[1:], 1)
        }

    def checked(self) -> "Table":
        """Parses every cell and returns the table, so that a fault is raised now and not at the first lookup."""
        _ = self.columns
        return self

    @property
    def bands(self) -> list[Band]:
        return [band for band, _ in self._bands]

    def _label_for(self, thing: ThingValue) -> str:
        """The first cell of the row that lists a thing, however it is spelled there."""
        lexicon = thing.thing.lexicon
        labels = _labels_by_likeness(lexicon, self)
        return next((labels[each] for each in map(lexicon.likeness, thing.names) if each in labels), thing.as_seen)

    def cell(self, at: int | str, column: Column, dice: Dice) -> Value:
        cell = column.cells[self._row(at)]
        if cell is None:
            raise Absent(f"The {self.name} table has nothing under {column.heading} for {at}.")
        if isinstance(cell, _ByChance):
            return dice.total(cell.amount) if dice.total(Pool.of(1, 100)) <= cell.percent else 0
        return dice.total(cell) if isinstance(cell, Node) else cell

    def _row(self, at: int | str) -> int:
        if isinstance(at, ThingValue) and key(at) not in self._rows:
            at = self._label_for(at)
        if isinstance(at, str):
            if key(at) not in self._rows:
                raise _NoSuchRow(self.name, str(at), self.key_kind.choices)
            return self._rows[key(at)]
        band, row = self._bands[bisect_right(self._bands, (Band(at, inf), inf)) - 1]
        if not band.low <= at <= band.high:
            first, last = (self.grid.rows[self._bands[end][1]][0] for end in (0, -1))
            raise Absent(f"The {self.name} table has no row for {at}: it runs from {first} to {last}.")
        return row


@lru_cache(maxsize=32)
def _labels_by_likeness(lexicon: Lexicon, table: Table) -> dict[str, str]:
    return {lexicon.likeness(label): label for label in table.key_kind.choices}


def extended(earlier: Grid, later: Grid) -> Grid:
    """The earlier table with the later one's rows, which replace any that start alike."""
    if [key(heading) for heading in earlier.headings] != [key(heading) for heading in later.headings]:
        raise TenfootError(f"To extend this table, use its headings: {' | '.join(earlier.headings)}.")
    return Grid(
        earlier.headings, list({read_band(row[0]) or key(row[0]): row for row in earlier.rows + later.rows}.values())
    )


def _column(heading: str, texts: list[str], *, may_mix: bool) -> Column:
    cells = _with_ranges(heading, [_cell(text) for text in texts])
    filled = [cell for cell in cells if cell is not None]
    if filled and all(isinstance(cell, bool) for cell in filled):
        return Column(heading, YES_NO, cells)
    words = [row for row, cell in enumerate(cells) if isinstance(cell, str | bool)]
    if not words:
        return Column(heading, NUMBER, cells)
    if len(words) * 2 < len(filled) and not may_mix:
        raise TenfootError(
            f'Row {words[0] + 1} has "{texts[words[0]]}" under {heading}, where the other rows have numbers. '
            "Write NA for no number."
        )
    kept: list[Cell] = [None if cell is None else text for cell, text in zip(cells, texts, strict=True)]
    return Column(heading, Kind(TEXT.name, tuple(dict.fromkeys(str(text) for text in kept if text))), kept)


def _with_ranges(heading: str, cells: list[Cell]) -> list[Cell]:
    """Turns ranges such as 2-8 into dice, in a column that is headed damage, has dice or is mostly numbers.

    In other columns a range stays text, as it may be meant to be read out.
    """
    words = sum(isinstance(cell, str) for cell in cells)
    among_numbers = words * 2 < sum(cell is not None for cell in cells)
    if key(heading) in ("damage", "dmg") or among_numbers or any(isinstance(cell, Node) for cell in cells):
        return [(isinstance(cell, str) and bare_range(cell)) or cell for cell in cells]
    return cells


def _cell(text: str) -> Cell:
    if key(text) in _BLANKS:
        return None
    if number := _NUMBER.fullmatch(text):
        return int(number[2].replace(",", "")) * (1 if number[1] in "+" else -1)
    if _DICE.fullmatch(text) and only_dice(dice := parse(text)):
        return dice
    if (chance := _BY_CHANCE.fullmatch(text)) and type(amount := _cell(chance[2])) not in (str, bool, type(None)):
        return _ByChance(int(chance[1]), amount if isinstance(amount, Node) else Number(int(str(amount))))
    return YES_NO_WORDS.get(key(text), text)
