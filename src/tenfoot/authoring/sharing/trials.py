"""A shared rule as a stranger gets it: on its game and a sample party, with no campaign."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from tenfoot.authoring.proofreading.doubts import Doubt
from tenfoot.authoring.proofreading.proofs import Proof, proofread
from tenfoot.authoring.rehearsal.cast import foes, usual_party, with_sample_foes
from tenfoot.authoring.sharing.links import SharedBook, SharedRule, is_a_path
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.forecast.playtests import Playtest
from tenfoot.forecast.scenarios import world_of
from tenfoot.rulebook.characters.party_files import Member
from tenfoot.rulebook.characters.sheets import Sheet
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.loading import checked_game, load_game
from tenfoot.rulebook.source.books import Book, bundled, bundled_names, shelf
from tenfoot.rulebook.source.restacking import restacked
from tenfoot.words import choose, key, match, quoted, tidy_name

WITHOUT, WITH = "without it", "with it"


class Trial:
    """A link's books, compiled. `plain` is the game that they were written for, and `game` is that with them."""

    def __init__(self, rule: SharedRule) -> None:
        self.books = [_book(each) for each in rule.books]
        _check_whole(self.books)
        self.base = bundled(choose("game", rule.game, shelf()["games"]))
        self.plain = load_game([self.base.name])
        self.game = with_books(self.plain, self.books)
        self._proofs: dict[str, Proof] = {}

    @property
    def book(self) -> Book:
        """The rule itself."""
        return self.books[-1]

    def proof_of(self, book: Book) -> Proof:
        if book.name not in self._proofs:
            self._proofs[book.name] = proofread(book, self.game.rules.books)
        return self._proofs[book.name]

    def proofread(self) -> list[Doubt]:
        """Raises the faults that would stop the books being adopted, and otherwise gives the doubts about them."""
        unproven = [book for book in self.books if not (book.is_as_bundled or book.is_part_of(self.book))]
        return [doubt for book in unproven for doubt in self.proof_of(book).doubts]

    @property
    def brought(self) -> list[Book]:
        """The books that the rule builds on and the game lacks, whether they came in the link or with Tenfoot."""
        in_the_game = self.plain.rules.books
        return [book for book in self.game.rules.named_books if book not in in_the_game and book != self.book]

    @property
    def checks(self) -> list[Check]:
        return [check for book in reversed(self.books) for check in self.game.rules.checks_of(book)]

    @property
    def first_fight(self) -> str:
        return foes(self.game, self.books)[0]

    @property
    def party(self) -> list[Sheet]:
        return usual_party(self.game.rules.sheets)

    def worlds(self) -> dict[str, World]:
        """The sample party, afresh, without the rule and with it. Only the second, if their sheets need the rule."""
        party, (plain, game) = self.party, self._with_foes
        worlds = {}
        with suppress(TenfootError):
            worlds[WITHOUT] = world_of(plain, [Member(plain.rules.sheets.revalidated(sheet)) for sheet in party])
        return worlds | {WITH: world_of(game, map(Member, party))}

    def playtest(self, monsters: Sequence[str], most_swept: int, **how: Any) -> Playtest:
        """It compares the game with the rule and without, unless the fight needs the rule, as its own monsters do."""
        parties, monsters = (
            [(world, "the sample party") for world in self.worlds().values()],
            monsters or [self.first_fight],
        )
        try:
            return Playtest(parties, monsters, most_swept, **how)
        except TenfootError:
            return Playtest(parties[-1:], monsters, most_swept, **how)

    @cached_property
    def _with_foes(self) -> tuple[Game, Game]:
        return with_sample_foes(self.plain), with_sample_foes(self.game)


def with_books(game: Game, books: Sequence[Book]) -> Game:
    """The game that adopting these books would make, with its usual settings."""
    return checked_game(restacked(game.rules.books, books), [book for book in books if not book.is_as_bundled])


def game_needed_by(books: Sequence[Book]) -> str | None:
    """The whole game that these books build on by name, if they do."""
    games = [book for book in restacked([], books) if book.name in shelf()["games"] and book.contents.foundation]
    return next((book.name for book in games if not book.brought_by), None)


def _book(shared: SharedBook) -> Book:
    if shared.text is None:
        return bundled(choose("bundled rulebook", shared.name, bundled_names()))
    # The mark is the one that a campaign puts on a book that was typed in it.
    return Book.of(tidy_name(shared.name, "A rulebook's name"), shared.text, edited="new")


def _check_whole(books: Sequence[Book]) -> None:
    """Raises unless each book has a name of its own, and builds only on what is in the link or is bundled."""
    names = [book.name for book in books]
    if len(set(map(key, names))) < len(names):
        raise TenfootError("It holds two rulebooks of one name.")
    for book in books:
        for reference in book.builds_on:
            if match(reference, bundled_names()) or match(Path(reference).stem, names):
                continue
            if is_a_path(reference):
                raise TenfootError(f"{book.title} builds on a file, {quoted(reference)}, and a link opens no file.")
            raise TenfootError(f"{book.title} builds on {quoted(reference)}, which is not in the link.")
