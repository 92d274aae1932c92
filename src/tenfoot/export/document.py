"""A document: a result as sections, paragraphs, tables and bars, before it is drawn for any one face.

`results/` builds documents, and `renderers/` draws them. All text in one is plain text, never markup.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from tenfoot.frozen import frozen
from tenfoot.rulebook.characters.layout import Box, BoxGroup
from tenfoot.text.lines import LabelledLine
from tenfoot.words import percent

# The colour of a check's grade, of a chance that is neither good nor bad, or of nothing in particular.
Tone = Literal["plain", "critical", "success", "failure", "fumble", "barred", "risky"]


@frozen
class Span:
    """Words that stand out. A `figure` is the number that answers the question, and a `tag` marks what it follows."""

    text: str
    kind: Literal["figure", "good news", "tag"]

    def __str__(self) -> str:
        return self.text


Words = str | Span | LabelledLine


@frozen
class Paragraph:
    """Its parts are run together, with a space between each two."""

    parts: Sequence[Words]
    kind: Literal["plain", "headline", "small print", "warning"] = "plain"

    @property
    def filled(self) -> list[Words]:
        return [part for part in self.parts if (part if isinstance(part, str) else part.text)]

    def __bool__(self) -> bool:
        return bool(self.filled)


@frozen
class Lines:
    """A list. `outcomes` are read in order, and `points` in any. Each of `terms` is a name and its value."""

    kind: Literal["outcomes", "points", "terms"]
    lines: Sequence[LabelledLine]

    def __bool__(self) -> bool:
        return any(line.text for line in self.lines)


@frozen
class Boxes:
    """A row of a character sheet. Each box has a label, a value in large type, and perhaps a note."""

    boxes: Sequence[Box]

    def __bool__(self) -> bool:
        return bool(self.boxes)

    def as_lines(self) -> Lines:
        return Lines(
            "points",
            [LabelledLine(box.label, box.value + (f" ({box.note})" if box.note else "")) for box in self.boxes],
        )


@frozen
class Form:
    """A whole character sheet: `groups` of boxes, and then `lines` for the values that are too long for a box."""

    groups: Sequence[BoxGroup]
    lines: Sequence[Box]

    @property
    def sections(self) -> "list[Section]":
        return [section(title, Boxes(boxes)) for title, boxes in self.groups]

    def as_lines(self) -> Lines:
        """A line for each group. The spaces in a box do not break, so that a number stays beside its label."""

        def in_words(box: Box) -> str:
            return f"{box.label} {box.value}".replace(" ", "\xa0") + (f" ({box.note})" if box.note else "")

        groups = [LabelledLine(title, ", ".join(map(in_words, boxes))) for title, boxes in self.groups]
        return Lines("terms", groups + [LabelledLine(each.label, each.value) for each in self.lines])


@frozen
class Chance:
    """A percentage. One that is exact has its fraction beside it, where there is room."""

    value: Fraction | float

    @property
    def fraction(self) -> str:
        return str(self.value) if isinstance(self.value, Fraction) else ""

    def __str__(self) -> str:
        return f"{percent(self.value)} {self.fraction}".strip()


@frozen
class Bar:
    """A share from 0 to 1, drawn at the end of a row that also gives it in figures."""

    share: Fraction | float
    tone: Tone = "plain"


Cell = str | Chance | Bar | Paragraph


@frozen
class Table:
    """The first cell of each row is its label. `headings` may be empty. `align` has an r for each column set right."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    align: str = ""

    @property
    def wordy(self) -> bool:
        return any(isinstance(cell, str) and len(cell) > 12 for row in self.rows for cell in row[1:])

    def is_set_right(self, column: int) -> bool:
        return self.align[column : column + 1] == "r"


@frozen
class Axis:
    name: str
    labels: Sequence[str]


@frozen
class ChanceGrid:
    """The chance of success over two ranges, with a row of `chances` for each label `down`."""

    down: Axis
    across: Axis
    chances: Sequence[Sequence[Fraction]]

    @property
    def caption(self) -> str:
        return f"Percent chance of success, with {self.across.name} across."

    def as_table(self) -> Table:
        headings = [self.down.name, *self.across.labels]
        rows: list[list[Cell]] = [
            [label, *map(Chance, row)] for label, row in zip(self.down.labels, self.chances, strict=True)
        ]
        return Table(headings, rows, self.caption, align="r" * len(headings))


@frozen
class Interval:
    """A picture of an estimate's bounds, from 0 to 1. It follows words that give them, so only a page draws it."""

    low: float
    high: float


@frozen
class Slot:
    """A place for something that is a face's own, such as a chart or a control. It may be left empty."""

    name: str


@frozen
class Section:
    """A `minor` one is an entry among others. A page shows a `folded` one on request.

    On paper, a `wide` one runs across both columns.
    """

    title: str
    blocks: "Document"
    minor: bool = False
    folded: bool = False
    wide: bool = False


Block = Paragraph | Lines | Boxes | Form | Table | ChanceGrid | Interval | Slot | Section
Document = Sequence[Block]


def section(title: str, *blocks: Block | None, minor: bool = False, folded: bool = False) -> Section:
    """One of whichever blocks have something in them."""
    return Section(title, [block for block in blocks if block], minor=minor, folded=folded)


def paragraph(*parts: Words) -> Paragraph:
    return Paragraph(parts)


def warning(*parts: Words) -> Paragraph:
    return Paragraph(parts, "warning")


def small_print(*parts: Words) -> Paragraph:
    return Paragraph(parts, "small print")
