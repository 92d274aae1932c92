"""A document as Markdown."""

import re
from collections.abc import Iterable, Iterator

from tenfoot.export.document import (
    Bar,
    Block,
    Boxes,
    Cell,
    ChanceGrid,
    Document,
    Form,
    Lines,
    Paragraph,
    Section,
    Span,
    Table,
    Words,
)
from tenfoot.export.renderers.monospace import bar
from tenfoot.text.lines import LabelledLine
from tenfoot.words import printable

_BAR = 12


def as_markdown(document: Document, level: int = 2) -> str:
    """`level` is that of the highest headings."""
    return "\n\n".join(part for block in document if block for part in _block(block, level))


def escaped(text: str) -> str:
    plain = re.sub(r"[\\`*_\[\]<>|~&#]", r"\\\g<0>", printable(" ".join(text.split())))
    return re.sub(r"^([0-9]*)([-+.)=])(?=\s|$|[-=])", r"\1\\\2", plain)


def _block(block: Block, level: int) -> Iterator[str]:
    match block:
        case Section():
            yield f"{'#' * (level + block.minor)} {escaped(block.title)}"
            yield from filter(None, [as_markdown(block.blocks, level + block.minor + 1)])
        case Paragraph():
            text = " ".join(map(_words, block.filled))
            yield {"headline": f"**{text}**", "warning": f"> {text}"}.get(block.kind, text)
        case Lines():
            lines = enumerate((_words(line) for line in block.lines if line.text), 1)
            yield "\n".join(f"{number}. {line}" if block.kind == "outcomes" else f"- {line}" for number, line in lines)
        case Boxes() | Form():
            yield from _block(block.as_lines(), level)
        case Table():
            yield from filter(None, [escaped(block.caption), _table(block)])
        case ChanceGrid():
            yield from _block(block.as_table(), level)


def _words(words: Words) -> str:
    match words:
        case Span():
            return f"**{escaped(words.text)}**"
        case LabelledLine(lead, text):
            return f"**{escaped(lead)}:** {escaped(text)}" if lead else escaped(text)
    return escaped(words)


def _table(table: Table) -> str:
    def row(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    # Markdown has no table without headings, and drops any cell that lacks one.
    count = max(map(len, [table.headings, *table.rows]))
    headings = [*map(escaped, table.headings), *[""] * (count - len(table.headings))]
    rules = ("--:" if table.is_set_right(place) else "---" for place in range(count))
    return "\n".join([row(headings), row(rules), *(row(map(_cell, cells)) for cells in table.rows)])


def _cell(cell: Cell) -> str:
    match cell:
        case Bar():
            return bar(cell.share, _BAR)
        case Paragraph():
            return " ".join(map(_words, cell.filled))
    return escaped(str(cell))
