"""Which books go on the printed sheet of the rules, and how much of each."""

from collections.abc import Sequence

from tenfoot.export.printed.cards import card
from tenfoot.export.printed.chances import PrintedChances
from tenfoot.export.printed.page import Page, laid_out
from tenfoot.export.results.book_contents import BookContents
from tenfoot.rulebook.characters.sheets import Sheet
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, shelf
from tenfoot.words import key, listed


def rules_sheet(rules: Rules, characters: Sequence[Sheet] = (), *, secrets: bool = False, whole: bool = False) -> Page:
    """For the players, unless `secrets` are wanted too. A book that lists what it `prints` is brief, unless `whole`."""
    books, chances = _printed_books(rules), PrintedChances()
    picks = {} if whole else {book.name: names for book in books if (names := _picked_from(book, books)) is not None}
    contents = BookContents(Game(rules), books, secrets=secrets, picks=picks, chances=chances)
    wholes = [book for book in books if not any(map(book.is_part_of, books))]
    return Page(
        title=listed(book.title for book in wholes),
        about=[book.contents.about for book in wholes if book.contents.about],
        sections=laid_out(contents.for_play()),
        credits=[f"{book.title}: {book.contents.source}" for book in wholes if book.contents.source],
        cards=[card(rules, sheet, contents.checks, chances) for sheet in characters],
        has_secrets=secrets,
    )


def _picked_from(book: Book, books: list[Book]) -> set[str] | None:
    """The keys of what it prints, by its own list or that of the book that it is a part of. None is everything."""
    lists = (each.contents.prints for each in books if each is book or book.is_part_of(each))
    return next((set(map(key, names)) for names in lists if names is not None), None)


def _printed_books(rules: Rules) -> list[Book]:
    """A book that is always on hand lies under all the others, unless it was asked for."""
    asked_for = [book for book in rules.books[len(shelf()["on_hand"]) :] if book.name in shelf()["on_hand"]]
    own = [book for book in rules.own_books if not (asked_for and book.name == shelf()["base"])]
    return [book for book in rules.books if any(book is each for each in own + asked_for)]
