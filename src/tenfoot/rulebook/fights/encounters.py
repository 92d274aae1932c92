"""What is rolled when monsters are met, by the rulebooks' [encounter] sections."""

from collections.abc import Iterable

from tenfoot.formula.definitions import define, formula, overlay, when_wanted
from tenfoot.formula.faults import Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import YES_NO, Kind
from tenfoot.rulebook.source.books import Book
from tenfoot.rulebook.source.deferred import Deferred


class EncounterRolls:
    """The compiled [encounter] rolls, in which `foe` is the first kind of monster met, and `party` has its counts.

    `ambush` is a yes-or-no formula over their results, which says whether a fight opens with an ambush.
    """

    def __init__(
        self, books: Iterable[Book], language: Language, creature: Kind, party: Kind, *, sound: bool = False
    ) -> None:
        rolls: dict[str, Written] = {}
        ambush = None
        for book in books:
            if section := book.contents.encounter:
                rolls = overlay(rolls, section.rolls, book.place / "encounter" / "rolls")
                ambush = Written(section.ambush, book.place / "encounter" / "ambush") if section.ambush else ambush
        meeting = language.knowing({"foe": creature, **language.unused({"party": party}, *rolls)})
        rolled = when_wanted(lambda language: define(rolls, language)[0], meeting, sound=sound)
        self.rolls = Deferred.by_name(rolls, lambda name: rolled()[name])
        self.kinds = Deferred.by_name(rolls, lambda name: rolled()[name].kind)

        def read_ambush(language: Language) -> Formula | None:
            return formula(ambush, language.knowing(self.kinds), YES_NO, dice=False) if ambush else None

        self._ambush = when_wanted(read_ambush, language, sound=sound)

    @property
    def ambush(self) -> Formula | None:
        return self._ambush()
