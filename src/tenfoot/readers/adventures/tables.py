"""Finds the random tables in an adventure's text, and which of them is for wandering monsters."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from tenfoot.errors import TenfootError
from tenfoot.random_tables.table import RandomTable
from tenfoot.readers.outline.blocks import BULLET, Block, BlockKind, blocks_of
from tenfoot.readers.pasted_tables.reader import FoundTable, find_tables

_WANDERING = re.compile(r"wandering|random (?:encounter|monster)|\bencounters?\b", re.I)
_IS_ROLLED = re.compile(rf"{_WANDERING.pattern}|rumou?rs|\broll\b|^[^,]*\(\d?d\d+\)\W*$|^\W*\d?d\d+\b", re.I | re.M)
_NUMBERED_ROWS = re.compile(r"(?m)^[|*_ ]*0?1\b.*\n[|*_ ]*\d")
_ROWS_WITH_SPACES = re.compile(r"(?m)^0?1(?:[-–]\d+)? .*\n(?:.*\n){0,3}?\d+(?:[-–]\d+)? ")


class TablesAt(NamedTuple):
    """The tables in `text[start:end]`, which is nearly always one."""

    tables: list[FoundTable]
    start: int
    end: int


def tables_in(text: str, untitled: str) -> Iterator[TablesAt]:
    """Only a list that has dice over it, or a title such as "Rumours", is taken. Any other is description."""
    above: list[Block] = []
    for is_rows, group in groupby(blocks_of(text), key=lambda block: _has_rows(text, block)):
        blocks = list(group)
        if is_rows:
            start, end = blocks[0].start, blocks[-1].end
            titles = [each for each in above[-2:] if each.kind is BlockKind.HEADING] or above[-1:]
            opening = text[titles[-1].start if titles else start : start]
            if _is_rolled(opening, text[start:end], blocks[0].kind):
                # The adventure's own title does not name a table, nor does a long paragraph.
                is_own_title = len(opening) < 200 and not (opening.startswith("# ") and not _IS_ROLLED.search(opening))
                if tables := _read(text[start - len(opening) * is_own_title : end], untitled):
                    yield TablesAt(tables, start, end)
        above = blocks


def _is_rolled(opening: str, rows: str, kind: BlockKind) -> bool:
    if re.match(BULLET, rows) and not _NUMBERED_ROWS.search(re.sub(rf"(?m)^{BULLET}", "", rows)):
        # Bullets are mostly description, so their title must say just what they are.
        title = opening.strip().rpartition("\n")[2]
        return len(title) < 60 and bool(re.search(r"(?i)wandering|random|rumou?rs|\bd\d+\W*$|\bd\d+ [A-Z]", title))
    headings = "" if kind is BlockKind.ITEM else rows.partition("\n")[0].strip("|*_ ")
    is_numbered_table = kind is BlockKind.TABLE and _NUMBERED_ROWS.search(rows)
    return bool(is_numbered_table or _IS_ROLLED.search(f"{opening[-200:]}\n{headings}"))


def _has_rows(text: str, block: Block) -> bool:
    return block.kind in (BlockKind.TABLE, BlockKind.ITEM) or bool(
        _ROWS_WITH_SPACES.search(text, block.start, block.end)
    )


def _read(text: str, untitled: str) -> list[FoundTable]:
    try:
        return find_tables(text, untitled)
    except TenfootError:
        # It only looked like a table. Its words are still kept, as the author's text.
        return []


def wandering_among(tables: Iterable[RandomTable]) -> str | None:
    titled = (each for each in tables if _WANDERING.search(" ".join([each.name, each.about, *each.columns])))
    return next((each.name for each in titled), None)
