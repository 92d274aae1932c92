"""A random table, in a list or in full, what was read of a pasted one, and the odds of its results."""

import re
from collections.abc import Collection, Iterable

from tenfoot.engine.table_rolls.odds import TableOdds
from tenfoot.export.document import Cell, Chance, Section, Span, Table, paragraph, section, warning
from tenfoot.export.listing import ListRow
from tenfoot.random_tables.table import RandomTable, RollColumn, is_unheaded
from tenfoot.words import capital, counted, key, spoken


def tables_found(tables: Iterable[RandomTable], search: str) -> list[RandomTable]:
    return [each for each in tables if key(search) in key(each.name)]


def why_no_tables(search: str) -> str:
    return "No table has that name." if search else "There are no tables yet."


def table_row(table: RandomTable) -> ListRow:
    usual = table.ways[0]
    return ListRow(table_title(table.name), [usual.dice.text, counted(len(usual.rows), "row")])


def table_title(name: str) -> str:
    """The name of a rulebook's table is often a key, such as gem-values."""
    return capital(spoken(name) if re.fullmatch("[a-z_-]+", name) else name)


def table_section(table: RandomTable, *, remarks: Iterable[str] = (), drawn: Collection[int] = ()) -> Section:
    """`remarks` are the reader's, and `drawn` has the numbers of the rows that have been drawn."""
    ways = (_rows(table, way, drawn) for way in table.ways)
    return section(table_title(table.name), paragraph(table.about), *map(warning, remarks), *ways, minor=True)


def _rows(table: RandomTable, way: RollColumn, drawn: Collection[int]) -> Table:
    headings = [way.heading, *("" if is_unheaded(each) else each for each in table.columns)]
    rows: list[list[Cell]] = [
        [
            paragraph(row.label, Span("drawn", "tag")) if row.number in drawn else row.label,
            *row.cells,
            *([row.deed] if table.acts else []),
        ]
        for row in way.rows
    ]
    return Table(headings + (["do"] if table.acts else []), rows)


def table_odds_section(odds: TableOdds) -> Section:
    """The likeliest come first, and otherwise they are in the table's order."""
    results = sorted(odds.results.items(), key=lambda each: -each[1])
    rows: list[list[Cell]] = [[Chance(chance), text] for text, chance in results]
    return section(table_title(odds.table), Table(["chance", "result"], rows, align="rl"), minor=True)
