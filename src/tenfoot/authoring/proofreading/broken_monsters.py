"""Finds the monsters of earlier books that a book's version of a trait would make unplayable."""

from collections.abc import Sequence

from tenfoot.formula.faults import Faults
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.monsters.traits import Trait
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book
from tenfoot.words import briefly, match


def blame_a_replaced_trait(stacked: Sequence[Book]) -> None:
    """Raises the fault of a book in use whose trait cannot take what the monsters beneath it give it, if there is one.

    Newer bundled monsters are refused for that, and their own faults name only a book that the referee did not write.
    """
    faults = Faults()
    game = Game(Rules(stacked, {}, Faults()))
    for book in (each for each in stacked if not each.is_as_bundled):
        check_monsters_keep_their_traits(game, book, faults)
    faults.stop_if_any()


def check_monsters_keep_their_traits(game: Game, book: Book, faults: Faults) -> None:
    """Monsters are compiled only when they are met, so this would otherwise first show at the table."""
    beneath = game.rules.books[: game.rules.books.index(book)]
    for name in book.contents.trait:
        if not any(match(name, each.contents.trait) for each in beneath):
            continue
        trait = Trait.named(name, game.rules, game.rules.language_for(Faults()))
        if broken := {monster: why for monster, use in game.bestiary.uses_of(name) if (why := trait.misfit(use))}:
            first, why = next(iter(broken.items()))
            faults.add(
                book.place / "trait" / name,
                f"{briefly(list(broken), 'monster')} could no longer be met. For {first}: {why} "
                f'To keep the old inputs, add like = "{name}" and leave out ask.',
            )
