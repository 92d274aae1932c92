"""Finding rulebooks, and stacking them with the books that they build on."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import field, replace
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import tomli

from tenfoot.errors import TenfootError
from tenfoot.files import read_text
from tenfoot.formula.faults import Faults, Place
from tenfoot.frozen import frozen
from tenfoot.rulebook.source.schema import Contents
from tenfoot.rulebook.source.skimming import cut, skim
from tenfoot.rulebook.source.validating import read_contents
from tenfoot.words import key, listed, match, nearest, unknown

MAX_BOOKS = 80
SHELF = Path(__file__).parents[2] / "rulebooks"


@frozen
class Book:
    """A rulebook as it was when read. `name` is what stands before the colon in `BOOK:CHECK`.

    `flaws` are the faults found in reading it, and `flawed` the keys of the sections that have them. `edited` is set if
    the book was edited inside a campaign: to the checksum of the text that it came from, or to "new".
    """

    name: str
    checksum: str
    # The checksum stands for these two, as to compare them would be to read all of the book.
    read_text: Callable[[], str] = field(compare=False)
    contents: Contents = field(compare=False)
    path: Path | None = None
    flaws: tuple[str, ...] = ()
    flawed: frozenset[str] = frozenset()
    edited: str = ""
    # For a base game that nobody named: the title of the book that needed one.
    brought_by: str = field(default="", compare=False)

    @classmethod
    def of(cls, name: str, text: str, path: Path | None = None, edited: str = "") -> "Book":
        faults = Faults()
        contents = read_contents(text, file_name(name, path), faults)
        flaws, flawed = tuple(faults.found), frozenset(faults.excused)
        return cls(name, checksum(text), lambda: text, contents, path, flaws, flawed, edited)

    @classmethod
    @lru_cache(maxsize=MAX_BOOKS)
    def sound(cls, name: str, text: str, path: Path | None = None, edited: str = "") -> "Book":
        """A book that was checked before, being bundled or a campaign's. Its parts are read as they are wanted."""
        file = file_name(name, path)
        return cls(name, checksum(text), lambda: text, skim(cut(text, file), lambda: text, file), path, edited=edited)

    @classmethod
    def of_record(cls, record: Mapping[str, Any]) -> "Book":
        return cls.sound(record["name"], record["text"], record["path"] and Path(record["path"]), record["edited"])

    def as_record(self) -> dict[str, Any]:
        return {"name": self.name, "text": self.text, "path": self.path and str(self.path), "edited": self.edited}

    @property
    def text(self) -> str:
        return self.read_text()

    @property
    def is_as_bundled(self) -> bool:
        return self.name in bundled_names() and self.checksum == checksum(bundled_text(self.name))

    @property
    def place(self) -> Place:
        return Place(file_name(self.name, self.path))

    @property
    def title(self) -> str:
        return self.contents.name or self.name

    @property
    def builds_on(self) -> list[str]:
        named = self.contents.builds_on
        return ([shelf()["base"]] if named is None else named) + self.contents.parts

    def is_part_of(self, whole: "Book") -> bool:
        return any(key(Path(part).stem) == key(self.name) for part in whole.contents.parts)


def file_name(name: str, path: Path | None) -> str:
    """What messages call a book: by its file, if it came from one."""
    return path.name if path else name


@lru_cache(maxsize=64)
def checksum(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


@cache
def shelf() -> dict[str, Any]:
    """What the bundled books are for: see shelf.toml."""
    return tomli.loads((SHELF / "shelf.toml").read_text("utf-8"))


def bundled_names() -> list[str]:
    return [*shelf()["books"], *shelf()["parts"]]


@cache
def bundled_text(name: str) -> str:
    return (SHELF / f"{name}.toml").read_text("utf-8")


@cache
def bundled(name: str) -> Book:
    return Book.sound(name, bundled_text(name))


def defaults() -> Book:
    """The bundled book of default values.

    It is never part of a stack, so campaigns hold no copy, and books older than a key still get its default.
    """
    return bundled("defaults")


def open_book(reference: str, folder: Path = Path()) -> Book:
    """The bundled book of that name, or else the file at that path."""
    if name := match(reference, bundled_names()):
        return bundled(name)
    path = folder / reference
    if not re.search(r"[./\\]", reference):
        nearby = [file.stem for file in folder.glob("*.toml")]
        if not (stem := match(reference, nearby)):
            raise unknown("rulebook", reference, bundled_names() + nearby)
        path = folder / f"{stem}.toml"
    if not path.suffix and not path.exists() and (close := nearest(reference, bundled_names())):
        raise unknown("rulebook", reference, close)
    return Book.of(path.stem, read_text(path), path.resolve())


def split_names(references: str | Iterable[str]) -> list[str]:
    """Splits a list of books at its commas, unless the whole string is the name of a file."""
    if not isinstance(references, str):
        return list(references)
    whole = "," in references and len(references) < 250 and Path(references).is_file()
    return [references] if whole else [part.strip() for part in references.split(",") if part.strip()]


def stack(chosen: Iterable[Book], find: Callable[[str, Path], Book] = open_book, *, on_hand: bool = True) -> list[Book]:
    """The books in the order that they apply: each once, and after those that it builds on.

    A `foundation` lies under the others wherever it is named, as they are changes to it. A book that builds on a whole,
    and has the name of one of its `parts`, takes that part's place. So does a part that several games share, which
    builds on none of them.
    """
    stacked: list[Book] = []

    def add(book: Book, above: list[Book]) -> None:
        if any(_same(book, other) for other in above):
            raise TenfootError(f"{book.place}, builds_on: These books build on each other in a circle.")
        if any(_same(book, other) for other in stacked):
            return
        if len(stacked) + len(above) >= MAX_BOOKS:
            raise TenfootError(f"At most {MAX_BOOKS} rulebooks can be stacked.")
        for reference in book.builds_on:
            faults = Faults()
            with faults.at(book.place / "builds_on"):
                under = find(reference, book.path.parent if book.path else Path())
            faults.stop_if_any()
            if not book.is_part_of(under):
                add(under, [*above, book])
            elif not any(_same(under, other) for other in above):
                add(under, above)
                replace_part(book)
                return
        if not book.builds_on and any(map(book.is_part_of, stacked)):
            replace_part(book)
        else:
            stacked.append(book)

    def replace_part(book: Book) -> None:
        stacked[:] = [book if key(each.name) == key(book.name) else each for each in stacked]

    for book in chosen:
        add(book, [])
    foundations = [book for book in stacked if book.contents.foundation]
    if not foundations and (needy := next((book for book in stacked if book.contents.needs_base_game), None)):
        foundations = [replace(find(shelf()["games"][0], Path()), brought_by=needy.title)]
    if len(games := [book.title for book in foundations if book.name in shelf()["games"]]) > 1:
        raise TenfootError(f"{listed(games)} are whole games, and only one can be played at a time.")
    if foundations:
        every, stacked[:] = list(stacked), []
        for book in foundations:
            add(book, [])
        for book in [each for each in every if not any(_same(each, other) for other in stacked)]:
            add(book, [])
    if not stacked:
        raise TenfootError(f"Name a rulebook. The bundled ones are {', '.join(bundled_names())}.")
    always = [bundled(name) for name in shelf()["on_hand"] if on_hand]
    return [book for book in always if not any(_same(book, other) for other in stacked)] + _still_wanted(stacked)


def _still_wanted(stacked: list[Book]) -> list[Book]:
    """Leaves out each shared part that only a replaced part built on, or its rules would apply twice."""
    parts = shelf()["parts"]
    replaced = [book for book in stacked if book.name in parts and not book.is_as_bundled]
    spare = {name for book in replaced for name in bundled(book.name).builds_on if name not in book.builds_on}
    return [book for book in stacked if not (book.name in spare and book.name in parts and book.is_as_bundled)]


def games_among(books: Iterable[Book]) -> list[str]:
    """The names of those that are bundled games, and not a referee's own files."""
    return [book.name for book in books if book.name in shelf()["games"] and not book.path]


def games_brought(books: Iterable[Book]) -> list[str]:
    """A sentence for any base game that is in this stack although nobody named it."""
    return [f"{book.brought_by} needs a base game, so it brings {book.title}." for book in books if book.brought_by]


def open_stack(references: str | Iterable[str]) -> list[Book]:
    return stack(open_book(reference) for reference in split_names(references))


def _same(one: Book, other: Book) -> bool:
    return (key(one.name), one.path) == (key(other.name), other.path)
