"""What rulebooks hold, in plain words: for the printed sheet, a shared rule's page and `tenfoot rules show`."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tenfoot.export.document import Block, Document, Lines, Section, Slot, Table, paragraph, section
from tenfoot.export.printed.page import compact
from tenfoot.export.printed.secrets import is_for_the_referee, secret_tables
from tenfoot.export.results.rulebooks import (
    fields_table,
    heading_document,
    rulings_in,
    rulings_section,
    settings_in,
    settings_section,
)
from tenfoot.formula.grids import Grid
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.source.books import Book
from tenfoot.text.checks import BARRED, PlainCheck, in_common, in_plain_words
from tenfoot.text.lines import LabelledLine
from tenfoot.text.rules import RulesInWords
from tenfoot.words import capital, find, key, listed, spoken

if TYPE_CHECKING:
    from tenfoot.export.printed.chances import PrintedChances


@dataclass
class BookContents:
    """The sections for some of a game's `books`. Without `secrets`, they are for the players.

    Only what has the `search` in its name is shown. A book in `picks` is brief, and keeps to those keys.
    With `chances`, each check has its odds. After a check's rule comes a slot, named by the check's address.
    """

    game: Game
    books: Sequence[Book]
    secrets: bool = True
    search: str = ""
    picks: Mapping[str, Collection[str]] = field(default_factory=dict)
    chances: "PrintedChances | None" = None

    def for_play(self) -> list[Section]:
        """What is looked up at the table."""
        return _filled([*self._rules(), self._settings(reasons=False), self._rulings(reasons=False)])

    def in_full(self, *, monsters_described: int = 0, source: bool = True) -> list[Section]:
        """That, and all else that the books hold, with their author's reasons. It is for the referee alone.

        With `source`, the sections that cannot be put into words are shown as they are written.
        """
        as_written = self._as_written() if source else ()
        held = [*self._rules(), *self._fields(), *as_written, *self._monsters(monsters_described)]
        return _filled([*held, *self._tactics(), self._settings(reasons=True), self._rulings(reasons=True)])

    @cached_property
    def checks(self) -> list[PlainCheck]:
        """Those whose rule is shown."""
        return [in_plain_words(each, self.game.rules) for each in self._every_check if not self._is_withheld(each)]

    @cached_property
    def _every_check(self) -> list[Check]:
        checks_of = self.game.rules.checks_of
        return [check for book in self.books for check in checks_of(book) if self._is_picked(book, check.name)]

    @cached_property
    def _explained(self) -> list[PlainCheck]:
        return [each for each in self.checks if each.check.book.name not in self.picks]

    @cached_property
    def _hidden_tables(self) -> set[str]:
        return set() if self.secrets else secret_tables(self.game)

    def _is_withheld(self, check: Check) -> bool:
        return not self.secrets and is_for_the_referee(check, self._hidden_tables)

    def _is_wanted(self, name: str) -> bool:
        return key(self.search) in key(name)

    def _is_picked(self, book: Book, name: str) -> bool:
        return self._is_wanted(name) and (book.name not in self.picks or key(name) in self.picks[book.name])

    def _names(self, held_by: Callable[[Book], Collection[str]]) -> list[str]:
        return list(dict.fromkeys(name for book in self.books for name in held_by(book) if self._is_wanted(name)))

    def _rules(self) -> Iterator[Section]:
        for plain in self.checks:
            if plain.check.book.name in self.picks:
                yield section(_title(plain), paragraph(plain.check.about), self._odds(plain))
        for family in _families(self._explained):
            yield from self._family(family)
        for check in filter(self._is_withheld, self._every_check):
            yield section(f"{check.title} (secret)", paragraph("The referee has this rule."))
        yield from self._tables()
        whole = [book for book in self.books if book.name not in self.picks]
        for title, lines in RulesInWords(self.game, secrets=self.secrets).parts(whole).items():
            yield section(title, Lines("points", [each for each in lines if self._is_wanted(each.lead)]))

    def _odds(self, plain: PlainCheck) -> Table | None:
        return self.chances.table(plain) if self.chances else None

    def _family(self, family: list[PlainCheck]) -> Iterator[Section]:
        shared = in_common(family)
        if len(family) == 1 or len(shared.outcomes) < 2 or not all(each.follows(shared) for each in family):
            for plain in family:
                rule = [paragraph(plain.check.about), *_rule(plain), Slot(plain.check.address)]
                yield section(_title(plain), *rule, self._odds(plain))
            return
        names, have_more = listed(e.check.title for e in family), any(e.without(shared).outcomes for e in family)
        first = "A check's own outcomes come before these." if have_more else ""
        title = f"{family[0].check.book.title}: the common rule"
        yield section(title, paragraph(f"For {names}. {first}"), *_rule(shared))
        for plain in family:
            own = plain.without(shared)
            opening = paragraph(plain.check.about, *own.steps, *own.notes)
            yield section(_title(plain), opening, _outcomes(own), Slot(plain.check.address), minor=True)
        for title, table in self.chances.tables(family) if self.chances else ():
            yield section(title, table)

    def _tables(self) -> Iterator[Section]:
        """The books' own, and any others that their checks read."""
        tables = self.game.rules.tables
        wanted = {key(name) for book in self.books for name in book.contents.table if self._is_picked(book, name)}
        wanted |= {key(name) for plain in self._explained for name in plain.tables}
        for name in tables:
            if key(name) in wanted and name not in self._hidden_tables:
                grid, about = tables[name].grid, tables[name].about
                headings = [capital(each) if each[:2].isalpha() else each for each in grid.headings]
                yield section(f"{capital(spoken(name))} table", compact(Table(headings, grid.rows, about)))

    def _fields(self) -> Iterator[Section]:
        rules = self.game.rules
        fields = self._names(lambda book: book.contents.sheet.ask if book.contents.sheet else ())
        yield section("On a character's sheet", fields_table(map(rules.sheets.field, fields)))
        counts = self._names(lambda book: book.contents.party.ask if book.contents.party else ())
        yield section("The party's counts", fields_table(find("count", each, rules.party.fields) for each in counts))

    def _as_written(self) -> Iterator[Section]:
        for name in filter(self._is_wanted, ("casting", "shop", "encounter")):
            for written in filter(None, (getattr(book.contents, name) for book in self.books)):
                keys = written.model_dump(by_alias=True, exclude_unset=True, exclude_none=True)
                yield section(capital(name), *_keys_as_written(keys))

    def _monsters(self, described: int) -> Iterator[Section]:
        names = self._names(lambda book: book.contents.monster)
        names = [name for name in names if name in self.game.bestiary.places]
        if described:
            from tenfoot.export.results.monsters import monster_section
            from tenfoot.text.monsters import describe

            yield from (monster_section(describe(self.game.bestiary, e), self.game.rules) for e in names[:described])
        yield section("More monsters" if described else "Monsters", paragraph(", ".join(names[described:])))

    def _tactics(self) -> Iterator[Section]:
        for book in self.books:
            for name in filter(self._is_wanted, book.contents.tactics):
                yield section(f"Tactics: {name}", paragraph(book.contents.tactics[name].about or "No description."))

    def _settings(self, *, reasons: bool) -> Section:
        """The books' own, and any others that their checks read. For play, also any that the referee has changed."""
        rules = self.game.rules
        own = filter(self._is_wanted, settings_in(rules, self.books))
        read = (name for plain in self._explained for name in rules.settings_of(plain.check))
        bearing = {*own, *read, *(() if reasons else rules.chosen)}
        settings = [each for name, each in rules.settings.items() if name in bearing]
        return settings_section([e for e in settings if self.secrets or not e.field.ask.secret], reasons=reasons)

    def _rulings(self, *, reasons: bool) -> Section:
        return rulings_section(rulings_in(self.game.rules, self.books, self._is_picked), reasons=reasons)


def rulebook_document(game: Game, book: Book) -> Document:
    """Its parts' contents are left out, so that a large book fits on a screen."""
    return [*heading_document(game.rules, book), *as_entries(BookContents(game, [book]).in_full())]


def as_entries(sections: Sequence[Section]) -> Document:
    return [replace(each, minor=True) for each in sections]


def _filled(sections: Sequence[Section]) -> list[Section]:
    return [each for each in sections if each.blocks]


def _families(checks: Sequence[PlainCheck]) -> list[list[PlainCheck]]:
    """Checks that end in the very same row are variations on one rule."""
    families: dict[object, list[PlainCheck]] = {}
    for plain in checks:
        families.setdefault(plain.check.outcomes[-1].place, []).append(plain)
    return list(families.values())


def _title(plain: PlainCheck) -> str:
    return plain.check.title + (" (secret)" if plain.check.secret else "")


def _rule(plain: PlainCheck) -> list[Block]:
    """How a check is rolled, and what comes of it."""
    return [paragraph(*plain.steps), _outcomes(plain), paragraph(*plain.notes)]


def _outcomes(plain: PlainCheck) -> Lines:
    """Bars come first and in no order that matters, so they share a row."""
    bars = [line for line in plain.outcomes if line.lead == BARRED]
    together = [LabelledLine(BARRED, " • ".join(line.text for line in bars))] if bars else []
    return Lines("outcomes", together + [line for line in plain.outcomes if line not in bars])


def _keys_as_written(keys: Mapping[str, object]) -> Iterator[Block]:
    """Each key as a line of TOML, and then each table of rows as a table."""
    from tomlkit import dumps

    grids = {name: Grid.read(text) for name, text in keys.items() if isinstance(text, str) and _is_a_table(text)}
    others = _on_one_line({name: each for name, each in keys.items() if name not in grids})
    yield from map(paragraph, dumps(others).splitlines())
    yield from (Table(grid.headings, grid.rows, caption=name) for name, grid in grids.items())


def _is_a_table(text: str) -> bool:
    return sum("|" in line for line in text.splitlines()) > 1


def _on_one_line(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _on_one_line(each) for name, each in value.items()}
    return " ".join(value.split()) if isinstance(value, str) else value
