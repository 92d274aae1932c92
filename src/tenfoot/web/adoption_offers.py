"""The ways to adopt a shared rule into a campaign, and what each would change there."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from tenfoot.authoring.proofreading.replacements import replacements
from tenfoot.authoring.sharing.link_contents import is_own
from tenfoot.authoring.sharing.trials import with_books
from tenfoot.campaign.commands.rulebooks import Adopt, BookText, bundled_books_needed
from tenfoot.errors import TenfootError
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, bundled_names
from tenfoot.web.shared_rules import first_faults
from tenfoot.words import key, listed, match


@dataclass(frozen=True)
class Offer:
    """A button, and what pressing it `changes`. With no `command`, those say why it cannot be pressed."""

    label: str
    changes: list[str]
    command: Adopt | None = None


def offers(books: Sequence[Book], in_use: Rules) -> list[Offer]:
    """There are none if the campaign has the rule, and two if it has another book of the same name."""
    present = {key(book.name): book for book in in_use.books}
    beside = _named_apart(books, present)
    if any(all(_is_in(present, book) for book in way) for way in (books, beside)):
        return []
    if beside == list(books):
        return [_offer("Adopt it", books, in_use)]
    renamed = [
        f"You have a book called {old.name}, so this one is called {new.name}."
        for old, new in zip(books, beside, strict=True)
        if old.name != new.name
    ]
    return [_offer("Adopt it beside yours", beside, in_use, renamed), _offer("Replace yours", books, in_use)]


def _is_in(present: Mapping[str, Book], book: Book) -> bool:
    return key(book.name) in present and present[key(book.name)].text == book.text


def _named_apart(books: Sequence[Book], present: Mapping[str, Book]) -> list[Book]:
    """The books, with a number after each name that is taken. An edit of a bundled book is meant to replace that."""
    new_names: dict[str, str] = {}
    apart = []
    for book in books:
        if not match(book.name, bundled_names()):
            text, others = _building_on(book, new_names), [each.name for each in books if each is not book]
            names = chain([book.name], (f"{book.name}-{number}" for number in count(2)))
            unshared = (name for name in names if not match(name, others))
            name = next(name for name in unshared if key(name) not in present or present[key(name)].text == text)
            new_names |= {key(book.name): name} if name != book.name else {}
            book = book if (name, text) == (book.name, book.text) else Book.of(name, text, edited=book.edited)
        apart.append(book)
    return apart


def _building_on(book: Book, new_names: Mapping[str, str]) -> str:
    """The book's text, naming the books beneath it by their new names."""
    import tomlkit

    if not any(key(Path(reference).stem) in new_names for reference in book.builds_on):
        return book.text
    written = tomlkit.parse(book.text)
    for heading, references in (("builds_on", book.contents.builds_on), ("parts", book.contents.parts)):
        if references and (as_written := match(heading, written)):
            written[as_written] = [new_names.get(key(Path(each).stem), each) for each in references]
    return written.as_string()


def _offer(label: str, books: Sequence[Book], in_use: Rules, said_first: Sequence[str] = ()) -> Offer:
    present = {key(book.name): book for book in in_use.books}
    new = [book for book in books if not _is_in(present, book)]
    try:
        game = with_books(Game(in_use), [*new, *bundled_books_needed(in_use, new)])
    except TenfootError as error:
        return Offer(label, [first_faults(error)])
    # With `was`, the command is refused if a book has come or changed since this was shown.
    texts = [
        BookText(name=book.name, text=book.text, was=old.checksum if old else "new")
        for book in new
        for old in [present.get(key(book.name))]
    ]
    return Offer(label, [*said_first, *_changes(in_use, game, new)], Adopt(books=texts))


def _changes(before: Rules, game: Game, new: Sequence[Book]) -> Iterator[str]:
    after = game.rules
    present, adopted = {key(book.name): book for book in before.books}, {key(book.name) for book in new}
    for old in (book for name, book in present.items() if name in adopted):
        if is_own(old):
            yield f"It takes the place of your {old.name}, which goes on the campaign's shelf."
        else:
            yield f"It takes the place of the campaign's copy of {old.name}."
    if brought := [book.title for book in after.named_books if key(book.name) not in present and book != new[-1]]:
        yield f"It brings {listed(brought)}, which it builds on."
    for book in (each for each in new if each in after.books):
        yield from (each.fact for each in replacements(book, game))
    if gone := [before.checks[name].title for name in before.checks if not match(name, after.checks)]:
        yield f"These checks go: {listed(gone)}."
