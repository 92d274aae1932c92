"""What the compiler of a section works with."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from tenfoot.formula.definitions import formula, overlay
from tenfoot.formula.faults import Faults, Written
from tenfoot.formula.formula import Language
from tenfoot.formula.values import Kind
from tenfoot.frozen import frozen
from tenfoot.rulebook.effects.rule_rows import rule_language
from tenfoot.rulebook.rules import Rules

if TYPE_CHECKING:
    from tenfoot.rulebook.monsters.bestiary import Bestiary


@frozen
class CompileContext:
    """The rules and helpers for compiling a section.

    `imported` names the campaign's own monsters. Whatever is wrong is added to `faults`.
    """

    rules: Rules
    imported: Iterable[str]
    bestiary: Callable[[], "Bestiary"]
    faults: Faults

    def language(self) -> Language:
        """The language for a plain formula, which can use the tables and the settings."""
        return self.rules.language_for(self.faults)

    def rule_language(self, counts: Mapping[str, Kind] = {}) -> Language:
        """The language for a rules table, which can also use the creatures, the verbs and its owner's `counts`."""
        words = replace(self.rules.words, imported_monsters=self.imported) if self.imported else self.rules.words
        return rule_language(self.rules, self.language(), words, counts)

    def party_language(self) -> Language:
        """The rule language plus the formulas named under [party.let], which are evaluated afresh at each use."""
        lets: dict[str, Written] = {}
        for book in self.rules.books:
            if book.contents.party:
                lets = overlay(lets, book.contents.party.let, book.place / "party" / "let")
        language = self.rule_language()
        for name, written in lets.items():
            language = language.with_names({name: formula(written, language, dice=False)})
        return language
