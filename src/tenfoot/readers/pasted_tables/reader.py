"""Reads pasted text into random tables, with what was assumed and what could not be read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from tenfoot.errors import TenfootError
from tenfoot.formula.grids import MAX_CELL, Grid
from tenfoot.frozen import frozen
from tenfoot.random_tables.numbering import dice_named, read_numbering
from tenfoot.random_tables.table import MAX_TABLES, RandomTable
from tenfoot.readers.outline.markup import check_length, without_fences
from tenfoot.readers.pasted_tables.cells import plain_lines
from tenfoot.readers.pasted_tables.columns import with_roll_columns_first
from tenfoot.readers.pasted_tables.cross_references import CrossReferences
from tenfoot.readers.pasted_tables.finding_tables import Page, PrintedTable
from tenfoot.readers.pasted_tables.foundry import foundry_tables, is_foundry
from tenfoot.words import MAX_NAME, briefly, counted, key, quoted

_NO_TABLE = 'There is no table in this text. One needs a result on each line, such as "1-2 | dust" or "1. dust".'


class FoundTable(NamedTuple):
    """A table on a page, whose first `keys` columns are rolled on."""

    name: str
    printed: PrintedTable
    keys: int


@frozen
class ReadTable:
    """A table read from a paste, with notes on the reading.

    If it has `faults`, such as a gap, it cannot be rolled or saved.
    """

    table: RandomTable
    grid: Grid
    assumed: list[str]
    unread: list[str]
    faults: list[str]

    @property
    def name(self) -> str:
        return self.table.name

    def sound(self) -> RandomTable:
        if self.faults:
            raise TenfootError(f"{self.name}: {' '.join(self.faults)}")
        return self.table

    @property
    def remarks(self) -> list[str]:
        return [*(f"Fault: {each}" for each in self.faults), *self.assumed, *self.unread]

    def as_section(self) -> dict[str, Any]:
        """The keys of the [table] section that stores this table in a rulebook."""
        return ({"about": self.table.about} if self.table.about else {}) | {"secret": True, "rows": str(self.grid)}

    def as_json(self) -> dict[str, Any]:
        return self.table.as_json() | {"assumed": self.assumed, "unread": self.faults + self.unread}


def read_tables(text: str, name: str | None = None, *, or_else: str = "") -> list[ReadTable]:
    """Every table in the text.

    `name` may be given only if there is one table. A table with no title is named after the heading of its results, or
    failing that `or_else`.
    """
    found = find_tables(text, or_else)
    if not found:
        raise TenfootError(_NO_TABLE)
    if name and len(found) > 1:
        raise TenfootError(f"This has {len(found)} tables, so they cannot all be called {quoted(name)}.")
    return read_together([found[0]._replace(name=name)] if name else found)


def find_tables(text: str, or_else: str) -> list[FoundTable]:
    check_length(len(text))
    text = without_fences(text)
    page = foundry_tables(text) if is_foundry(text) else Page(plain_lines(text)).tables()
    found = (
        (table, keys) for each in page for table, keys in with_roll_columns_first(each) if len(table.headings) > keys
    )
    return [FoundTable(_name_of(table, keys, or_else), table, keys) for table, keys in found]


def read_together(found: Sequence[FoundTable]) -> list[ReadTable]:
    """Reads tables that may call on one another, and gives each a name that no other has."""
    if len(found) > MAX_TABLES:
        raise TenfootError(f"A page can have at most {MAX_TABLES:,} tables.")
    named = list(zip(_distinct(each.name for each in found), found, strict=True))
    references = CrossReferences(
        [name for name, _ in named], {each.printed.id: name for name, each in named if each.printed.id}
    )
    return [_read(name, each.printed, each.keys, references) for name, each in named]


def _name_of(table: PrintedTable, keys: int, or_else: str) -> str:
    headings = [each for each in table.headings[keys:] if key(each) not in ("", "result", "do", "who")]
    own = headings[0] if len(headings) == 1 else ""
    name = next((each for each in (table.title, table.id, own, or_else) if key(each)), "Table")
    return name[: MAX_NAME - 5].strip()


def _distinct(names: Iterable[str]) -> Iterator[str]:
    """The names, with a number added to any that has come before."""
    taken: dict[str, int] = {}
    for name in names:
        free = name
        while key(free) in taken:
            taken[key(name)] += 1
            free = f"{name} {taken[key(name)]}"
        taken[key(free)] = 1
        yield free


def _read(name: str, printed: PrintedTable, keys: int, references: CrossReferences) -> ReadTable:
    assumed, headings = list(printed.assumed), list(printed.headings)
    rows = [[references.as_links(cell, name) for cell in row] for row in printed.rows]
    if not keys:
        assumed.append(f"Its {counted(len(rows), 'row')} have no numbers, so each is as likely as another.")
        named = next(filter(None, map(dice_named, [printed.title, *headings[:1]])), None)
        assumed += [f"That is not the {named} that it names."] if named not in (None, f"1d{len(rows)}") else []
        headings, keys = [f"1d{len(rows)}", *("" if dice_named(each) else each for each in headings)], 1
        rows = [[str(number), *row] for number, row in enumerate(rows, 1)]
    rows = _with_wraps_joined(rows, keys, assumed)
    if empty := [row[0] for row in rows if not any(row[keys:])]:
        assumed.append(f"Nothing is printed for {briefly(empty, 'row')}.")
    if any(len(cell) > MAX_CELL for row in rows for cell in row):
        raise TenfootError(f"{name}: A cell can hold at most {MAX_CELL:,} characters.")
    try:
        for at in range(keys):
            headings[at] = _with_dice(printed, headings[at], [row[at] for row in rows], keys, assumed)
        grid = Grid(list(_distinct(each if key(each) else "Result" for each in headings)), rows)
    except TenfootError as error:
        raise TenfootError(f"{name}: {error}") from None
    table, more, faults = RandomTable.examined(name, printed.about, grid)
    if braces := next((found[0] for row in rows for cell in row if (found := re.search(r"\{[^{}]*\}", cell))), None):
        assumed.append(f"{quoted(braces)} stays as it is printed. To roll a table or dice there, write [[Name]].")
    return ReadTable(table, grid, list(dict.fromkeys(assumed + more)), printed.unread, faults)


def _with_wraps_joined(rows: list[list[str]], keys: int, assumed: list[str]) -> list[list[str]]:
    """Joins each row that has no number to the row above, and notes that in `assumed`."""
    joined = rows[:1]
    for row in rows[1:]:
        if any(row[:keys]):
            joined.append(row)
        else:
            joined[-1] = [f"{above} {cell}".strip() for above, cell in zip(joined[-1], row, strict=True)]
            assumed.append("A line with no number is read as the rest of the row above.")
    return joined


def _with_dice(printed: PrintedTable, heading: str, labels: list[str], keys: int, assumed: list[str]) -> str:
    """The heading of a roll column, with dice in it: its own, those named above the table if they fit, or a guess from
    the rows.
    """
    if dice_named(heading):
        return heading
    named = filter(None, map(dice_named, [printed.title, printed.about]))
    guessed = read_numbering("", labels)
    fitting = (each for dice in named if not (each := read_numbering(dice, labels)).faults and not each.assumed)
    numbering = next(fitting, guessed)
    # A title that names larger dice than the rows cover shows that some are missing.
    if numbering is guessed and (titled := dice_named(printed.title)) and read_numbering(titled, labels).faults:
        numbering = read_numbering(titled, labels)
    assumed += [each for each in numbering.assumed if numbering is guessed and each.startswith("No dice")]
    return f"{heading} ({numbering.dice.text})" if keys > 1 and heading else numbering.dice.text
