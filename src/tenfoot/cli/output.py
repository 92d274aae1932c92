"""Printing. Whatever users wrote goes out as plain text, never as markup or control codes."""

import json
import sys
import textwrap
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from tenfoot.words import printable

MAX_WIDTH = 110
GRADE_STYLES = {
    "critical": "bold bright_green",
    "success": "bold green",
    "failure": "bold red",
    "fumble": "bold bright_red",
    "barred": "bold yellow",
}

Cell = str | tuple[str, str]


@cache
def console() -> Console:
    return Console(highlight=False, markup=False, emoji=False, soft_wrap=True)


def width() -> int:
    return max(40, console().width)


def print_json(answer: object) -> None:
    print(json.dumps(answer))


def line(*parts: Cell) -> None:
    """One line as it stands. A part is text, or text and a style."""
    pieces = [(part, "") if isinstance(part, str) else part for part in parts]
    text = Text.assemble(*((printable(words), style) for words, style in pieces))
    text.rstrip()
    console().print(text)


def say(*parts: Cell, indent: int = 0, hang: int = 0) -> None:
    """A paragraph, wrapped to the terminal. Lines after the first hang further in."""
    pieces = [(part, "") if isinstance(part, str) else part for part in parts]
    text = Text.assemble(*((printable(words).replace("\t", " "), style) for words, style in pieces))
    plain, at, margin = text.plain, 0, indent
    # A no-break space has done its work once the lines are broken.
    text.plain = plain.replace("\xa0", " ")
    for paragraph in plain.split("\n"):
        room = min(width(), MAX_WIDTH) - margin
        for row in textwrap.wrap(
            paragraph, room, subsequent_indent=" " * (indent + hang - margin), break_on_hyphens=False
        ) or [""]:
            at = plain.index(words := row.strip(), at)
            console().print(Text(" " * margin if words else "") + text[at : at + len(words)])
            at, margin = at + len(words), indent + hang


def heading(text: str, *, spaced: bool = False) -> None:
    if spaced:
        line()
    say((text, "bold"))


def aside(text: str) -> None:
    """A remark that is not part of the answer."""
    print(printable(text), file=sys.stderr)


def _text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell[0]


def columns(
    rows: Iterable[Sequence[Cell]], *, align: str = "", headed: bool = False, indent: int = 0, gap: int = 2
) -> None:
    """Rows in aligned columns. `align` has an r for each column set right. The last column wraps if it must."""
    table = [list(row) for row in rows]
    widths = [
        max(cell_len(_text(row[place])) for row in table if place < len(row))
        for place in range(max(map(len, table), default=0))
    ]
    margin = indent + sum(widths[:-1]) + gap * (len(widths) - 1)
    room = min(width(), MAX_WIDTH) - margin
    with console():
        for number, row in enumerate(table):
            parts: list[Cell] = [" " * indent]
            overflow: list[str] = []
            for place, cell in enumerate(row):
                text, style = (
                    _text(cell),
                    "bold" if headed and number == 0 else "" if isinstance(cell, str) else cell[1],
                )
                if place == len(widths) - 1 and len(text) > room >= 20:
                    text, *overflow = textwrap.wrap(text, room, break_on_hyphens=False) or [""]
                padding = " " * (widths[place] - cell_len(text))
                parts += (
                    [padding, (text, style), " " * gap]
                    if align[place : place + 1] == "r"
                    else [(text, style), padding + " " * gap]
                )
            line(*parts)
            for more in overflow:
                line(" " * margin, (more, style))


def bar(share: Fraction | float, length: int) -> str:
    whole, eighths = divmod(max(round(share * length * 8), 1 if share else 0), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
