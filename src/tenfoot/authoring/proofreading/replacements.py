"""What a rulebook takes the place of, in the books beneath it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tenfoot.authoring.proofreading.switching_off import named_rows
from tenfoot.formula.faults import Place
from tenfoot.formula.grids import Grid
from tenfoot.formula.values import shown
from tenfoot.rulebook.source.books import Book
from tenfoot.rulebook.source.schema import Section
from tenfoot.words import key, match, spoken

_NAMED = ("check", "table", "condition", "item", "spell", "monster", "trait", "tactics", "ruling")
_SHARED = ("sheet", "fight", "clock", "party", "casting", "shop", "encounter", "stat_block")
# The books' tables under these keys all apply.
_ADDED_TO = ("rules", "notices", "status", "classes", "classless", "also_called", "dealt_by")


class Replacement(NamedTuple):
    """`by_name_alone` is true of a whole section, which a writer may have replaced without knowing that it is there."""

    place: Place
    fact: str
    advice: str = ""
    by_name_alone: bool = False

    @property
    def says(self) -> str:
        """For the book's writer, who can act on the advice."""
        return f"{self.fact} {self.advice}".strip()


def replacements(book: Book, stacked: Sequence[Book]) -> Iterator[Replacement]:
    beneath = [each for each in stacked[: stacked.index(book)] if not each.is_part_of(book)][::-1]
    for heading in _NAMED:
        for name, section in getattr(book.contents, heading).items():
            keeps_it = key(getattr(section, "like", None) or "") == key(name) or getattr(section, "extends", False)
            if not keeps_it and (old := _holder(beneath, heading, name)):
                says = f"It replaces the whole of the {heading} {name} of {_title(old, beneath)}."
                yield Replacement(book.place / heading / name, says, _how_to_keep(heading, name), by_name_alone=True)
    yield from _named_rows_beneath(book, beneath)
    for name, setting in book.contents.setting.items():
        if setting.default is not None and (old := _holder(beneath, "setting", name)):
            value = shown(setting.default) or "nothing"
            says = f"It sets {spoken(name)}, a setting of {_title(old, beneath)}, to {value}."
            yield Replacement(book.place / "setting" / name, says)
    for heading in _SHARED:
        for path in _keys(getattr(book.contents, heading)):
            if old := next((each for each in beneath if match(path, _keys(getattr(each.contents, heading)))), None):
                says = f"It replaces {path} under [{heading}] of {_title(old, beneath)}."
                yield Replacement(book.place / heading / path, says)


def _title(book: Book, stacked: Sequence[Book]) -> str:
    """A part goes by the name of its game, which is what the referee chose."""
    return next(filter(book.is_part_of, stacked), book).title


def _named_rows_beneath(book: Book, beneath: Sequence[Book]) -> Iterator[Replacement]:
    """The rows that it switches off, and those that it leaves on while doing the same at the same time."""
    own = Grid.read(text) if (text := book.contents.sheet and book.contents.sheet.rules) else None
    rows = [dict(zip(map(key, own.headings), cells, strict=False)) for cells in own.rows] if own else []
    if not (rows or book.contents.switches_off):
        return
    off = [name for each in (book, *beneath) for name in each.contents.switches_off]
    for old, row in ((each, row) for each in beneath for row in named_rows(each)):
        name = row["name"]
        if match(name, book.contents.switches_off):
            says = f"It switches off {name} ({row['when']}) of {_title(old, beneath)}."
            yield Replacement(book.place / "switches_off", says)
        elif not match(name, off) and _gist(row) in map(_gist, rows):
            says = f"It is played as well as {name} of {_title(old, beneath)}."
            advice = f'To replace that, add switches_off = ["{name}"] at the top.'
            yield Replacement(book.place / "sheet" / "rules", says, advice)


def _gist(row: dict[str, str]) -> tuple[str, str]:
    """A row's trigger and its first verb."""
    return key(row.get("when", "")), row.get("do", "").partition("(")[0].strip()


def _holder(books: Sequence[Book], heading: str, name: str) -> Book | None:
    return next((book for book in books if match(name, getattr(book.contents, heading))), None)


def _how_to_keep(heading: str, name: str) -> str:
    if heading in ("table", "tactics"):
        return "To keep its other rows, add extends = true. To keep it as it is, give yours another name."
    if heading in ("trait", "ruling"):
        return ""
    return f'To change only a part, add like = "{name}". To keep it as it is, give yours another name.'


def _keys(section: Any) -> Iterator[str]:
    """The dotted keys that a section has."""
    written = section.written() if isinstance(section, Section) else section or {}
    for name, value in written.items():
        if name in _ADDED_TO:
            continue
        if isinstance(section, Section) and isinstance(value, Section | dict):
            yield from (f"{name}.{inner}" for inner in _keys(value))
        else:
            yield name
