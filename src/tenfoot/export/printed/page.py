"""A printed page, and how its sections fit into two columns."""

from dataclasses import field, replace
from itertools import groupby

from tenfoot.export.document import Block, Boxes, Lines, Paragraph, Section, Table
from tenfoot.frozen import frozen

_LETTERS_IN_A_COLUMN = 66
_LINES_IN_LARGE_TYPE = 100
_LINES_IN_A_BOX = 4


@frozen
class Page:
    title: str
    about: list[str]
    sections: list[Section]
    credits: list[str]
    cards: list[Section] = field(default_factory=list)
    reading: str = "Read a check's outcomes from the top: the first that fits is what happens."
    has_secrets: bool = False

    @property
    def bands(self) -> list[tuple[bool, list[Section]]]:
        """Each run of wide sections, or of narrow ones."""
        return [(wide, list(run)) for wide, run in groupby(self.sections, key=lambda each: each.wide)]

    @property
    def short(self) -> bool:
        """Whether there is so little that larger type still leaves it on one page."""
        return sum(map(_height, self.sections)) <= _LINES_IN_LARGE_TYPE


def _height(section: Section) -> int:
    """Roughly how many lines of one column it takes up."""
    rows = sum(len(block.rows) + 2 for block in section.blocks if isinstance(block, Table))
    rows += _LINES_IN_A_BOX * sum(isinstance(block, Boxes) for block in section.blocks)
    texts = [part for block in section.blocks if isinstance(block, Paragraph) for part in block.parts]
    texts += [line for block in section.blocks if isinstance(block, Lines) for line in block.lines]
    return (2 + rows) * (1 + section.wide) + sum(len(str(text)) // _LETTERS_IN_A_COLUMN + 1 for text in texts)


def is_long(section: Section) -> bool:
    """Whether it may run on from one column to the next."""
    return _height(section) > 40 or any(isinstance(each, Lines) and each.kind == "points" for each in section.blocks)


def _columns(table: Table) -> list[list[str]]:
    return [list(map(str, column)) for column in zip(table.headings, *table.rows, strict=True)]


def _is_wide(block: Block) -> bool:
    """Whether it needs the whole width of the page. Words can wrap, and so only the longest counts."""
    if not isinstance(block, Table):
        return False
    longest = [max(len(word) for cell in column for word in [*cell.split(), ""]) for column in _columns(block)]
    return sum(longest) + 2 * len(longest) > _LETTERS_IN_A_COLUMN


def compact(table: Table) -> Table:
    """Turned on its side, if it is a short list of pairs that fits that way."""
    if len(table.headings) != 2 or table.wordy:
        return table
    labels, values = _columns(table)
    turned = Table(labels, [values], table.caption)
    return table if _is_wide(turned) else turned


def laid_out(sections: list[Section]) -> list[Section]:
    """A section takes the page's width if a table needs it, or if it would have nothing beside it."""
    needs = [True, *(any(map(_is_wide, each.blocks)) for each in sections), True]
    return [
        replace(each, wide=needs[place] or (needs[place - 1] and needs[place + 1]))
        for place, each in enumerate(sections, 1)
    ]
