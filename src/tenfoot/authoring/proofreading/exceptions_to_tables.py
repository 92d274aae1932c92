"""Catches a changed column of a table that a sheet's value looks in only for some characters."""

from collections.abc import Iterator

from tenfoot.dice import tree
from tenfoot.formula.faults import Faults, Place
from tenfoot.formula.lookup_tables import Table
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book
from tenfoot.rulebook.table_sections import tables_in
from tenfoot.words import key, listed, match, spoken


def exceptions_to_tables(rules: Rules, book: Book) -> Iterator[tuple[Place, str]]:
    if book.is_as_bundled or not book.contents.table:
        return
    earlier = tables_in(rules.books[: rules.books.index(book)], Faults(), sound=True)
    own_lets = book.contents.sheet.let if book.contents.sheet else {}
    lets = {name: each.tree for name, each in rules.sheets.lets.items() if not match(name, own_lets)}
    for table in book.contents.table:
        if (old := match(table, earlier)) is None:
            continue
        for column in _changed_columns(earlier[old], rules.table(table)):
            for name, formula in lets.items():
                if cases := _cases_apart(formula, table, column):
                    says = (
                        f"{name} does not look in the column {column} when {listed(cases, 'or')}. "
                        f"To change it for them too, write your own let.{name} under [sheet]."
                    )
                    yield book.place / "table" / table, says


def _changed_columns(old: Table, new: Table) -> list[str]:
    """Those with another cell in a row that both have, or all of them if the rows are other bands of numbers."""
    was, now = _cells(old), _cells(new)
    if new.banded and was.keys() != now.keys():
        return list(new.grid.headings[1:])
    changed = {column for (row, column), cell in now.items() if was.get((row, column), cell) != cell}
    return [each for each in new.grid.headings if key(each) in changed]


def _cells(table: Table) -> dict[tuple[str, str], str]:
    columns = [key(each) for each in table.grid.headings]
    return {(key(row[0]), column): cell for row in table.grid.rows for column, cell in zip(columns, row, strict=False)}


def _cases_apart(formula: tree.Node, table: str, column: str) -> list[str]:
    """For `a if class = "elf" else table[...].column`, gives the cases that come first: "class is elf"."""
    cases = []
    while isinstance(formula, tree.Choice):
        match formula.test:
            case tree.Comparison("=", tree.Name(name), tree.Text(word)) if not _looks_in(formula.yes, table, column):
                cases.append(f"{spoken(name)} is {word}")
        formula = formula.no
    return cases if _looks_in(formula, table, column) else []


def _looks_in(formula: tree.Node, table: str, column: str) -> bool:
    for node in formula.walk():
        match node:
            case tree.Member(tree.Lookup(tree.Name(name)), heading) if key(name) == key(table):
                if key(heading) == key(column):
                    return True
    return False
