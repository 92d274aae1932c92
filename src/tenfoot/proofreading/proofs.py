"""Everything that can be found wrong with a rulebook, all at once."""

from collections.abc import Sequence
from dataclasses import dataclass

from tenfoot.formula.faults import Faults
from tenfoot.proofreading.audit import audit
from tenfoot.proofreading.examples import run_examples
from tenfoot.proofreading.tables import check_tables
from tenfoot.rulebook.books import Book
from tenfoot.rulebook.game import Game


@dataclass(frozen=True)
class Proof:
    game: Game
    examples: int


def proofread(book: Book, stacked: Sequence[Book]) -> Proof:
    """Raises RulebookError with every fault. `stacked` is the book on top of those that it builds on."""
    faults = Faults()
    whole = [each for each in stacked if each is book or each.is_part_of(book)]
    game = Game.checked(stacked, [each for each in stacked if each.path or each in whole], faults=faults)
    count = run_examples(game.rules, whole, faults)
    for part in whole:
        audit(game.rules, part, faults)
        check_tables(game, part, faults)
    faults.stop_if_any()
    return Proof(game, count)
