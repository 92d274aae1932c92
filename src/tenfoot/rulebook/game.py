"""Everything that a stack of rulebooks defines: checks, monsters and fights."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tenfoot.formula.faults import Faults
from tenfoot.rulebook.books import Book, open_stack
from tenfoot.rulebook.profiles import Profile
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.schema import Step
from tenfoot.words import listed, match

if TYPE_CHECKING:
    from tenfoot.rulebook.bestiary import Bestiary
    from tenfoot.rulebook.combat import Combat


class Game:
    """Monsters and fights load when first wanted, so that a single check starts quickly."""

    def __init__(self, rules: Rules, imported: Mapping[str, Mapping[str, Any]] = {}) -> None:
        self.rules, self.imported = rules, imported

    @classmethod
    def load(cls, books: str | Iterable[str], settings: Mapping[str, object] = {}) -> "Game":
        stacked = open_stack(books)
        own = [book for book in stacked if book.path]
        return cls.checked(stacked, own, settings) if own else cls(Rules(stacked, settings))

    @classmethod
    def checked(
        cls,
        books: Sequence[Book],
        suspect: Sequence[Book],
        settings: Mapping[str, object] = {},
        faults: Faults | None = None,
    ) -> "Game":
        """Compiles all that the `suspect` books hold. Faults are raised, unless `faults` is given to gather them."""
        from tenfoot.rulebook.combat import Combat

        found = faults or Faults()
        game = cls(Rules(books, settings, found))
        monsters = [game.bestiary.compile(name, found) for book in suspect for name in book.contents.monster]
        if any(book.contents.fight for book in books):
            conditions = [name for book in suspect for name in book.contents.condition]
            _check_replacements(game.rules, found)
            Combat(game.bestiary, found).check(monsters, conditions, found)
        if faults is None:
            found.stop_if_any()
        return game

    @cached_property
    def bestiary(self) -> "Bestiary":
        from tenfoot.rulebook.bestiary import Bestiary

        return Bestiary(self.rules, self.imported)

    @cached_property
    def combat(self) -> "Combat":
        from tenfoot.rulebook.combat import Combat

        faults = Faults()
        combat = Combat(self.bestiary, faults)
        faults.stop_if_any()
        return combat

    def opponent(self, typed: str) -> Profile:
        """A monster as the other party to a single check."""
        from tenfoot.rulebook.groups import Group

        return Group.read(typed, self.bestiary).profile()

    def with_settings(self, settings: Mapping[str, object]) -> "Game":
        return Game(self.rules.with_settings(settings), self.imported) if settings else self


def _check_replacements(rules: Rules, faults: Faults) -> None:
    """A check can take the place of one that fights use by no more than sharing its name. The fault is then its own."""
    fights = [(book, book.contents.fight) for book in rules.books if book.contents.fight]
    steps = {name: (book, step) for book, fight in fights for name, step in fight if isinstance(step, Step)}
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
