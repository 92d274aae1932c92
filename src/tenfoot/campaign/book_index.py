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
from tenfoot.rulebook.source.books import Book, checksum, file_name
from tenfoot.rulebook.source.deferred import Deferred

SCHEMA = ["CREATE TABLE book_index (fingerprint BLOB NOT NULL, outline BLOB NOT NULL, sections BLOB NOT NULL, crc)"]


class _Index(NamedTuple):
    """`sections` has a packed run for each heading of each book. The `outline` has all else, and says where each is."""

    outline: bytes
    sections: bytes

    @property
    def crc(self) -> int:
        return zlib.crc32(self.sections, zlib.crc32(self.outline))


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
        cut, runs = skimming.cut(text, file_name(book["name"], _path_of(book))), {}
        for heading, texts in cut.sections.items():
            start = len(sections)
            sections += pack(texts)
            runs[heading] = {"names": list(texts), "start": start, "end": len(sections)}
        outline.append(book | {"checksum": checksum(text), "rest": cut.rest, "runs": runs})
    return _Index(pack(outline), bytes(sections))


def _books_in(index: _Index, record: bytes) -> list[Book]:
    whole = cache(partial(unpack, record))

    def text_of(position: int) -> str:
        return str(whole()[position]["text"])

    outline = enumerate(unpack(index.outline))
    return [_book(book, index, partial(text_of, position)) for position, book in outline]


def _book(book: Mapping[str, Any], index: _Index, read_text: Callable[[], str]) -> Book:
    cut = skimming.Cut(book["rest"], {heading: _texts_in(run, index) for heading, run in book["runs"].items()})
    name, path = book["name"], _path_of(book)
    contents = skimming.skim(cut, read_text, file_name(name, path))
    return Book(name, book["checksum"], read_text, contents, path, edited=book["edited"])


def _texts_in(run: Mapping[str, Any], index: _Index) -> Mapping[str, str]:
    texts = cache(lambda: unpack(index.sections[run["start"] : run["end"]]))
    return Deferred.by_name(run["names"], lambda name: texts()[name])


def _path_of(book: Mapping[str, Any]) -> Path | None:
    return Path(book["path"]) if book["path"] else None
