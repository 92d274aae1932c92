"""The rules in use: stacked books and their settings, compiled."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from tenfoot.dice.tree import Name
from tenfoot.formula.definitions import formula, overlay
from tenfoot.formula.faults import Faults, Place, Written
from tenfoot.formula.footprint import Footprint
from tenfoot.formula.formula import Allowance, Formula, Language
from tenfoot.formula.functions import FUNCTIONS
from tenfoot.formula.lookup_tables import Table
from tenfoot.formula.terms import meanings
from tenfoot.formula.values import NO_DICE, RECORD, TEXT, YES_NO, YES_NO_WORDS, Kind, Value, scope_of
from tenfoot.frozen import frozen
from tenfoot.rulebook.characters.named_characters import naming_terms
from tenfoot.rulebook.characters.party_counts import UNTOLD, PartyCounts
from tenfoot.rulebook.characters.sheets import Sheets
from tenfoot.rulebook.checks.catalogue import CheckCatalogue
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.inheritance import MergedCheck
from tenfoot.rulebook.effects.durations import Calendar
from tenfoot.rulebook.effects.verbs import Vocabulary
from tenfoot.rulebook.fields import Field, declare, read_values
from tenfoot.rulebook.fights.encounters import EncounterRolls
from tenfoot.rulebook.monsters.printed import Conversion
from tenfoot.rulebook.named_sections import Entry, Named, inheriting, replacing
from tenfoot.rulebook.profiles import creature_kind
from tenfoot.rulebook.source import schema
from tenfoot.rulebook.source.books import Book, open_stack, shelf
from tenfoot.rulebook.source.schema import Ask
from tenfoot.rulebook.table_sections import HeadingSearch, tables_in
from tenfoot.words import find, key, match


@frozen
class Setting:
    field: Field
    value: Value
    book: Book


class Rules:
    """A stack of books compiled together with the chosen settings. Later books override earlier ones.

    Faults are added to `faults` if it is given, and otherwise raised. `sound` says that the books are known to have
    none, so checks, tables, conditions, items and spells are read only on first use.
    """

    def __init__(
        self,
        books: Sequence[Book],
        chosen: Mapping[str, object] = {},
        faults: Faults | None = None,
        *,
        sound: bool = False,
    ) -> None:
        self.books = books = list(books)
        self._switched_off = {key(name) for book in books for name in book.contents.switches_off}
        found = faults or Faults()
        found.found += [flaw for book in books for flaw in book.flaws]
        found.excused.update(*(book.flawed for book in books))
        self.tables = tables_in(books, found, sound=sound)
        language = Language(found, self.tables, FUNCTIONS, tables_headed=HeadingSearch(books, self.tables))
        fields, homes = _settings(books, language)
        if faults is None and not all(match(name, fields) for name in chosen):
            # The setting may be missing only because it has a fault.
            found.stop_if_any()
        self.chosen = read_values("setting", chosen, fields)
        self.settings = {
            name: Setting(field, self.chosen.get(name, field.default), homes[name])
            for name, field in fields.items()
            if field.default is not None
        }
        hidden = (_reading_setting(name) for name, each in self.settings.items() if each.field.ask.secret)
        self.language = language.with_names(_constants(self.settings)).hiding(hidden)
        self.sheets = Sheets(books, self.language, sound=sound)
        self.language = replace(self.language, lexicon=self.sheets.wardrobe.lexicon)
        self.conversion = Conversion(books, self.language, self.sheets.kinds, sound=sound)
        self.creature = creature_kind(self.sheets.kinds, self.conversion.kinds)
        self.party, self.calendar = PartyCounts(books, self.language, self.sheets.things), _calendar(books)
        secret_counts = [name for name, each in self.party.fields.items() if each.ask.secret]
        secret_counts += [name for name in UNTOLD if name not in self.party.fields]
        self.language = self.language.hiding(
            Footprint(names=frozenset(["party"]), members=frozenset([name])) for name in secret_counts
        )
        self.language = self.language.with_functions(meanings(naming_terms(self.creature)))
        self.encounter = EncounterRolls(
            books, self.language, self.creature, Kind(RECORD.name, members=self.party.kinds), sound=sound
        )
        self.conditions: Named[schema.Condition] = inheriting(books, "condition", found, sound=sound)
        self.items: Named[schema.Item] = inheriting(books, "item", found, sound=sound)
        self.traits: Named[schema.Trait] = inheriting(books, "trait", found, sound=sound)
        self.spells: Named[schema.Spell] = inheriting(books, "spell", found, sound=sound)
        self.steps = _steps(books)
        self.checks = CheckCatalogue(books, self._check, lambda: self.words, found)
        self.words = self._vocabulary()
        if not sound:
            self.checks.compile_all()
            self._try_rulings()
        self._being_proofread = bool(found.found)
        if faults is None:
            found.stop_if_any()

    def _try_rulings(self) -> None:
        for book in self.books:
            self.rulings_of(book)

    def _vocabulary(self) -> Vocabulary:
        against = match(self.steps["save"].against or "", self.tables) if "save" in self.steps else None
        return Vocabulary(
            conditions=Kind(TEXT.name, (*self.conditions, *self.spells), noun="condition"),
            condition_sections=self.conditions,
            saves=self.tables[against].key_kind if against else TEXT,
            monsters=replacing(self.books, "monster"),
            checks=self.checks,
            tables=self.tables,
            sheet=self.sheets.fields,
            gear=self.sheets.roles.gear,
            party=self.party.fields,
            calendar=self.calendar,
        )

    def _check(self, entry: Entry, merged: MergedCheck) -> Check:
        return Check(entry, merged, self.language, self.creature, self.party)

    @classmethod
    def load(cls, books: str | Iterable[str], settings: Mapping[str, object] = {}) -> "Rules":
        stacked = open_stack(books)
        return cls(stacked, settings, sound=not any(book.path for book in stacked))

    def with_settings(self, settings: Mapping[str, object]) -> "Rules":
        if not settings:
            return self
        chosen = {name: value for name, value in self.chosen.items() if not match(name, settings)} | dict(settings)
        if self._being_proofread:
            return Rules(self.books, chosen, Faults())
        # Formulas compile alike whatever a setting's value is. Only a ruling's test is also run, and so could fail.
        rules = Rules(self.books, chosen, sound=True)
        rules._try_rulings()
        rules.language.faults.stop_if_any()
        return rules

    def language_for(self, faults: Faults) -> Language:
        return replace(self.language, faults=faults, allowance=Allowance())

    @property
    def reading(self) -> dict[str, list[str]]:
        """Each list of words under [reading], from all the books."""
        sections = [book.contents.reading for book in self.books if book.contents.reading]
        return {
            part: [word for each in sections for word in getattr(each, part)] for part in schema.Reading.model_fields
        }

    def check(self, name: str) -> Check:
        return find("check", name, self.checks)

    def table(self, name: str) -> Table:
        return find("table", name, self.tables)

    @property
    def own_books(self) -> list[Book]:
        """The books that were chosen: not those always on hand, nor the base unless it is all there is."""
        chosen = [book for book in self.books if book.path or book.name not in shelf()["on_hand"]]
        return [book for book in chosen if book.path or book.name != shelf()["base"]] or chosen

    @property
    def named_books(self) -> list[Book]:
        """The chosen books, without those that are a part of another book."""
        return [book for book in self.own_books if not any(map(book.is_part_of, self.books))]

    def written_under(self, heading: str) -> dict[str, Written]:
        """The formulas and tables of a section that each book adds to. Later ones win."""
        written: dict[str, Written] = {}
        for book in self.books:
            if section := getattr(book.contents, heading):
                texts = {name: text for name, text in section.written().items() if isinstance(text, str)}
                written = overlay(written, texts, book.place / heading)
        return written

    def is_switched_off(self, name: str) -> bool:
        """Whether a book replaces the rows of rules, or the ruling, that have this name."""
        return key(name) in self._switched_off

    def rulings_of(self, book: Book) -> dict[str, schema.Ruling]:
        """Those of its rulings that are in force."""
        holding = {name: each for name, each in book.contents.ruling.items() if self._holds(each, book, name)}
        return {name: ruling for name, ruling in holding.items() if not self.is_switched_off(name)}

    def _holds(self, ruling: schema.Ruling, book: Book, name: str) -> bool:
        if not ruling.if_:
            return True
        written, faults = Written(ruling.if_, book.place / "ruling" / name / "if"), self.language.faults
        with faults.at(written.place):
            met, test = faults.met, formula(written, self.language, YES_NO, dice=False)
            return faults.met > met or bool(test.run(scope_of({}, NO_DICE)))
        return True

    def checks_of(self, book: Book) -> list[Check]:
        """The checks that a book defines, in its order, without any that a later book replaces."""
        own = (self.checks.get(name) for name in book.contents.check)
        return [check for check in own if check and check.book is book]

    def sound_checks_of(self, book: Book) -> list[Check]:
        """The book's checks that compiled without a fault, and so can be run."""
        return [check for check in self.checks_of(book) if check.name not in self.checks.faulty]

    def settings_of(self, check: Check) -> dict[str, Setting]:
        """The settings that bear on a check."""
        return {name: setting for name, setting in self.settings.items() if name in check.footprint.settings}


def _reading_setting(name: str) -> Footprint:
    return Footprint(settings=frozenset([name]))


def _constants(settings: Mapping[str, Setting]) -> dict[str, Formula]:
    words = YES_NO_WORDS | {"otherwise": True}
    return {word: Formula.constant(Name(word), YES_NO, value) for word, value in words.items()} | {
        name: replace(Formula.constant(Name(name), each.field.kind, each.value), footprint=_reading_setting(name))
        for name, each in settings.items()
    }


def _calendar(books: Iterable[Book]) -> Calendar:
    clock = schema.Clock.model_construct()
    for book in books:
        clock = clock.model_copy(update=book.contents.clock.written()) if book.contents.clock else clock
    return Calendar(clock.rounds_in_a_turn, clock.turns_in_a_day, clock.fight_ends_turn)


def _steps(books: Iterable[Book]) -> dict[str, schema.Step]:
    """The fight steps, merged across books.

    A later book inherits a step's keys except `rolled_by`, `given` and `for_all`, which are specific to the check.
    """
    steps: dict[str, schema.Step] = {}
    for name, step in (part for book in books for part in book.contents.fight or ()):
        if isinstance(step, schema.Step):
            afresh = step.written() | {"rolled_by": step.rolled_by, "given": step.given, "for_all": step.for_all}
            steps[name] = steps[name].model_copy(update=afresh) if name in steps else step
    return steps


def _settings(books: Iterable[Book], language: Language) -> tuple[dict[str, Field], dict[str, Book]]:
    asks: dict[str, tuple[Ask, Place]] = {}
    homes: dict[str, Book] = {}
    for book in books:
        for written, ask in book.contents.setting.items():
            name = match(written, asks) or written
            if name in asks and ask.model_fields_set <= {"default", "about", "why"}:
                ask = asks[name][0].model_copy(update=ask.written())
            asks[name], homes[name] = (ask, book.place / "setting" / written), book
    fields = declare(asks, language)
    for name, field in fields.items():
        if field.default is None:
            language.faults.add(asks[name][1], "A setting needs a default.")
            language.faults.excuse(name)
    return fields, homes
