"""A campaign's shelf: its copies of books that are out of use. Each has a label, such as house-1."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from typing import Any

from tenfoot.campaign.state import CampaignState
from tenfoot.rulebook.source.books import Book
from tenfoot.words import choose, find, key, match


def shelved(state: CampaignState) -> dict[str, Book]:
    return {record["label"]: _book_in(record) for record in state.records.all("shelf").values()}


def _book_in(record: Mapping[str, Any]) -> Book:
    return _read(**{name: value for name, value in record.items() if name not in ("label", "settings")})


@lru_cache(maxsize=256)
def _read(**record: str) -> Book:
    return Book.of_record(record)


def put_away(state: CampaignState, book: Book) -> None:
    """Keeps a book that leaves the rules, with what its settings were set to, unless it comes with Tenfoot."""
    if book.is_as_bundled:
        return
    books = shelved(state)
    taken = {key(name) for name in [*books, *(each.name for each in state.rules.books)]}
    alike = (label for label, each in books.items() if (each.name, each.text) == (book.name, book.text))
    free = (label for number in count(1) if key(label := f"{book.name}-{number}") not in taken)
    label = next(alike, None) or next(free)
    settings = {name: value for name, value in state.rules.chosen.items() if match(name, book.contents.setting)}
    state.records.put("shelf", key(label), {"label": label, "settings": settings} | book.as_record())
    state.confide(f"The campaign's copy of {book.name} is on its shelf, as {label}.")


def take_down(state: CampaignState, label: str) -> tuple[Book, Mapping[str, Any]]:
    """Takes a book off the shelf, and gives it with its settings."""
    label = choose("book on the shelf", label, shelved(state))
    record = state.records.all("shelf")[key(label)]
    state.records.put("shelf", key(label), None)
    return _book_in(record), record.get("settings", {})


def own_copy(state: CampaignState, name: str) -> Book:
    """The campaign's copy of the book of this name, whether in use or on the shelf."""
    return find("rulebook in this campaign", name, shelved(state) | {book.name: book for book in state.rules.books})
