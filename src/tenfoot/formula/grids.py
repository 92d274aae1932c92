"""Tables as people paste them: with pipes, tabs or aligned spaces, Markdown or not."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tenfoot.errors import TenfootError
from tenfoot.formula.bands import read_band
from tenfoot.formula.faults import Place, Written
from tenfoot.frozen import frozen
from tenfoot.words import choose, key

MAX_ROWS = 10_000
MAX_RULES = 1000
MAX_COLUMNS = 50
MAX_CELL = 2000

TOO_LARGE = f"A table can have at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns."
RULE = re.compile(r"[\s|:+=\-–—]*")
SEPARATORS = (r"(?<!\\)\|", r"\t", r"(?<=\S)\s{2,}(?=\S)")
_EMPHASIS = re.compile(r"(\*\*|__|`)(.+)\1")


class NoCells(TenfootError):
    """The text has no pipes, tabs or aligned spaces to split it into cells."""


@frozen
class Grid:
    headings: list[str]
    rows: list[list[str]]

    @classmethod
    @lru_cache(maxsize=128)
    def read(cls, text: str) -> "Grid":
        """The same text gives the same grid, so its lists must not be changed."""
        lines = [line for line in text.replace("\xa0", " ").split("\n") if is_filled(line)]
        if len(lines) > 2 * MAX_ROWS:
            raise TenfootError(TOO_LARGE)
        separator = next((each for each in SEPARATORS if any(re.search(each, line) for line in lines)), None)
        if separator is None:
            raise NoCells("A table needs a row of headings, then rows, with | or tabs between the cells.")
        cells = [cells_of(line, separator) for line in lines]
        titles = next((place for place in range(len(cells)) if not _is_title(*cells[place : place + 2])), 0)
        headings, *rows = cells[titles:]
        if not headings[0] and not any(row[0] for row in rows if len(row) >= len(headings)):
            # An edge of pipes, or columns left empty in a spreadsheet.
            edge = max(1, min(map(_indent, cells[titles:])))
            headings, *rows = (row[min(edge, _indent(row)) :] for row in cells[titles:])
        while headings and not headings[-1]:
            headings.pop()
        if len(headings) > MAX_COLUMNS:
            raise TenfootError(TOO_LARGE)
        return cls(headings, [_fitted(row, headings, number) for number, row in enumerate(rows, 1)])

    def __post_init__(self) -> None:
        if not self.rows or not self.headings:
            raise TenfootError("This table has headings but no rows.")
        if len(self.rows) > MAX_ROWS or len(self.headings) > MAX_COLUMNS:
            raise TenfootError(TOO_LARGE)
        if len({key(heading) for heading in self.headings}) < len(self.headings):
            raise TenfootError("Two columns have the same heading.")

    def __str__(self) -> str:
        """The grid as text with pipes between the cells, which `read` accepts."""
        rows = [[cell.replace("|", "\\|") for cell in row] for row in [self.headings, *self.rows]]
        width = max(len(row[0]) for row in rows)
        return "".join(" | ".join([first.ljust(width), *rest]).rstrip() + "\n" for first, *rest in rows)

    @property
    def keyed_rows(self) -> list[dict[str, str]]:
        """Each row, as its cells under the keys of their headings."""
        return [dict(zip(map(key, self.headings), row, strict=False)) for row in self.rows]

    def must_be_headed(self) -> None:
        """Raises if the first heading is a band: the heading row is then missing, and a real row would be lost."""
        if read_band(self.headings[0]):
            raise TenfootError("This table needs a row of headings above its first row, such as d6 | result.")

    def records(self, place: Place, columns: Sequence[str], needs: Sequence[str]) -> Iterator[dict[str, Written]]:
        """Each row by column name, for a table whose columns Tenfoot defines."""
        if len(self.rows) > MAX_RULES:
            raise TenfootError(f"A table of rules can have at most {MAX_RULES:,} rows.")
        names = [choose("column", heading, columns) for heading in self.headings]
        if lacking := [column for column in needs if column not in names]:
            raise TenfootError(f"This table needs a column headed {lacking[0]}.")
        for number, row in enumerate(self.rows, 1):
            cells = dict.fromkeys(columns, "") | dict(zip(names, row, strict=True))
            yield {column: Written(text, place.at_row(number)) for column, text in cells.items()}


def is_filled(line: str) -> bool:
    """Whether a line of a table is more than a blank, a rule or a remark."""
    is_remark = line.lstrip().startswith("#") and not re.search(r"[|\t]", line)
    return not (RULE.fullmatch(line) or is_remark)


def cells_of(line: str, separator: str) -> list[str]:
    cells = [cell.strip().replace("\\|", "|") for cell in re.split(separator, line)]
    if max(map(len, cells)) > MAX_CELL:
        raise TenfootError(f"A cell can hold at most {MAX_CELL:,} characters.")
    return [plain[2] if (plain := _EMPHASIS.fullmatch(cell)) else cell for cell in cells]


def _indent(row: list[str]) -> int:
    return next((place for place, cell in enumerate(row) if cell), 0)


def _is_title(row: list[str], below: Sequence[str] = ()) -> bool:
    """Whether a row is a title above the headings, which is so if it fills at most one cell.

    The exception is a lone heading beside an empty corner cell, recognised by a band under that corner.
    """
    corner = below[_indent(row) - 1] if 0 < _indent(row) <= len(below) else ""
    return sum(map(bool, row)) <= 1 and not read_band(corner)


def _fitted(row: list[str], headings: list[str], number: int) -> list[str]:
    if any(row[len(headings) :]):
        raise TenfootError(f"Row {number} has more cells than there are headings. Write a | in text as \\\\|.")
    return (row + [""] * len(headings))[: len(headings)]
