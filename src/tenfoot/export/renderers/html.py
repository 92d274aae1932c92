"""A document as HTML, for the table's pages and the printed sheet. Each has its own style sheet for these classes."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

from tenfoot.export.document import (
    Bar,
    Block,
    Boxes,
    Cell,
    Chance,
    ChanceGrid,
    Document,
    Form,
    Interval,
    Lines,
    Paragraph,
    Section,
    Slot,
    Span,
    Table,
    Words,
)
from tenfoot.frozen import frozen
from tenfoot.rulebook.characters.layout import Box
from tenfoot.text.lines import LabelledLine
from tenfoot.words import counted, key, percent

_PARAGRAPH_CLASSES = {"plain": "", "headline": "headline", "small print": "small-print", "warning": "reminder"}
_SPAN_CLASSES = {"figure": "figure", "good news": "success graded", "tag": "tag"}
_MANY_COLUMNS = 12
_SHORT_LEAD = 16
_SHORT_VALUE = 9


def as_html(document: Document, most_rows: int | None = None, **slots: Markup) -> Markup:
    """A table is cut short after `most_rows`, and says so."""
    return _Renderer(most_rows, slots).blocks(document)


def _tag(name: str, inside: str | Iterable[str] = "", classes: str = "", **attributes: object) -> Markup:
    """All that is not already Markup is escaped. An empty attribute is left out."""
    given = {"class": classes} | {each.replace("_", "-"): value for each, value in attributes.items()}
    written = Markup().join(Markup(' {}="{}"').format(*each) for each in given.items() if each[1] != "")
    inside = inside if isinstance(inside, str) else Markup(" ").join(inside)
    return Markup("<{0}{1}>{2}</{0}>").format(name, written, inside)


@frozen
class _Renderer:
    most_rows: int | None
    slots: Mapping[str, Markup]

    def blocks(self, document: Document) -> Markup:
        return Markup("\n").join(self._block(block) for block in document if block)

    def _block(self, block: Block) -> Markup:
        match block:
            case Section(folded=True):
                return _tag("details", [_tag("summary", block.title), self.blocks(block.blocks)], id=key(block.title))
            case Section():
                return _tag("div", [_tag("h3", block.title), self.blocks(block.blocks)], "stack tight")
            case Paragraph():
                return _tag("p", map(_words, block.filled), _PARAGRAPH_CLASSES[block.kind])
            case Lines():
                return _list(block)
            case Boxes(boxes):
                return _tag("dl", map(_box, boxes), "boxes")
            case Form():
                return _tag("div", self.blocks(block.sections), "groups") + _tag("dl", map(_fact, block.lines), "facts")
            case Table():
                return self._table(block)
            case ChanceGrid():
                return self._table(block.as_table())
            case Interval(low, high):
                return _drawing("interval success", _stretch(0, low), _stretch(low, high, "doubt"))
            case Slot(name):
                return self.slots.get(name, Markup())

    def _table(self, table: Table) -> Markup:
        def cell(name: str, place: int, inside: str, scope: str = "") -> Markup:
            return _tag(name, inside, "number" if table.is_set_right(place) else "", scope=scope)

        headings = [cell("th", place, each, "col") if each else _tag("td") for place, each in enumerate(table.headings)]
        rows = [
            [cell("th", 0, _cell(label), "row"), *(cell("td", place, _cell(e)) for place, e in enumerate(rest, 1))]
            for label, *rest in table.rows[: self.most_rows]
        ]
        parts = [_tag("caption", table.caption)] if table.caption else []
        parts += [_tag("thead", _tag("tr", headings))] if headings else []
        parts += [_tag("tbody", (_tag("tr", row) for row in rows))]
        drawn = _tag("table", parts, "figures" + " wordy" * table.wordy + " dense" * (len(headings) > _MANY_COLUMNS))
        if more := len(table.rows) - len(rows):
            return drawn + _tag("p", f"…and {counted(more, 'more row')}.", "small-print")
        return drawn


def _words(words: Words) -> str:
    match words:
        case Span(text, kind):
            return _tag("b", text, _SPAN_CLASSES[kind])
        case LabelledLine(lead, text):
            return _tag("b", f"{lead}:") + "\xa0" + text if lead else text
    return words


def _list(block: Lines) -> Markup:
    lines = block.lines
    if block.kind == "terms":
        return _tag("dl", (_tag("dt", each.lead) + " " + _tag("dd", each.text) for each in lines), "terms")
    if block.kind == "points":
        return _tag("ul", (_tag("li", _words(each)) for each in lines))
    if len(lines) > 1 and all(len(each.lead) <= _SHORT_LEAD for each in lines):
        rows = (_tag("tr", [_tag("th", each.lead, scope="row"), _tag("td", each.text)]) for each in lines)
        return _tag("table", rows, "outcomes")
    return _tag("ol", (_tag("li", [_tag("i", f"{each.lead}:"), each.text]) for each in lines), "outcomes")


def _box(box: Box) -> Markup:
    value = _tag("dd", box.value, "long" if len(box.value) > _SHORT_VALUE else "")
    return _tag("div", [_tag("dt", box.label), value, *([_tag("dd", box.note, "note")] if box.note else [])])


def _fact(line: Box) -> Markup:
    return _tag("div", [_tag("dt", line.label), _tag("dd", line.value)])


def _cell(cell: Cell) -> str:
    match cell:
        case Chance(value) if cell.fraction:
            return Markup(" ").join([percent(value), _tag("span", cell.fraction, "fraction")])
        case Bar(share, tone):
            return _drawing(f"share {tone}", _stretch(0, float(share)))
        case Paragraph():
            return Markup(" ").join(map(_words, cell.filled))
    return str(cell)


def _drawing(classes: str, *shapes: Markup) -> Markup:
    """Bars are SVG, as the pages' security policy allows no style attribute."""
    return _tag("svg", shapes, classes, viewBox="0 0 1 1", preserveAspectRatio="none", aria_hidden="true")


def _stretch(start: float, end: float, classes: str = "") -> Markup:
    return _tag("rect", "", classes, x=f"{start:.4f}", width=f"{end - start:.4f}", height=1)
