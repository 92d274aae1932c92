"""The campaign's books, stored ready cut, so that a command unpacks only the sections that it wants.

The record of the books is what counts, and what undo changes. The index is made from it, and is used only while it
bears that record's fingerprint, so it cannot go stale. Without it the books are cut afresh.
"""

import sqlite3
import zlib
from collections.abc import Callable, Mapping
from dataclasses import field
from functools import cache, lru_cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from tenfoot.campaign.packing import pack, unpack
from tenfoot.campaign.records import Records
from tenfoot.frozen import frozen
from tenfoot.rulebook.source import skimming
from tenfoot.rulebook.source.books import MAX_BOOKS, Book, checksum, file_name
from tenfoot.rulebook.source.deferred import Deferred

SCHEMA = ["CREATE TABLE book_index (fingerprint BLOB NOT NULL, outline BLOB NOT NULL, sections BLOB NOT NULL, crc)"]


class _Index(NamedTuple):
    """`sections` has a packed run for each heading of each book. The `outline` has all else, and says where each is."""

    outline: bytes
    sections: bytes

    @property
    def crc(self) -> int:
        return zlib.crc32(self.sections, zlib.crc32(self.outline))


class _Run(NamedTuple):
    """The texts of a book's sections under one heading."""

    heading: str
    names: tuple[str, ...]
    packed: bytes


class _PackedCut(NamedTuple):
    rest: str
    runs: tuple[_Run, ...]


@frozen
class _IndexedBook:
    name: str
    checksum: str
    path: Path | None
    edited: str
    cut: _PackedCut
    read_text: Callable[[], str] = field(compare=False)


@frozen
class StoredBooks:
    """The books in use, as one transaction finds them. Those with the same record are equal."""

    record: bytes
    db: sqlite3.Connection = field(compare=False)

    @classmethod
    def of(cls, db: sqlite3.Connection) -> "StoredBooks":
        return cls(Records(db).packed("rules", "books") or b"", db)

    def read(self) -> list[Book]:
        if index := self._index():
            return _books_in(index, self.record)
        return list(map(Book.of_record, unpack(self.record)))

    def keep_indexed(self) -> None:
        fingerprint = self._fingerprint()
        if not self.db.execute("SELECT 1 FROM book_index WHERE fingerprint = ?", (fingerprint,)).fetchone():
            index = _index_of(self.record)
            self.db.execute("DELETE FROM book_index")
            self.db.execute("INSERT INTO book_index VALUES (?, ?, ?, ?)", (fingerprint, *index, index.crc))

    def _fingerprint(self) -> bytes:
        return sha256(skimming.WAY_OF_CUTTING.encode() + self.record).digest()

    def _index(self) -> _Index | None:
        """The stored index, unless it is of other books or is damaged."""
        query = "SELECT CAST(outline AS BLOB), CAST(sections AS BLOB), crc FROM book_index WHERE fingerprint = ?"
        for outline, sections, crc in self.db.execute(query, (self._fingerprint(),)).fetchall():
            if (index := _Index(outline, sections)).crc == crc:
                return index
        return None


@lru_cache(maxsize=4)
def _index_of(record: bytes) -> _Index:
    outline, sections = [], bytearray()
    for book in unpack(record):
        text = book.pop("text")
        cut, places = _packed_cut(text, file_name(book["name"], _path_of(book))), {}
        for run in cut.runs:
            start = len(sections)
            sections += run.packed
            places[run.heading] = {"names": list(run.names), "start": start, "end": len(sections)}
        outline.append(book | {"checksum": checksum(text), "rest": cut.rest, "runs": places})
    return _Index(pack(outline), bytes(sections))


@lru_cache(maxsize=MAX_BOOKS)
def _packed_cut(text: str, file: str) -> _PackedCut:
    cut = skimming.cut(text, file)
    return _PackedCut(cut.rest, tuple(_Run(heading, tuple(each), pack(each)) for heading, each in cut.sections.items()))


def _books_in(index: _Index, record: bytes) -> list[Book]:
    whole = cache(partial(unpack, record))

    def text_of(position: int) -> str:
        return str(whole()[position]["text"])

    def indexed(position: int, book: Mapping[str, Any]) -> _IndexedBook:
        runs = tuple(
            _Run(heading, tuple(run["names"]), index.sections[run["start"] : run["end"]])
            for heading, run in book["runs"].items()
        )
        cut = _PackedCut(book["rest"], runs)
        return _IndexedBook(
            book["name"], book["checksum"], _path_of(book), book["edited"], cut, partial(text_of, position)
        )

    return [_book(indexed(position, book)) for position, book in enumerate(unpack(index.outline))]


@lru_cache(maxsize=MAX_BOOKS)
def _book(book: _IndexedBook) -> Book:
    """A change to the settings, or to one book, leaves the others with all that has been read of them."""
    cut = skimming.Cut(book.cut.rest, {run.heading: _texts_in(run) for run in book.cut.runs})
    contents = skimming.skim(cut, book.read_text, file_name(book.name, book.path))
    return Book(book.name, book.checksum, book.read_text, contents, book.path, edited=book.edited)


def _texts_in(run: _Run) -> Mapping[str, str]:
    texts = cache(lambda: unpack(run.packed))
    return Deferred.by_name(run.names, lambda name: texts()[name])


def _path_of(book: Mapping[str, Any]) -> Path | None:
    return Path(book["path"]) if book["path"] else None
