"""A game: a stack of rulebooks, with each of its sections compiled when it is first wanted."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tenfoot.dice import tree
from tenfoot.errors import TenfootError
from tenfoot.formula.faults import Faults, Place, RulebookError
from tenfoot.random_tables.table import RandomTable, is_rolled
from tenfoot.rulebook import sections
from tenfoot.rulebook.characters.casting import Casting
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.compile_context import CompileContext
from tenfoot.rulebook.effects.conditions import Condition
from tenfoot.rulebook.effects.remarks import Remarks
from tenfoot.rulebook.effects.rule_rows import Rule, Triggers, together
from tenfoot.rulebook.profiles import Profile
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.sections import Compiled, SectionCompiler, TableRow, Which
from tenfoot.rulebook.source.books import Book, shelf
from tenfoot.rulebook.source.deferred import Deferred
from tenfoot.rulebook.things.item_names import ANY_SPELL, ItemNames
from tenfoot.rulebook.things.items_and_spells import Aim, Use
from tenfoot.rulebook.things.shop import Shop
from tenfoot.things.thing import Thing
from tenfoot.words import key, match

if TYPE_CHECKING:
    from tenfoot.rulebook.animals import Animals
    from tenfoot.rulebook.characters.layout import SheetLayout
    from tenfoot.rulebook.exploring import Exploring
    from tenfoot.rulebook.fights.combat import Combat
    from tenfoot.rulebook.fights.tactics import Tactics
    from tenfoot.rulebook.monsters.bestiary import Bestiary
    from tenfoot.rulebook.monsters.monster import Monster
    from tenfoot.rulebook.travel import Travel

_OFFERS_A_CHOICE = re.compile(r"chooses\s*\(", re.IGNORECASE)


class Game:
    """The rules in use, with their sections compiled on demand and cached.

    `imported` are the campaign's own monsters, each as the keys of a [monster] section.
    """

    def __init__(self, rules: Rules, imported: Mapping[str, Mapping[str, Any]] = {}) -> None:
        self.rules, self.imported = rules, imported
        self._compiled: dict[tuple[SectionCompiler[Any, Any], Hashable], Any] = {}
        self._conditions: dict[str, Condition] = {}
        self._monster_triggers: dict[Monster, Triggers] = {}
        self._items_that_cast: dict[tuple[str, str], Use] = {}
        self._tables: dict[str, RandomTable] = {}

    def with_settings(self, settings: Mapping[str, object]) -> "Game":
        return Game(self.rules.with_settings(settings), self.imported) if settings else self

    def with_monsters(self, more: Mapping[str, Mapping[str, Any]]) -> "Game":
        """The game with more imported monsters. What is already compiled still holds, as it only ever names one."""
        game = Game(self.rules, {**self.imported, **more})
        game._compiled |= self._compiled
        return game

    def context(self, faults: Faults) -> CompileContext:
        return CompileContext(self.rules, self.imported, lambda: self.bestiary, faults)

    def compiled(self, section: SectionCompiler[Which, Compiled], which: Which) -> Compiled:
        """The compiled form of entry `which` of a section, cached after the first call. Raises any faults."""
        if (section, which) not in self._compiled:
            faults = Faults()
            compiled = section.compile(self.context(faults), which)
            faults.stop_if_any()
            self._compiled[section, which] = compiled
        return self._compiled[section, which]  # type: ignore[no-any-return]

    def examine(self, section: SectionCompiler[Which, Any], which: Which, faults: Faults) -> None:
        """Compiles an entry, and adds whatever is wrong with it to `faults`. If nothing is, it is kept for play."""
        before = faults.met
        compiled = section.compile(self.context(faults), which)
        if faults.met == before:
            self._compiled[section, which] = compiled

    def written(
        self,
        section: SectionCompiler[Any, Any],
        books: Sequence[Book],
        context: CompileContext,
        is_wanted: Callable[[object], object] = lambda written: True,
    ) -> Iterator[tuple[Hashable, Place]]:
        """Yields each entry of a section, as the `which` to compile it with and its place in a book.

        Named entries come only from `books`. A section without names has one entry, merged from all the books.
        """
        heading = section.heading
        if section.named is None:
            places = [book.place / heading for book in self.rules.books if getattr(book.contents, heading)]
            yield from ((None, place) for place in places[-1:])
            return
        for book in books:
            for name, written in getattr(book.contents, heading).items():
                if is_wanted(written):
                    yield from ((which, book.place / heading / name) for which in section.named(context, name))

    @cached_property
    def choices(self) -> list[str]:
        """The names of all choices that a rule can offer a character. Only text containing `chooses(` is compiled."""
        books = [book for book in self.rules.books if _OFFERS_A_CHOICE.search(book.text)]
        context, offered = self.context(Faults()), set[str]()
        for section in sections.SECTIONS if books else ():
            if section.footprints is None:
                continue
            for which, _ in self.written(section, books, context, lambda each: _OFFERS_A_CHOICE.search(str(each))):
                # A section with a fault offers nothing. Its fault is told when it is played.
                with suppress(TenfootError):
                    offered.update(*(each.choices for each in section.footprints(self.compiled(section, which))))
        return list({key(choice): choice for choice in sorted(offered)}.values())

    @cached_property
    def bestiary(self) -> "Bestiary":
        from tenfoot.rulebook.monsters.bestiary import Bestiary

        return Bestiary(self.rules, self.imported)

    def opponent(self, typed: str) -> Profile:
        """A monster as the other party to a single check."""
        from tenfoot.rulebook.monsters.groups import Group

        return Group.read(typed, self.bestiary).profile()

    @cached_property
    def has_fights(self) -> bool:
        return any(book.contents.fight for book in self.rules.books)

    @cached_property
    def combat(self) -> "Combat":
        return self.compiled(sections.COMBAT, None)

    @cached_property
    def casting(self) -> Casting:
        return self.compiled(sections.CASTING, None)

    @property
    def sheet_layout(self) -> "SheetLayout":
        return self.compiled(sections.SHEET_LAYOUT, None)

    @property
    def exploring(self) -> "Exploring":
        return self.compiled(sections.EXPLORING, None)

    @property
    def has_travel(self) -> bool:
        return any(book.contents.travel for book in self.rules.books)

    @property
    def travel(self) -> "Travel":
        return self.compiled(sections.TRAVEL, None)

    @property
    def has_animals(self) -> bool:
        return any(book.contents.animals for book in self.rules.books)

    @property
    def animals(self) -> "Animals":
        return self.compiled(sections.ANIMALS, None)

    @property
    def shop(self) -> Shop:
        return self.compiled(sections.SHOP, None)

    @property
    def status(self) -> Remarks:
        """What the rules have to say of how the party stands."""
        return self.compiled(sections.STATUS, None)

    def tactics(self, name: str | None = None) -> "Tactics":
        """The named set of tactics, or the rules' default set."""
        return self.compiled(sections.TACTICS, name)

    def aim_of(self, check: Check) -> Aim | None:
        return self.compiled(sections.CHECK, check.name).aim if check.aimed else None

    @cached_property
    def item_names(self) -> ItemNames:
        return ItemNames(self.rules)

    def item(self, thing: Thing | str) -> Use | None:
        """The compiled [item] for a thing or its words, or None if the rules give it no use."""
        thing = self.rules.sheets.wardrobe.read(thing) if isinstance(thing, str) else thing
        if (name := self.item_names.name_for(thing)) is None:
            return None
        item, casts = self.compiled(sections.ITEM, name), self.rules.items[name][0].casts or ""
        is_general = key(casts) == ANY_SPELL
        if not (spell := self.item_names.spell_on(thing) if is_general else casts):
            return item
        casting = item.casting(self.spell(spell), f"{name} of {spell}" if is_general else name)
        return self._items_that_cast.setdefault((name, spell), casting)

    def light_of(self, thing: Thing) -> Condition | None:
        """The condition that a thing gives while it is lit.

        For a plain item with no `lit`, that is any condition which its `do` simply gives, and the party watches.
        """
        section = self.item_names.section_for(thing)
        if section and section.lit:
            return self.condition(section.lit)
        is_plain = section and not (section.charges or thing.is_enchanted)
        item = self.item(thing) if is_plain else None
        return next(filter(self.is_watched, map(self.condition, _simply_given_by(item))), None) if item else None

    def is_watched(self, condition: Condition) -> bool:
        """Whether it counts as something that the party keeps an eye on, such as light."""
        return any(match(word, self.rules.party.watches) for word in condition.section.counts_as)

    def spell(self, typed: str) -> Use:
        return self.compiled(sections.SPELL, typed if typed in self.rules.spells else self.casting.named(typed))

    def condition(self, typed: str) -> Condition:
        """The condition of this name. Any name is accepted.

        A spell's or an item's name gives a condition that tracks its duration, and an unknown name a mere reminder.
        """
        name = key(typed)
        if name not in self._conditions:
            self._conditions[name] = self._condition(typed)
        return self._conditions[name]

    def _condition(self, typed: str) -> Condition:
        if (name := match(typed, self.rules.conditions)) is None:
            if spell := match(typed, self.rules.spells):
                return Condition.of_spell(spell, self.rules.spells[spell][0])
            item = match(typed, self.rules.items)
            return Condition.of_item(item) if item and self.rules.items[item][0].lasts else Condition.label(typed)
        try:
            return self.compiled(sections.CONDITION, name)
        except RulebookError:
            # A condition from an always-loaded book may modify a check that these rules lack. Use it as a reminder.
            if not _is_always_on_hand(self.rules.conditions[name][1]):
                raise
            return Condition.label(name)

    @cached_property
    def standing_conditions(self) -> list[Condition]:
        """The conditions with a `while` formula, which hold for as long as it is true."""
        return [self.condition(name) for name, (section, _) in self.rules.conditions.items() if section.while_]

    @cached_property
    def character_triggers(self) -> Triggers:
        """Every character has these from the start, but they are compiled only once something happens to one."""
        return Deferred(lambda: self.compiled_character_triggers, lambda rules: rules)

    @cached_property
    def compiled_character_triggers(self) -> Triggers:
        """The same, and quicker to look in."""
        return together(self.compiled(sections.SHEET_RULES, None), self.compiled(sections.FIGHT_RULES, None))

    @cached_property
    def clock_triggers(self) -> Triggers:
        """The rules under [clock] and [party], which no creature owns."""
        return together(self.compiled(sections.CLOCK_RULES, None), self.compiled(sections.PARTY_RULES, None))

    def monster_triggers(self, monster: "Monster") -> Triggers:
        if monster not in self._monster_triggers:
            own, of_everyone = self.compiled(sections.MONSTER, monster), self.compiled(sections.FIGHT_RULES, None)
            self._monster_triggers[monster] = together(own, of_everyone)
        return self._monster_triggers[monster]

    def triggers_in(self, book: Book, heading: str) -> Triggers:
        """One book's rules under [sheet], [fight], [clock] or [party]."""
        return self.compiled(sections.RULES_IN_BOOK, (book, heading))

    @cached_property
    def random_tables(self) -> list[str]:
        """The names of the tables that can be rolled, without the monster tables of always-loaded books."""
        return [name for name in self._chosen_tables if is_rolled(self.rules.tables[name].grid)]

    @cached_property
    def _chosen_tables(self) -> list[str]:
        books = [book for book in self.rules.books if not _is_always_on_hand(book.place)]
        chosen = {key(name) for book in books for name in book.contents.table}
        return [name for name in self.rules.tables if key(name) in chosen]

    def random_table(self, typed: str) -> RandomTable | None:
        name = match(typed, self._chosen_tables)
        if name is None or not is_rolled(self.rules.tables[name].grid):
            return None
        if name not in self._tables:
            self._tables[name] = RandomTable.of(name, self.rules.tables[name].about, self.rules.tables[name].grid)
        return self._tables[name]

    def row_rule(self, table: str, do: str, who: str) -> Rule:
        """What a row of a random table does."""
        return self.compiled(sections.TABLE_ROW, TableRow(table, do, who))

    def check_rows(self, table: RandomTable) -> None:
        """Raises the first fault in what its rows do."""
        for row in (row for way in table.ways for row in way.rows if row.do):
            try:
                self.row_rule(table.name, row.do, row.who)
            except TenfootError as error:
                raise TenfootError(f"{table.name}, at {row.label}: {error}") from None


def _is_always_on_hand(place: Place) -> bool:
    return place.file.removesuffix(".toml") in shelf()["on_hand"]


def _simply_given_by(item: Use) -> Iterator[str]:
    """The conditions that its `do` always gives, for their usual time."""
    for deed in item.rule.deeds:
        match deed.tree:
            case tree.Call("gain", (tree.Text(condition),)):
                yield condition
