"""Finds the monsters of earlier books that a book's version of a trait would make unplayable."""

from tenfoot.formula.faults import Faults
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.monsters.traits import Trait
from tenfoot.rulebook.source.books import Book
from tenfoot.words import briefly, match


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
