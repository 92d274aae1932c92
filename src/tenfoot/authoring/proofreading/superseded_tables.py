"""Catches a formula that looks in an earlier book's table, where the game in use has its own figures."""

import re
from collections.abc import Iterator, Sequence

from tenfoot.formula.faults import Place
from tenfoot.formula.grids import Grid
from tenfoot.rulebook.source.books import Book
from tenfoot.words import key, match

_LOOKED_IN = re.compile(r"(\w+)\[")


def superseded_tables(book: Book, stacked: Sequence[Book]) -> Iterator[tuple[Place, str]]:
    """A table is superseded if a later part of the game has all its headings in a table of another name."""
    if book.is_as_bundled:
        return
    beneath = stacked[: stacked.index(book)]
    for name in dict.fromkeys(_LOOKED_IN.findall(book.text)):
        holders = [each for each in beneath if match(name, each.contents.table)]
        if not holders or match(name, book.contents.table):
            continue
        old = holders[-1]
        headings = _headings(old, name)
        for later in beneath[beneath.index(old) + 1 :]:
            for other in later.contents.table:
                if len(headings) == 2 and _headings(later, other)[:2] == headings and f"{other}[" in later.text:
                    says = (
                        f"The table {name} has the figures of {old.title}. "
                        f"For those of {later.title}, write {other}[...].{headings[1]}."
                    )
                    yield book.place, says


def _headings(book: Book, table: str) -> list[str]:
    rows = book.contents.table[match(table, book.contents.table) or table].rows
    return [key(each) for each in Grid.read(rows).headings]
