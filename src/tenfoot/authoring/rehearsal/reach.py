"""Which parts of play a book could change, so that a rehearsal need not play the rest."""

from collections.abc import Sequence

from tenfoot.authoring.rehearsal.book_rows import BookRow
from tenfoot.rulebook.effects.trigger_names import AWARD
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules_by_owner import RULE_HEADINGS
from tenfoot.rulebook.source.books import Book

# Nothing that happens in a sample fight, or in the turn after it, sets these off.
_PEACEFUL_TRIGGERS = {"day ends", "I rest a day", "I rest a turn", "I am rolled up", "I gain a level", AWARD}
# The keys that add nothing to play, apart from any rows.
_INERT_KEYS = {"format", "name", "about", "source", "builds_on", "needs_base_game", "prints", "ruling", "switches_off"}
_INERT_UNDER_A_HEADING = {"rules", "level_hp"}


def bears_on_play(game: Game, books: Sequence[Book], rows: Sequence[BookRow]) -> bool:
    """Whether the books can make any difference to a fight, or as time passes."""
    in_fights = [game.rules.check(step.check) for step in game.rules.steps.values()]
    return any(row.rule or row.check in in_fights for row in rows) or any(map(_reshapes_play, books))


def is_peaceful(books: Sequence[Book], rows: Sequence[BookRow]) -> bool:
    """Whether the books only add rows, and each of those waits for something that no fight brings."""
    return all(map(_only_adds_rows, books)) and all(map(_waits_for_peace, rows))


def _reshapes_play(book: Book) -> bool:
    """Whether it can change a fight or a day by other means than a row of its own."""
    contents = book.contents
    sections = (contents.fight, contents.sheet, contents.stat_block, contents.encounter, contents.monster)
    return any(sections) or bool(contents.table or contents.condition or contents.tactics or contents.setting)


def _only_adds_rows(book: Book) -> bool:
    return all(
        name in _INERT_KEYS or (name in RULE_HEADINGS and section.model_fields_set <= _INERT_UNDER_A_HEADING)
        for name, section in book.contents.written().items()
    )


def _waits_for_peace(row: BookRow) -> bool:
    return row.is_level_hp or (bool(row.triggers) and row.triggers <= _PEACEFUL_TRIGGERS)
