"""What a rulebook takes the place of, in the books beneath it."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from tenfoot.authoring.proofreading.switching_off import named_rows
from tenfoot.formula.faults import Place
from tenfoot.formula.grids import Grid
from tenfoot.formula.values import shown
from tenfoot.rulebook.fields import asks_under
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.named_sections import entries_in
from tenfoot.rulebook.source.books import Book
from tenfoot.rulebook.source.schema import Section
from tenfoot.words import key, match, spoken

_NAMED = ("check", "table", "condition", "item", "spell", "monster", "trait", "tactics", "ruling")
_SHARED = (
    "sheet",
    "fight",
    "clock",
    "party",
    "casting",
    "shop",
    "encounter",
    "stat_block",
    "things",
    "travel",
    "animals",
    "exploring",
)
# The books' tables under these keys all apply.
_ADDED_TO = ("rules", "notices", "status", "classes", "classless", "also_called", "dealt_by")
# So do their lists under these headings.
_LISTS_ADD_UP = ("things", "exploring")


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


def replacements(book: Book, game: Game) -> Iterator[Replacement]:
    stacked = game.rules.books
    beneath = [each for each in stacked[: stacked.index(book)] if not each.is_part_of(book)][::-1]
    for heading in _NAMED:
        yield from _whole_sections(book, beneath, heading, game.item_names.identity if heading == "item" else key)
    yield from _named_rows_beneath(book, beneath)
    for name, setting in book.contents.setting.items():
        if setting.default is not None and (old := _holder(beneath, "setting", name)):
            value = shown(setting.default) or "nothing"
            says = f"It sets {spoken(name)}, a setting of {_title(old, beneath)}, to {value}."
            yield Replacement(book.place / "setting" / name, says)
    yield from _rolls_of_fields(book, beneath)
    for heading in _SHARED:
        for path in _keys(getattr(book.contents, heading), with_lists=heading not in _LISTS_ADD_UP):
            if old := next((each for each in beneath if match(path, _keys(getattr(each.contents, heading)))), None):
                says = f"It replaces {path} under [{heading}] of {_title(old, beneath)}."
                yield Replacement(book.place / heading / path, says)


def _whole_sections(
    book: Book, beneath: Sequence[Book], heading: str, identity: Callable[[str], Hashable]
) -> Iterator[Replacement]:
    """Names with one `identity` are of one section, however they are worded. Two such may be in the same book."""
    if not (own := entries_in([book], heading)):
        return
    in_force = {identity(entry.name): entry for entry in entries_in(reversed(beneath), heading)}
    for entry in own:
        old, in_force[identity(entry.name)] = in_force.get(identity(entry.name)), entry
        if old is None or getattr(entry.section, "extends", False):
            continue
        if key(getattr(entry.section, "like", None) or "") != key(old.name):
            says = f"It replaces the whole of the {heading} {old.name} of {_title(old.book, beneath)}."
            yield Replacement(entry.place, says, _how_to_keep(heading, old.name), by_name_alone=True)


def _rolls_of_fields(book: Book, beneath: Sequence[Book]) -> Iterator[Replacement]:
    """Quotes the old roll, which may have made an exception that the new one lacks."""
    asks = asks_under(reversed(beneath), "sheet")
    for name, formula in book.contents.sheet.roll.items() if book.contents.sheet else ():
        field = match(name, asks)
        if field and (old := asks[field][0].roll) and "usual" not in formula:
            says = f"It replaces the roll for {spoken(field)}, which was: {' '.join(old.split())}."
            yield Replacement(book.place / "sheet" / "roll" / name, says, "To keep any of that, write usual.")


def _title(book: Book, stacked: Sequence[Book]) -> str:
    """A part goes by the name of its game, which is what the referee chose."""
    return next(filter(book.is_part_of, stacked), book).title


def _named_rows_beneath(book: Book, beneath: Sequence[Book]) -> Iterator[Replacement]:
    """The rows that it switches off, and those that it leaves on while doing the same at the same time."""
    rows = Grid.read(text).keyed_rows if (text := book.contents.sheet and book.contents.sheet.rules) else []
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
    """A row's trigger and its first verb. For set and add, that includes what they change."""
    verb, _, rest = row.get("do", "").replace(" ", "").partition("(")
    return key(row.get("when", "")), rest.partition(",")[0].rpartition(".")[2] if verb in ("set", "add") else verb


def _holder(books: Sequence[Book], heading: str, name: str) -> Book | None:
    return next((book for book in books if match(name, getattr(book.contents, heading))), None)


def _how_to_keep(heading: str, name: str) -> str:
    if heading in ("table", "tactics"):
        return "To keep its other rows, add extends = true. To keep it as it is, give yours another name."
    if heading == "ruling":
        return ""
    return f'To change only a part, add like = "{name}". To keep it as it is, give yours another name.'


def _keys(section: Any, *, with_lists: bool = True) -> Iterator[str]:
    """The dotted keys that a section has."""
    written = section.written() if isinstance(section, Section) else section or {}
    for name, value in written.items():
        if name in _ADDED_TO or (isinstance(value, list) and not with_lists):
            continue
        if isinstance(section, Section) and isinstance(value, Section | dict):
            yield from (f"{name}.{inner}" for inner in _keys(value, with_lists=with_lists))
        else:
            yield name
