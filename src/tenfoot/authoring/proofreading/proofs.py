"""The one check of a rulebook, for `rules check`, the editor and adopting."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from tenfoot.authoring.proofreading.broken_monsters import check_monsters_keep_their_traits
from tenfoot.authoring.proofreading.doubts import Doubt, doubts, left_to_the_referee
from tenfoot.authoring.proofreading.examples import run_examples
from tenfoot.authoring.proofreading.replacements import Replacement, replacements
from tenfoot.authoring.proofreading.table_faults import check_tables
from tenfoot.authoring.proofreading.unreachable_rows import check_reachable
from tenfoot.authoring.rehearsal.rehearsing import Halt, Rehearsal, plays_through, rehearse
from tenfoot.errors import TenfootError
from tenfoot.formula.faults import Faults
from tenfoot.frozen import frozen
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.loading import checked_game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book

MAX_LISTED = 20


@frozen
class Proof:
    """What is known of a `book` that has no faults. `by_hand` says what only the referee sets off."""

    book: Book
    game: Game
    examples: int
    rehearsal: Rehearsal
    doubts: list[Doubt]
    replaces: list[Replacement]
    by_hand: list[str]

    @property
    def warnings(self) -> list[Doubt]:
        """The doubts, and then each section that replaces another only because it has the same name."""
        return [*self.doubts, *(Doubt(each.place, each.says) for each in self.replaces if each.by_name_alone)]

    def as_json(self) -> dict[str, Any]:
        rows = []
        for row in self.rehearsal.in_play:
            every = self.rehearsal.of(row)
            firings = next((each for each in every if each.times), every[0])
            rows.append({"where": str(row.place), "fired": firings.times, "on": firings.on, "example": firings.example})
        return {
            "examples": self.examples,
            "faults": [],
            "doubts": [f"{each.place}: {each.says}" for each in self.doubts],
            "replaces": [f"{each.place}: {each.says}" for each in self.replaces],
            "rows": rows,
        }


def proofread(book: Book, stacked: Sequence[Book]) -> Proof:
    """Compiles a book, runs its examples, tries its checks and tables, and then plays it.

    Raises RulebookError with every fault. `stacked` is the book together with the others in use.
    """
    [proof] = _proofs([book], stacked)
    return proof


def _proofs(books: Sequence[Book], stacked: Sequence[Book]) -> Iterator[Proof]:
    """The stack is compiled once for them all."""
    faults, wholes = Faults(), [part for book in books for part in _with_its_parts(book, stacked)]
    if books:
        game = checked_game(stacked, [each for each in stacked if each.path or each in wholes], faults=faults)
        yield from (_proof(book, game, faults) for book in books)


def _with_its_parts(book: Book, stacked: Sequence[Book]) -> list[Book]:
    return [each for each in stacked if each is book or each.is_part_of(book)]


def _proof(book: Book, game: Game, faults: Faults) -> Proof:
    """`faults` has any that were found in compiling the game."""
    stacked = game.rules.books
    whole = _with_its_parts(book, stacked)
    count = run_examples(game.rules, whole, faults)
    for part in whole:
        check_reachable(game.rules, part, faults)
        check_tables(game, part, faults)
        check_monsters_keep_their_traits(game, part, faults)
    faults.stop_if_any()
    rehearsal = rehearse(game, whole)
    for halt in _halts_to_blame_it_for(rehearsal.halts, [each for each in stacked if each not in whole]):
        faults.add(halt.place, f"This would halt play {halt.during}: {halt.error}{halt.advice}")
    faults.stop_if_any()
    return Proof(
        book,
        game,
        count,
        rehearsal,
        doubts=list(doubts(game, whole, rehearsal)),
        replaces=list(replacements(book, game)),
        by_hand=list(left_to_the_referee(game, book)),
    )


def vetted(new: Sequence[Book], stacked: Sequence[Book]) -> list[Proof]:
    """Proofreads the books that a campaign is about to take on, except bundled ones, and raises their faults."""
    return list(_proofs([book for book in new if book in stacked and not book.is_as_bundled], stacked))


def notices_of(proofs: Sequence[Proof]) -> list[str]:
    """The first of their warnings."""
    return capped([f"{place}: {says}" for proof in proofs for place, says in proof.warnings])


def capped(findings: Sequence[str]) -> list[str]:
    """As many as anyone would read, and then how many are left out."""
    more = len(findings) - MAX_LISTED
    return [*findings[:MAX_LISTED], f"And {more:,} more."] if more > 0 else list(findings)


def _halts_to_blame_it_for(halts: Sequence[Halt], others: Sequence[Book]) -> list[Halt]:
    """The first certain halt at each place, if the book is to blame for it.

    A halt in none of its rows is blamed on it only if the `others` play through without it.
    """
    firsts = {halt.place: halt for halt in reversed(halts) if halt.certain}
    is_to_blame = False
    if any(not place.key for place in firsts):
        with suppress(TenfootError):
            is_to_blame = plays_through(Game(Rules(others)))
    return [halt for place, halt in firsts.items() if place.key or is_to_blame]
