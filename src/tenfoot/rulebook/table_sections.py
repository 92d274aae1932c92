"""A rulebook's [table] sections. Any can be looked up in, and one that is headed with dice can be rolled."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache

from tenfoot.caching import cached_on_first_argument
from tenfoot.errors import TenfootError
from tenfoot.formula.bands import Band, read_band
from tenfoot.formula.faults import Faults
from tenfoot.formula.grids import Grid, NoCells
from tenfoot.formula.lookup_tables import Table, extended
from tenfoot.random_tables.numbering import dice_named
from tenfoot.random_tables.table import RandomTable
from tenfoot.rulebook.named_sections import Entry, entries_in, latest
from tenfoot.rulebook.source.books import Book
from tenfoot.rulebook.source.deferred import Deferred
from tenfoot.words import find, key, may_mention


def tables_in(books: Iterable[Book], faults: Faults, *, sound: bool) -> Mapping[str, Table]:
    """The tables in force, by name. Those of `sound` books are read when wanted, and others now, to find faults."""
    entries = entries_in(books, "table")
    if sound:
        return _when_wanted(entries)
    tables: dict[str, Table] = {}
    for entry in entries:
        with faults.at(entry.place, defining=entry.name):
            tables[key(entry.name)] = _read(entry, lambda: _by_name(tables.values())).checked()
    return _by_name(tables.values())


class HeadingSearch:
    """Narrows down the tables that `table(name)[row].column` may mean, by their text, so that the rest stay unread."""

    def __init__(self, books: Sequence[Book], in_force: Iterable[str]) -> None:
        self._books, self._in_force = books, in_force

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        entries = {key(entry.name): entry for entry in entries_in(self._books, "table")}
        return {name: entries[key(name)] for name in self._in_force}

    def __call__(self, headings: Sequence[str]) -> list[str]:
        return [name for name, entry in self._entries.items() if _may_have(entry.section.rows, tuple(headings))]


@lru_cache(maxsize=1024)
def _may_have(rows: str, headings: tuple[str, ...]) -> bool:
    # A column that is written with no heading is given the heading "Result".
    return any(may_mention(f"{rows} result", heading) for heading in headings)


def _by_name(tables: Iterable[Table]) -> Mapping[str, Table]:
    named = {table.name: table for table in tables}
    return Deferred.by_name(named, named.__getitem__)


def _when_wanted(entries: list[Entry]) -> Mapping[str, Table]:
    def read(entry: Entry) -> Table:
        return _read(entry, lambda: _when_wanted(entries[: entry.position]))

    return Deferred(lambda: latest(entries), read)


def _read(entry: Entry, earlier_tables: Callable[[], Mapping[str, Table]]) -> Table:
    section = entry.section
    if not section.extends:
        return _as_written(entry.book, entry.name)
    grid, earlier = _grid(section.rows), find("earlier table", entry.name, earlier_tables())
    table = _table(entry.name, section.about or earlier.about, extended(earlier.grid, grid))
    table.secret = section.secret or earlier.secret
    return table


@cached_on_first_argument
def _as_written(book: Book, name: str) -> Table:
    """A table that extends none is the same whatever other books are in use, so a draft's games share it."""
    section = book.contents.table[name]
    table = _table(name, section.about, _grid(section.rows))
    table.secret = section.secret
    return table


def _grid(text: str) -> Grid:
    """Parses a table's text as a plain grid or, if it is a list or has folded columns, with the paste reader."""
    try:
        grid = Grid.read(text)
        if not (read_band(grid.headings[0]) and len(grid.headings) == 2):
            return grid
    except NoCells:
        pass
    except TenfootError:
        if not any(map(dice_named, text.strip().split("\n")[:2])):
            raise
    from tenfoot.readers.pasted_tables.reader import read_tables

    read, *others = read_tables(text)
    if others or read.unread:
        raise TenfootError(f"This should be one table and nothing else. {' '.join(read.unread)}".strip())
    if read.faults:
        raise TenfootError(" ".join(read.faults))
    return read.grid


def _table(name: str, about: str, grid: Grid) -> Table:
    """Builds a lookup table. One headed with dice may use a random table's bands, and mix words with numbers."""
    if not dice_named(grid.headings[0]):
        return Table(name, about, grid)
    with suppress(TenfootError):
        return Table(name, about, grid).checked()
    table, _, faults = RandomTable.examined(name, about, grid)
    if faults:
        raise TenfootError(" ".join(faults))
    way = table.ways[0]
    bands = [(Band(row.low, row.high), row.number) for row in way.rows]
    top = max(way.dice.ways) + 1
    return Table(name, about, grid, bands + ([(Band(top, top), way.row(0).number)] if way.dice.from_zero else []))
