"""What the pages for rules, drafts and playtests need."""

from pathlib import Path
from typing import NamedTuple

from tenfoot.authoring import help
from tenfoot.authoring.completions import completions
from tenfoot.authoring.sharing.link_contents import is_shareable
from tenfoot.authoring.starters import new_draft
from tenfoot.campaign.shelved_books import shelved
from tenfoot.campaign.views.seats import SeatViews
from tenfoot.export.document import Section
from tenfoot.export.results.rulebooks import parts_of, rulings_in, rulings_section, settings_in, whole_books
from tenfoot.rulebook.fights.tactics import tactics_in
from tenfoot.rulebook.rules import Rules, Setting
from tenfoot.rulebook.source.books import Book, bundled, bundled_names, shelf
from tenfoot.web.screens.visit import Context, Visit
from tenfoot.words import key, match

SUGGESTED = 300
NEW_BOOK = "house-rules"


class BookInUse(NamedTuple):
    """The `settings` and `rulings` are those of its `parts` too."""

    book: Book
    parts: list[Book]
    settings: list[Setting]
    rulings: Section


def rules(views: SeatViews, visit: Visit) -> Context:
    in_use = views.state.rules
    return {
        "wholes": [_with_its_parts(book, in_use) for book in reversed(whole_books(in_use))],
        "shelved": shelved(views.state),
        "unused": _unused(views),
        "is_shareable": is_shareable,
    }


def _with_its_parts(book: Book, rules: Rules) -> BookInUse:
    parts = parts_of(book, rules)
    settings, rulings = settings_in(rules, [book, *parts]), rulings_in(rules, [book, *parts])
    return BookInUse(book, parts, list(settings.values()), rulings_section(rulings))


def _unused(views: SeatViews) -> list[Book]:
    in_use = [book.name for book in views.state.rules.books]
    return [bundled(name) for name in shelf()["books"] if not match(name, in_use)]


def playtest(views: SeatViews, visit: Visit) -> Context:
    """The Playtest page's context. `spare` are the books that could be left out, as no other builds on them."""
    game, books = views.state.game, views.state.rules.books
    needed = {key(Path(name).stem) for book in game.rules.named_books for name in book.builds_on}
    return {
        "monsters": list(game.bestiary.places)[:SUGGESTED],
        "tactics": tactics_in(books),
        "unused": _unused(views),
        "spare": [book for book in game.rules.named_books if key(book.name) not in needed and book.builds_on],
    }


def editor(views: SeatViews, visit: Visit) -> Context:
    samples, in_use = [bundled(name) for name in bundled_names()], {key(b.name): b for b in views.state.rules.books}
    books = {key(book.name): book for book in samples} | {key(name): b for name, b in shelved(views.state).items()}
    wanted = key(visit.query.get("book") or NEW_BOOK)
    book = (books | in_use).get(wanted)
    return {
        "name": book.name if book else NEW_BOOK,
        "text": book.text if book else new_draft(views.state.rules),
        "was": in_use[wanted].checksum if wanted in in_use else "new",
        "draft": wanted,
        "samples": samples,
        "is_new": book is None,
        "completions": completions(views.state.game),
        "help_terms": help.terms(views.state.rules),
        "help_sections": help.sections(),
        "opening_keys": help.opening_keys(),
    } | playtest(views, visit)
