"""Words on a chart. They stay text, and the viewer picks the font, so their width is a generous estimate."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from markupsafe import Markup

from tenfoot.export.svg import Point, element, number

# The first three have letters of the same widths.
FONT = "Arial, 'Liberation Sans', Arimo, Helvetica, sans-serif"
SIZE = 14
LINE = 18

Anchor = Literal["start", "middle", "end"]


def width_of(words: str, size: float = SIZE) -> float:
    return size * sum(map(_ems, words))


def widest(lines: Iterable[str]) -> float:
    return max(map(width_of, lines), default=0)


def wrapped(words: str, room: float, *, most_lines: int, size: float = SIZE) -> list[str]:
    """Lines no wider than `room`, broken at spaces where there are any."""
    lines: list[str] = []
    rest = " ".join(words.split())
    while len(lines) < most_lines - 1 and (fitting := _how_many_fit(rest, room, size)) < len(rest):
        space = rest.rfind(" ", fitting // 2, fitting + 1)
        end = space if space > 0 else max(1, fitting)
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines, shortened(rest, room, size)] if rest else lines


def shortened(words: str, room: float, size: float = SIZE) -> str:
    """One line no wider than `room`. It loses its middle, as the names in a chart often differ only at the end."""
    if width_of(words, size) <= room:
        return words
    half = (room - width_of("…", size)) / 2
    head, tail = _how_many_fit(words, half, size), _how_many_fit(reversed(words), half, size)
    return f"{words[:head].rstrip()}…{words[len(words) - tail :].lstrip()}"


def text(
    words: str, at: Point, anchor: Anchor = "middle", *, size: float = SIZE, ink: str = "ink", degrees: float = 0
) -> Markup:
    """One line, with `at` halfway up it. It is turned anticlockwise about that point."""
    turned = f"rotate({number(-degrees)} {number(at.x)} {number(at.y)})" if degrees else ""
    baseline = at.y + size * 0.35
    return element("text", words, fill=ink, x=at.x, y=baseline, font_size=size, text_anchor=anchor, transform=turned)


def paragraph(lines: Sequence[str], at: Point, anchor: Anchor = "middle", *, size: float = SIZE) -> Markup:
    """Several lines, with `at` halfway up them all."""
    spacing = LINE * size / SIZE
    first = at.y - spacing * (len(lines) - 1) / 2
    return Markup().join(
        text(line, Point(at.x, first + spacing * place), anchor, size=size) for place, line in enumerate(lines)
    )


def _how_many_fit(letters: Iterable[str], room: float, size: float) -> int:
    count = 0
    for letter in letters:
        room -= size * _ems(letter)
        if room < -1e-6:
            break
        count += 1
    return count


@lru_cache(maxsize=1024)
def _ems(letter: str) -> float:
    """A letter's width, as a share of the font's size."""
    category = unicodedata.category(letter)
    if category in ("Mn", "Me", "Cf"):  # accents and joiners
        return 0
    if category == "So":  # emoji
        return 1.3
    if letter in "mwMW%@…—æœÆŒжмфшщыюЖМФШЩЫЮ" or unicodedata.east_asian_width(letter) in "WF":
        return 1.02
    if letter in " fijlrtI.,:;'!|()[]/-":
        return 0.34
    if letter.isupper():
        return 0.78
    return 0.59 if letter.isascii() else 0.68
