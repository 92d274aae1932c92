"""A shared rule in words, with its odds."""

from tenfoot.authoring.proofreading.replacements import replacements
from tenfoot.authoring.sharing.trials import Trial
from tenfoot.export.document import Lines, Section, section
from tenfoot.export.printed.chances import PrintedChances
from tenfoot.export.results.book_contents import BookContents
from tenfoot.text.lines import LabelledLine

_MONSTERS_SHOWN = 30


def rule_sections(trial: Trial) -> list[Section]:
    """What the link's books hold, and what they change in the game."""
    game = trial.game
    books = [book for book in reversed(game.rules.books) if book in trial.books or book.is_part_of(trial.book)]
    # The page has each book's whole text below these.
    held = BookContents(game, books, chances=PrintedChances()).in_full(monsters_described=_MONSTERS_SHOWN, source=False)
    changes = [LabelledLine("", each.fact) for book in books for each in replacements(book, game)]
    return [*held, section("What it changes", Lines("points", changes))] if changes else held
