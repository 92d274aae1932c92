"""From a page to lines in which a tab or a pipe parts cells, and from a cell to its words."""

import csv
import io
import re

from tenfoot.errors import TenfootError
from tenfoot.random_tables.table import LINK
from tenfoot.readers.outline.inline import without_marks
from tenfoot.readers.outline.markup import as_shown
from tenfoot.readers.pasted_tables.obsidian import with_links
from tenfoot.readers.pasted_tables.one_row_per_line import a_row_to_a_line
from tenfoot.words import printable

_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -].*\n)*)+---\n")
_SPREADSHEET_QUOTES = re.compile(r'(?<![^\t\n])"((?:[^"]|""){0,5000}+)"(?![^\t\n])')
_NUMBERED = re.compile(r'(?m)^[,;]*"?\d+(?:\.0+| ?[-–—] ?\d+|\+|-[A-Z][a-z]{2}\b)?\.?"? ?(.?)')
_TWO_NUMBERS = re.compile(r"(?m)^(\d{1,6}), ?(\d{1,6})\b")


def plain_lines(text: str) -> list[str]:
    text = with_links(_FRONT_MATTER.sub("", as_shown(text)))
    text = re.sub(r"(?m)^( *\d+)\\(?=[.)])|^([\d –-]{1,20}?) ?\.{3,}", lambda label: label[1] or f"{label[2]} ", text)
    # Pandoc writes the dash of a band as two.
    text = re.sub(r"(?<=\d)( ?)---?\1(?=\d)", "–", text)
    text = LINK.sub(lambda link: re.sub(r"(?<!\\)\|", r"\\|", link[0]), text)
    if delimiter := _delimiter(text):
        text = _from_csv(text, delimiter)
    elif "\t" in text:
        text = _SPREADSHEET_QUOTES.sub(_unquoted, text)
    # A spreadsheet may save a whole number as 1.0.
    text = re.sub(r"(?m)^([| \t]*\d+)\.0+(?= *[|\t])", r"\1", text)
    return list(a_row_to_a_line(re.sub(r"\n\s*\n", "\n\n", text).split("\n")))


def plain(cell: str) -> str:
    """The words of one cell, with no Markdown. A link to another table stays."""
    return " ".join(printable(without_marks(cell)).split())


def _unquoted(cell: re.Match[str]) -> str:
    """Removes the quotes that a spreadsheet puts round a cell with a line break, tab or quote. Other quotes stay."""
    return " ".join(cell[1].replace('""', '"').split()) if re.search('["\n\t]', cell[1]) else cell[0]


def _delimiter(text: str) -> str | None:
    """The delimiter if the text is CSV (a comma, a semicolon, or a tab between quoted cells), or else None."""
    marks, pairs = _NUMBERED.findall(text), _TWO_NUMBERS.findall(text)
    if re.search(r'(?m)^"[^"\n]*"\t"', text) and not re.search(r'(?m)^[^"\n]*\t', text):
        return "\t"
    if text.count("|") + text.count("\t") > len(marks) // 2:
        return None
    if not marks:
        lines = text.strip().split("\n")
        return next((mark for mark in ",;" if all(re.search(rf"{mark}(?! )", each) for each in lines)), None)
    lows, highs = ({int(pair[side]) for pair in pairs} for side in (0, 1))
    if len(pairs) == marks.count(",") > 0 and highs == {low + 1 for low in lows} and lows.isdisjoint(highs):
        return None
    return next((mark for mark in ",;" if marks.count(mark) * 2 > len(marks)), None)


def _from_csv(text: str, delimiter: str) -> str:
    try:
        rows = list(csv.reader(io.StringIO(re.sub(r"\Asep=.\n", "", text)), delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        raise TenfootError("A cell of this table never ends. Look for a quotation mark that is not closed.") from None
    return "\n".join("\t".join(" ".join(cell.split()) for cell in row) for row in rows)
