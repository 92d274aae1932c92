"""Makes a game from rulebooks, and finds the faults in those that have not been checked before."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from tenfoot.formula.faults import Faults
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.sections import SECTIONS, TABLE_ROW
from tenfoot.rulebook.source import schema
from tenfoot.rulebook.source.books import Book, bundled_names, open_stack, split_names
from tenfoot.words import listed, match


def load_game(books: str | Iterable[str], settings: Mapping[str, object] = {}) -> Game:
    """Loads a game from bundled books' names and from file paths. Only the files are checked for faults."""
    names = split_names(books)
    is_as_bundled = not settings and all(match(name, bundled_names()) for name in names)
    return _bundled_game(*names) if is_as_bundled else _read_game(names, settings)


@lru_cache(maxsize=8)
def _bundled_game(*names: str) -> Game:
    """Only these are kept, as a file may have been edited."""
    return _read_game(names, {})


def _read_game(names: Sequence[str], settings: Mapping[str, object]) -> Game:
    stacked = open_stack(names)
    own = [book for book in stacked if book.path]
    return checked_game(stacked, own, settings) if own else Game(Rules(stacked, settings, sound=True))


def checked_game(
    books: Sequence[Book], suspect: Sequence[Book], settings: Mapping[str, object] = {}, faults: Faults | None = None
) -> Game:
    """Compiles what all the books add up to, and each named section of the `suspect` ones.

    Faults are raised together, unless `faults` is given to gather them.
    """
    found = faults or Faults()
    game = Game(Rules(books, settings, found))
    _check_replacements(game.rules, found)
    context = game.context(found)
    for section in SECTIONS:
        # Proofreading checks the rows of tables, as it can say which row is at fault.
        for which, place in game.written(section, suspect, context) if section is not TABLE_ROW else ():
            with found.at(place):
                game.examine(section, which, found)
    if faults is None:
        found.stop_if_any()
    return game


def _check_replacements(rules: Rules, faults: Faults) -> None:
    """Reports a check that replaces, by name, one that fights use, but lacks an input that the fight gives it."""
    fights = [(book, book.contents.fight) for book in rules.books if book.contents.fight]
    steps = {name: (book, step) for book, fight in fights for name, step in fight if isinstance(step, schema.Step)}
    for name, (book, step) in steps.items():
        check = rules.checks.get(match(step.check, rules.checks) or "")
        if check is None or rules.books.index(check.book) <= rules.books.index(book):
            continue
        if lacking := [given for given in step.given if not match(given, check.inputs)]:
            faults.add(
                check.place,
                f"This replaces a check that fights use, and they give it {listed(lacking)}. Give it another name, "
                f'or add like = "{check.name}", or write your own [fight.{name}].',
            )
            for given in lacking:
                faults.excuse(given)
