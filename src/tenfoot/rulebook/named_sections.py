"""The named sections of one kind across a stack of books, such as its spells. Each is read when first wanted."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from tenfoot.formula.faults import Faults, Place
from tenfoot.rulebook.lineage import Lineage
from tenfoot.rulebook.source.books import Book
from tenfoot.rulebook.source.deferred import Deferred
from tenfoot.words import key

Section = TypeVar("Section")
# The sections in force under one heading, by name, each with its place.
Named = Mapping[str, tuple[Section, Place]]


class Entry(NamedTuple):
    """Where a named section is written. `position` is its place among all of its kind, in the order of the stack."""

    position: int
    book: Book
    heading: str
    name: str

    @property
    def section(self) -> Any:
        return getattr(self.book.contents, self.heading)[self.name]

    @property
    def place(self) -> Place:
        return self.book.place / self.heading / self.name


def entries_in(books: Iterable[Book], heading: str) -> list[Entry]:
    named = ((book, name) for book in books for name in getattr(book.contents, heading))
    return [Entry(position, book, heading, name) for position, (book, name) in enumerate(named)]


def latest(entries: Iterable[Entry]) -> dict[str, Entry]:
    """The last entry of each name, under its own spelling."""
    return {entry.name: entry for entry in {key(entry.name): entry for entry in entries}.values()}


def replacing(books: Sequence[Book], heading: str) -> Named[Any]:
    """The sections in force under a heading, where a later one replaces one of the same name."""
    return Deferred(lambda: latest(entries_in(books, heading)), lambda entry: (entry.section, entry.place))


def inheriting(books: Sequence[Book], heading: str, faults: Faults, *, sound: bool) -> Named[Any]:
    """Like `replacing`, but a section that is `like` an earlier one inherits the keys that it does not set.

    Unless the books are `sound`, every section is read at once, so that its faults are found.
    """
    heirs = _Heirs(books, heading, faults)
    for entry in () if sound else heirs.entries:
        heirs.merged(entry)
    return Deferred(lambda: latest(heirs.entries), lambda entry: (heirs.merged(entry), entry.place))


class _Heirs:
    """Merges each section with its model once, so that a chain of likes can be of any length."""

    def __init__(self, books: Sequence[Book], heading: str, faults: Faults) -> None:
        self._books, self._heading, self._faults = books, heading, faults
        self._merged: dict[int, Any] = {}

    @cached_property
    def entries(self) -> list[Entry]:
        return entries_in(self._books, self._heading)

    @cached_property
    def _lineage(self) -> Lineage[Entry]:
        return Lineage(self._heading, self.entries, only_earlier=True)

    def merged(self, entry: Entry) -> Any:
        """The entry's section with all that it inherits."""
        heirs: list[Entry] = []
        model: Entry | None = entry
        while model and model.position not in self._merged:
            heirs.append(model)
            model = self._model_of(model)
        section = self._merged[model.position] if model else None
        for heir in reversed(heirs):
            section = heir.section if section is None else section.model_copy(update=heir.section.written())
            self._merged[heir.position] = section
        return section

    def _model_of(self, entry: Entry) -> Entry | None:
        if entry.section.like:
            with self._faults.at(entry.place / "like"):
                return self._lineage.model_of(entry)
        return None
