"""What goes in the link to one of a campaign's books: it, those of the referee's own that it builds on, and no more."""

from collections.abc import Sequence
from pathlib import Path

from tenfoot.authoring.sharing.links import SharedBook, SharedRule, by_name, named_rules
from tenfoot.authoring.sharing.trials import Trial, game_needed_by
from tenfoot.errors import TenfootError
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, bundled_names, games_among, shelf
from tenfoot.words import key


def to_share(book: Book, in_use: Rules) -> SharedRule:
    """Raises if the book would not work for someone who has only the link."""
    books = _with_those_beneath([book], in_use)
    if len(books) == 1 and book.name in named_rules() and not is_own(book):
        return by_name(book.name)
    try:
        return _proven(books, in_use)
    except TenfootError as error:
        if needed := _unnamed_need(book, in_use):
            raise TenfootError(
                f"{book.title} uses something from {needed.title}, which its link would lack. "
                f'Add "{needed.name}" to builds_on, at its top.'
            ) from None
        raise TenfootError(f"It would not work for someone who has only the link.\n{error}") from None


def is_shareable(book: Book) -> bool:
    """A game, or a part of one, is no house rule until it is changed."""
    return is_own(book) or book.name in named_rules()


def is_own(book: Book) -> bool:
    """Whether the referee wrote or changed it. An older copy of a bundled book is not their own."""
    return not book.is_as_bundled and bool(book.edited or book.path or book.name not in bundled_names())


def _with_those_beneath(books: Sequence[Book], in_use: Rules) -> list[Book]:
    """The books, each after those of the referee's own that it names, or that those name."""
    own = {key(each.name): each for each in in_use.books if is_own(each) and each not in books}
    found: list[Book] = []

    def add(book: Book) -> None:
        own.pop(key(book.name), None)
        for reference in book.builds_on:
            if under := own.get(key(Path(reference).stem)):
                add(under)
        found.append(book)

    for book in books:
        add(book)
    return found


def _proven(books: Sequence[Book], in_use: Rules) -> SharedRule:
    played = games_among(in_use.books)
    rule = SharedRule(
        game=game_needed_by(books) or (played[-1] if played else shelf()["base"]),
        books=tuple(SharedBook(name=book.name, text=book.text if is_own(book) else None) for book in books),
    )
    Trial(rule).proofread()
    return rule


def _unnamed_need(book: Book, in_use: Rules) -> Book | None:
    """A book in use that this one works with, although it does not say that it builds on it."""
    for other in reversed(in_use.books):
        if key(other.name) != key(book.name) and (is_own(other) or other.name in named_rules()):
            try:
                _proven(_with_those_beneath([other, book], in_use), in_use)
            except TenfootError:
                continue
            return other
    return None
