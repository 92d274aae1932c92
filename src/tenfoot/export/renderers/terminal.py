"""A document as lines for a terminal, made to fit its width."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from rich.text import Text

from tenfoot.export.document import (
    Bar,
    Block,
    Boxes,
    Cell,
    Chance,
    ChanceGrid,
    Document,
    Form,
    Lines,
    Paragraph,
    Section,
    Slot,
    Span,
    Table,
    Words,
)
from tenfoot.export.renderers.monospace import GRADE_COLOURS, MAX_WIDTH, Styled, aligned, bar, column_widths, wrapped
from tenfoot.frozen import frozen
from tenfoot.text.lines import LabelledLine
from tenfoot.words import percent

_PARAGRAPH_STYLES = {"plain": "", "headline": "bold", "small print": "dim", "warning": "yellow"}
_SPAN_STYLES = {"figure": "bold", "good news": "green", "tag": "dim"}
_GAP = 2
_LONGEST_BAR, _SHORTEST_BAR = 30, 8
_NARROWEST_WRAP = 20
_LONGEST_FRACTION_BESIDE_A_BAR = 15
_SHADES = " ░▒▓█"
_KEY_TO_SHADES = "░\xa020+ ▒\xa040+ ▓\xa060+ █\xa080+"
# Dark blue to yellow: it reads the same with any kind of colour vision.
_SHADE_COLOURS = ("white on #2c2a5a", "white on #34558b", "white on #2a7f8a", "black on #6cbf84", "black on #e8e35a")


def as_terminal(document: Document, width: int, **slots: str) -> Iterator[Text]:
    return _Renderer(width, slots).blocks(document)


@frozen
class _Renderer:
    width: int
    slots: Mapping[str, str]
    indent: int = 0

    def blocks(self, document: Document) -> Iterator[Text]:
        """A blank line sets off each section, and each table with headings unless it is in an entry."""
        last = None
        for block in document:
            if lines := list(self._block(block)):
                is_headed = isinstance(block, Table) and block.headings and not self.indent
                if last and (is_headed or isinstance(block, Section) or isinstance(last, Section)):
                    yield Text()
                yield from lines
                last = block

    def _block(self, block: Block) -> Iterator[Text]:
        match block:
            case Section():
                yield from self._say((block.title, "bold"))
                yield from replace(self, indent=self.indent + 2 * block.minor).blocks(block.blocks)
            case Paragraph() if block:
                hangs = block.kind != "plain" or isinstance(block.filled[0], LabelledLine)
                yield from self._say(*_parts(block.filled, _PARAGRAPH_STYLES[block.kind]), hang=2 * hangs)
            case Lines("terms", lines):
                yield from aligned([[(each.lead, "dim"), each.text] for each in lines], self.width, indent=self.indent)
            case Lines(_, lines):
                for each in lines:
                    yield from self._say("- ", *_parts([each]), hang=2)
            case Boxes() | Form():
                yield from self._block(block.as_lines())
            case Table():
                yield from self._table(block)
            case ChanceGrid():
                yield from self._grid(block)
            case Slot(name) if self.slots.get(name):
                yield from self._say(self.slots[name])

    def _say(self, *parts: Styled, hang: int = 0) -> Iterator[Text]:
        return wrapped(parts, self.width, indent=self.indent, hang=hang)

    def _table(self, table: Table) -> Iterator[Text]:
        """To fit, long headings over chances give way to letters, fractions to percentages, and labels to bars."""
        if table.caption:
            yield from self._say(table.caption)
        room = self.width - self.indent
        if _least_width(table, _cells(table, fractions=False)) > room:
            table, legend = _lettered(table)
            yield from aligned(legend, self.width, indent=self.indent)
        rows = _cells(table, fractions=True)
        if _least_width(table, rows) > room:
            rows = _cells(table, fractions=False)
        if _has_bars(table) and (excess := _least_width(table, rows) - room) > 0:
            most = max(_NARROWEST_WRAP, column_widths(rows)[0] - excess)
            rows = [[_cut(str(label), most), *rest] for label, *rest in rows]
        spare = min(self.width, MAX_WIDTH) - self.indent - sum(each + _GAP for each in column_widths(rows))
        length = max(_SHORTEST_BAR, min(_LONGEST_BAR, spare))
        for row, (*_, last) in zip(rows[bool(table.headings) :], table.rows, strict=True):
            if isinstance(last, Bar):
                row.append((bar(last.share, length), GRADE_COLOURS.get(last.tone, "cyan")))
        yield from aligned(rows, self.width, align=table.align, headed=bool(table.headings), indent=self.indent)

    def _grid(self, grid: ChanceGrid) -> Iterator[Text]:
        """Shaded, and in several parts if it is too wide for one."""
        titles = grid.across.labels
        room = self.width - max(map(len, [grid.down.name, *grid.down.labels])) - 1
        longest = max(len(str(chance)) for row in grid.chances for chance in row)
        is_exact = longest > 1 and sum(max(len(title), longest + 6) + _GAP for title in titles) <= room
        texts = [
            [f"{percent(each, 0)} {each!s:>{longest}}" if is_exact else percent(each, 0).strip(">%") for each in row]
            for row in grid.chances
        ]
        span = max(max(map(len, titles)) - 1, *(len(text) for row in texts for text in row if text != "100"), 2)
        shaded = [
            [_shaded(text, chance, span) for text, chance in zip(*row, strict=True)]
            for row in zip(texts, grid.chances, strict=True)
        ]
        gap = 2 if span > 3 else 1
        at_once = max(1, room // (span + 1 + gap))
        yield from self._say(f"{grid.caption} {_KEY_TO_SHADES}")
        for start in range(0, len(titles), at_once):
            part = slice(start, start + at_once)
            rows: list[list[Styled]] = [[grid.down.name, *titles[part]]]
            rows += [[label, *row[part]] for label, row in zip(grid.down.labels, shaded, strict=True)]
            yield Text()
            yield from aligned(rows, self.width, align="r" * (at_once + 1), headed=True, gap=gap)


def _parts(words: Sequence[Words], style: str = "") -> list[Styled]:
    parts: list[Styled] = []
    for each in words:
        match each:
            case Span(text, kind):
                parts += [" ", (text, _SPAN_STYLES[kind])]
            case LabelledLine(lead, text) if lead:
                parts += [" ", (f"{lead}: ", style or "bold"), text]
            case _:
                parts += [" ", (str(each), style)]
    return parts[1:]


def _cells(table: Table, *, fractions: bool) -> list[list[Styled]]:
    """The headings and rows as text, without their bars. Each column's fractions are padded to one length."""
    most = _LONGEST_FRACTION_BESIDE_A_BAR if _has_bars(table) else MAX_WIDTH
    spans: dict[int, int] = {}
    for row in table.rows if fractions else ():
        for place, cell in enumerate(row):
            if isinstance(cell, Chance) and 0 < len(cell.fraction) <= most:
                spans[place] = max(spans.get(place, 0), len(cell.fraction))
    between = "  " if len(spans) == 1 else " "

    def text(place: int, cell: Cell) -> str:
        match cell:
            case Chance() if place in spans:
                fraction = cell.fraction if len(cell.fraction) <= most else ""
                return percent(cell.value) + between + fraction.rjust(spans[place])
            case Chance():
                return percent(cell.value)
            case Paragraph():
                return " ".join(map(str, cell.filled))
        return str(cell)

    rows = [table.headings, *table.rows] if table.headings else table.rows
    if _has_bars(table):
        rows = [row[: len(table.rows[0]) - 1] for row in rows]
    return [[text(place, cell) for place, cell in enumerate(row)] for row in rows]


def _has_bars(table: Table) -> bool:
    return bool(table.rows) and isinstance(table.rows[0][-1], Bar)


def _least_width(table: Table, rows: Sequence[Sequence[Styled]]) -> int:
    """With the shortest of bars, or a last column of words wrapped as tightly as it can be."""
    widths = column_widths(rows)
    if _has_bars(table):
        widths.append(_SHORTEST_BAR)
    elif widths and not table.is_set_right(len(widths) - 1):
        widths[-1] = min(widths[-1], _NARROWEST_WRAP)
    return sum(widths) + _GAP * (len(widths) - 1)


def _lettered(table: Table) -> tuple[Table, list[list[str]]]:
    """With a letter over each of several columns of chances, and the heading that each letter stands for."""
    places = [place for row in table.rows[:1] for place, cell in enumerate(row) if isinstance(cell, Chance)]
    if len(places) < 2:
        return table, []
    letters = {place: chr(ord("A") + number) if number < 26 else str(number + 1) for number, place in enumerate(places)}
    headings = [letters.get(place, heading) for place, heading in enumerate(table.headings)]
    return replace(table, headings=headings), [[letter, table.headings[place]] for place, letter in letters.items()]


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _shaded(text: str, chance: Fraction, span: int) -> Styled:
    step = min(int(chance * 5), 4)
    return text.rjust(span).rjust(span + 1, _SHADES[step]), _SHADE_COLOURS[step]
