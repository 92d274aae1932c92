"""What one line of a page looks like, before it is known which table it belongs to.

The outline's blocks would not do, as here a line may be a row by its bare number alone, and "#" may head a column.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from tenfoot.errors import TenfootError
from tenfoot.formula.bands import Band
from tenfoot.formula.grids import MAX_CELL, MAX_COLUMNS, RULE, SEPARATORS, cells_of
from tenfoot.random_tables.numbering import bands_in
from tenfoot.readers.outline.blocks import BULLET, BULLET_SIGN
from tenfoot.readers.pasted_tables.cells import plain

_LONGEST = MAX_CELL * MAX_COLUMNS
_NUMBER = r"\d{1,6}(?:,\d{3})?%?"
_WORDS = r"(?:or|and) (?:less|lower|below|under|more|higher|above|up|over|greater)\b"
_RUN = rf"{_NUMBER}(?: ?(?:[-–—−‑]|to) ?{_NUMBER}(?![\w-]))?"
LABEL = rf"(?:[<>≤≥]=? ?)?{_RUN}(?:(?:, ?| or ){_RUN}(?!\w))*(?:\+| {_WORDS})?"
# A label that makes no sense whole, as in "3 - 2 rats", is only its first number.
_NUMBERED = [
    re.compile(
        rf"(?:{BULLET})?(?P<bold>[*_]*)[(\[#]?(?P<label>{label})"
        r"(?:(?P<mark>[.):\]*_]+(?!\d)| *[-–—=:](?= |$))| |$)(?P<rest>.*)"
    )
    for label in (LABEL, _NUMBER)
]
_BULLET = re.compile(rf"{BULLET}(?:\[[ x]\] )?(.+)")
# As a word processor copies a list. A plus or a long dash before a tab is more likely a cell.
_BULLET_AND_TAB = re.compile(rf"(?:[-*]|{BULLET_SIGN})\t[^\t]+")
_TITLE = re.compile(r"#{1,6} (.*)|\*\*([^*]{1,100})\*\*:?")
_BLOCK_ID = re.compile(r"\^([\w-]{1,60})")


class Look(Enum):
    BLANK = auto()
    # Such as the dashes under a table's headings.
    RULE = auto()
    TITLE = auto()
    # Obsidian's name for the block above it.
    ID = auto()
    CELLS = auto()
    NUMBERED = auto()
    BULLET = auto()
    TEXT = auto()


class PastedLine(NamedTuple):
    """One classified line.

    The `cells` of a numbered line are its number and the rest, and it is `marked` if punctuation separates the two.
    """

    look: Look
    text: str
    cells: list[str]
    indent: int = 0
    marked: bool = False
    ruled_above: bool = False
    ruled_below: bool = False

    def bands(self, after: float = 0) -> list[Band]:
        first = next(filter(None, self.cells), "") if self.look in (Look.CELLS, Look.NUMBERED) else ""
        return bands_in(plain(first), after)


_EDGE = PastedLine(Look.BLANK, "", [])


def read_lines(lines: list[str]) -> list[PastedLine]:
    """Classifies each line of a page. A ruled line is left out, and noted on those beside it."""
    read = [_EDGE, *map(_read_line, lines), _EDGE]
    return [
        line._replace(ruled_above=above.look is Look.RULE, ruled_below=below.look is Look.RULE)
        for above, line, below in zip(read, read[1:], read[2:], strict=False)
        if line.look is not Look.RULE
    ]


def _read_line(line: str) -> PastedLine:
    if len(line) > _LONGEST:
        raise TenfootError(f"A line can have at most {_LONGEST:,} characters.")
    text, indent = line.strip(), len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
    if RULE.fullmatch(re.sub("[─-╿_*]", "-", text)):
        return PastedLine(Look.RULE if re.search("[-=─-╿]", text) else Look.BLANK, "", [])
    separator = next((each for each in SEPARATORS[1::-1] if re.search(each, text)), None)
    separator = separator or ("\t" if re.match(r"\t|\d[^\t]*\t", line) and not _BULLET.fullmatch(text) else None)
    bullet = _BULLET.fullmatch(text)
    if separator and not _BULLET_AND_TAB.fullmatch(text):
        cells = cells_of(line, separator)
        return PastedLine(Look.CELLS, " ".join(filter(None, cells)), cells[1:] if text.startswith("|") else cells)
    for numbered in filter(None, (each.fullmatch(text) for each in _NUMBERED)):
        # In "- 3 rats" the number is part of the result.
        if (numbered["mark"] or not bullet) and bands_in(numbered["label"]):
            still_bold = "" if numbered["bold"] in (numbered["mark"] or "") else numbered["bold"]
            cells = [numbered["label"], still_bold + numbered["rest"].strip()]
            return PastedLine(Look.NUMBERED, text, cells, indent, bool(numbered["mark"]))
    if title := _TITLE.fullmatch(text):
        return PastedLine(Look.TITLE, (title[1] or title[2] or "").strip(" #"), [])
    if block := _BLOCK_ID.fullmatch(text):
        return PastedLine(Look.ID, block[1], [])
    return PastedLine(Look.BULLET, text, [bullet[1]], indent) if bullet else PastedLine(Look.TEXT, text, [text], indent)
