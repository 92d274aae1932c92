"""What a printed sheet is made of, before it becomes HTML or Markdown."""

from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal

from tenfoot.text.checks import Line

_LETTERS_IN_A_COLUMN = 66
_LINES_IN_LARGE_TYPE = 100


@dataclass(frozen=True)
class Lines:
    """A `paragraph` runs its lines together. `outcomes` are read in order, and `points` in any."""

    kind: Literal["paragraph", "small print", "outcomes", "points"]
    lines: list[Line]

    @property
    def brief(self) -> bool:
        return len(self.lines) > 1 and all(len(line.lead) <= 16 for line in self.lines)

    def __bool__(self) -> bool:
        return any(line.text for line in self.lines)


@dataclass(frozen=True)
class Figures:
    """A table. The first cell of each row is its label."""

    caption: str
    headings: list[str]
    rows: list[list[str]]
    kind: Literal["table"] = "table"

    @property
    def wordy(self) -> bool:
        return any(len(cell) > 12 for row in self.rows for cell in row[1:])

    @property
    def wide(self) -> bool:
        """Whether it needs the whole width of the page. Words can wrap, and so only the longest counts."""
        longest = [max(len(word) for cell in column for word in [*cell.split(), ""]) for column in self.columns]
        return sum(longest) + 2 * len(longest) > _LETTERS_IN_A_COLUMN

    def compact(self) -> "Figures":
        """Turned on its side, if it is a short list of pairs that fits that way."""
        if len(self.headings) != 2 or self.wordy:
            return self
        turned = Figures(self.caption, list(self.columns[0]), [list(self.columns[1])])
        return self if turned.wide else turned

    @property
    def columns(self) -> list[tuple[str, ...]]:
        return list(zip(self.headings, *self.rows, strict=True))


Block = Lines | Figures


@dataclass(frozen=True)
class Section:
    """A `minor` section belongs under the one before it. A `wide` one runs across both columns."""

    title: str
    blocks: list[Block]
    minor: bool = False
    wide: bool = False

    @property
    def height(self) -> int:
        """Roughly how many lines of one column it takes up."""
        rows = sum(len(block.rows) + 2 for block in self.blocks if isinstance(block, Figures))
        lines = [str(line) for block in self.blocks if isinstance(block, Lines) for line in block.lines]
        return (2 + rows) * (1 + self.wide) + sum(len(line) // _LETTERS_IN_A_COLUMN + 1 for line in lines)

    @property
    def long(self) -> bool:
        """Whether it may run on from one column to the next."""
        return self.height > 40 or any(block.kind == "points" for block in self.blocks)


@dataclass(frozen=True)
class Reference:
    title: str
    about: list[str]
    sections: list[Section]
    credits: list[str]
    cards: list[Section] = field(default_factory=list)
    reading: str = "Read a check's outcomes from the top: the first that fits is what happens."

    @property
    def bands(self) -> list[tuple[bool, list[Section]]]:
        """Each run of wide sections, or of narrow ones."""
        return [(wide, list(run)) for wide, run in groupby(self.sections, key=lambda each: each.wide)]

    @property
    def short(self) -> bool:
        """Whether there is so little that larger type still leaves it on one page."""
        return sum(each.height for each in self.sections) <= _LINES_IN_LARGE_TYPE


def section(title: str, *blocks: Block | None, minor: bool = False) -> Section:
    """One of whichever blocks have something in them."""
    return Section(title, [block for block in blocks if block], minor)


def laid_out(sections: list[Section]) -> list[Section]:
    """A section takes the page's width if a table needs it, or if it would have nothing beside it."""
    needs = [
        True,
        *(any(isinstance(block, Figures) and block.wide for block in each.blocks) for each in sections),
        True,
    ]
    return [
        replace(each, wide=needs[place] or (needs[place - 1] and needs[place + 1]))
        for place, each in enumerate(sections, 1)
    ]


def paragraph(text: str) -> Lines:
    return Lines("paragraph", [Line("", text)])
