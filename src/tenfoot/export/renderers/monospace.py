"""Setting text in a terminal's fixed-width letters: wrapped paragraphs, aligned columns and bars.

Whatever users wrote comes out as plain text, never as markup or control codes.
"""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from rich.cells import cell_len
from rich.text import Text

from tenfoot.words import printable

# Longer lines are hard to read, however wide the terminal is.
MAX_WIDTH = 110
GRADE_COLOURS = {
    "critical": "bright_green",
    "success": "green",
    "failure": "red",
    "fumble": "bright_red",
    "barred": "yellow",
    "risky": "yellow",
}

# Text, or text and one of rich's styles.
Styled = str | tuple[str, str]


def _with_style(part: Styled) -> tuple[str, str]:
    return (part, "") if isinstance(part, str) else part


def joined(parts: Iterable[Styled]) -> Text:
    """One line as it stands."""
    text = Text.assemble(*((printable(words), style) for words, style in map(_with_style, parts)))
    text.rstrip()
    return text


def wrapped(parts: Iterable[Styled], width: int, *, indent: int = 0, hang: int = 0) -> Iterator[Text]:
    """A paragraph. Lines after the first hang further in."""
    text = Text.assemble(*((printable(words).replace("\t", " "), style) for words, style in map(_with_style, parts)))
    plain, at, margin = text.plain, 0, indent
    # A no-break space has done its work once the lines are broken.
    text.plain = plain.replace("\xa0", " ")
    for paragraph in plain.split("\n"):
        room = min(width, MAX_WIDTH) - margin
        for row in textwrap.wrap(
            paragraph, room, subsequent_indent=" " * (indent + hang - margin), break_on_hyphens=False
        ) or [""]:
            at = plain.index(words := row.strip(), at)
            yield Text(" " * margin if words else "") + text[at : at + len(words)]
            at, margin = at + len(words), indent + hang


def column_widths(rows: Sequence[Sequence[Styled]]) -> list[int]:
    return [
        max(cell_len(_with_style(row[place])[0]) for row in rows if place < len(row))
        for place in range(max(map(len, rows), default=0))
    ]


def aligned(
    rows: Sequence[Sequence[Styled]],
    width: int,
    *,
    align: str = "",
    headed: bool = False,
    indent: int = 0,
    gap: int = 2,
) -> Iterator[Text]:
    """Rows in columns. `align` has an r for each column set right. The last column wraps if it must."""
    widths = column_widths(rows)
    margin = indent + sum(widths[:-1]) + gap * (len(widths) - 1)
    room = min(width, MAX_WIDTH) - margin
    for number, row in enumerate(rows):
        parts: list[Styled] = [" " * indent]
        overflow: list[str] = []
        for place, (text, style) in enumerate(map(_with_style, row)):
            style = "bold" if headed and number == 0 else style
            if place == len(widths) - 1 and len(text) > room >= 20:
                text, *overflow = textwrap.wrap(text, room, break_on_hyphens=False) or [""]
            padding = " " * (widths[place] - cell_len(text))
            parts += [padding, (text, style)] if align[place : place + 1] == "r" else [(text, style), padding]
            parts.append(" " * gap)
        yield joined(parts)
        for more in overflow:
            yield joined([" " * margin, (more, style)])


def bar(share: Fraction | float, length: int) -> str:
    whole, eighths = divmod(max(round(share * length * 8), 1 if share else 0), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
