"""The registry of a game's sections: for each, how it is compiled, and which rules it then holds.

Playing compiles one when it is first wanted. Checking a book, and listing the choices that it offers, go through
them all. Those that most commands never need are imported only when they are compiled.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from tenfoot.errors import TenfootError
from tenfoot.formula.faults import Written
from tenfoot.formula.footprint import Footprint
from tenfoot.frozen import frozen_unique
from tenfoot.random_tables.table import RandomTable, is_rolled
from tenfoot.rulebook.characters.casting import Casting
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.compile_context import CompileContext
from tenfoot.rulebook.effects.conditions import Condition
from tenfoot.rulebook.effects.remarks import Remarks
from tenfoot.rulebook.effects.rule_rows import NO_SOURCE, Rule, Triggers, together
from tenfoot.rulebook.effects.trigger_names import OF_CONDITIONS, OF_MONSTERS
from tenfoot.rulebook.rules_by_owner import RULE_HEADINGS, owned_rules, rules_in_book, table_row_rule
from tenfoot.rulebook.source.books import Book
from tenfoot.rulebook.things.items_and_spells import Aim, Use
from tenfoot.rulebook.things.shop import Shop
from tenfoot.words import match

if TYPE_CHECKING:
    from tenfoot.rulebook.animals import Animals
    from tenfoot.rulebook.characters.layout import SheetLayout
    from tenfoot.rulebook.exploring import Exploring
    from tenfoot.rulebook.fights.combat import Combat
    from tenfoot.rulebook.fights.tactics import Tactics
    from tenfoot.rulebook.monsters.monster import Monster
    from tenfoot.rulebook.travel import Travel

Which = TypeVar("Which", bound=Hashable)
Compiled = TypeVar("Compiled")


@frozen_unique
class SectionCompiler(Generic[Which, Compiled]):
    """How to compile what books write under one `heading`.

    For named sections, as [monster.NAME], `named` gives the entries to compile for a name, or none if it is not in use.
    Otherwise all books merge into one entry, and `compile` is given None. `footprints` gives the footprints of a
    compiled entry's rules.
    """

    heading: str
    compile: Callable[[CompileContext, Which], Compiled]
    named: Callable[[CompileContext, str], Iterable[Which]] | None = None
    footprints: Callable[[Compiled], Iterable[Footprint]] | None = None


class CheckWithAim(NamedTuple):
    check: Check
    aim: Aim | None


class TableRow(NamedTuple):
    """The cells under do and who, in one row of a random table."""

    table: str
    do: str
    who: str


def _in_play(heading: str) -> Callable[[CompileContext, str], list[str]]:
    """Makes a `named` function that finds the current spelling of a name, as a later book may change it."""

    def named(context: CompileContext, name: str) -> list[str]:
        found = match(name, getattr(context.rules, heading))
        return [found] if found else []

    return named


def _footprints(triggers: Triggers) -> Iterable[Footprint]:
    return (rule.footprint for rules in triggers.values() for rule in rules)


def _check(context: CompileContext, name: str) -> CheckWithAim:
    check, creature = context.rules.checks[name], context.rules.creature
    aim = Aim.read(check.aimed, "foe", check.place, creature, context.language()) if check.aimed else None
    return CheckWithAim(check, aim)


def _condition(context: CompileContext, name: str) -> Condition:
    section, place = context.rules.conditions[name]
    condition = Condition.read(name, section, place, context.rules, context.language())
    counts = {count: each.kind for count, each in condition.keeps.items()}
    absent = {} if condition.tied_to_source else NO_SOURCE
    triggers = owned_rules(context, name, section.rules, place, counts=counts, absent=absent, allowed=OF_CONDITIONS)
    return replace(condition, triggers=triggers)


def _item(context: CompileContext, name: str) -> Use:
    return Use.read(name, *context.rules.items[name], context.rules, context.rule_language())


def _spell(context: CompileContext, name: str) -> Use:
    return Use.read(name, *context.rules.spells[name], context.rules, context.rule_language())


def _monster_named(context: CompileContext, name: str) -> list["Monster"]:
    return [context.bestiary().compile(name, context.faults)]


def _monster_rules(context: CompileContext, monster: "Monster") -> Triggers:
    text = monster.section.rules
    own = owned_rules(context, monster.name, text, monster.place, counts=monster.kinds, allowed=OF_MONSTERS)
    return together(own, *(each.triggers for each in monster.traits))


def _trait(context: CompileContext, name: str) -> Triggers:
    from tenfoot.rulebook.monsters.trait_words import TraitWords
    from tenfoot.rulebook.monsters.traits import Trait, sample_rules

    trait = Trait.named(name, context.rules, context.language())
    TraitWords(trait)
    _ = trait.says
    return sample_rules(trait, context.rules, context.language())


def _reading(context: CompileContext, _: None) -> None:
    from tenfoot.rulebook.monsters.phrase_patterns import pattern

    for phrases in context.rules.reading.values():
        pattern(tuple(phrases))


def _rows_that_act(context: CompileContext, name: str) -> list[TableRow]:
    """The rows of a random table that have a `do`. Empty for a faulty table, which proofreading reports."""
    table = context.rules.tables.get(match(name, context.rules.tables) or "")
    try:
        ways = RandomTable.of(name, "", table.grid).ways if table and is_rolled(table.grid) else []
    except TenfootError:
        return []
    return [TableRow(name, row.do, row.who) for way in ways for row in way.rows if row.do]


def _rules_under(heading: str, context: CompileContext, _: None) -> Triggers:
    return together(*(rules_in_book(context, book, heading) for book in context.rules.books))


def _combat(context: CompileContext, _: None) -> "Combat":
    from tenfoot.rulebook.fights.combat import Combat

    return Combat(context.rules, context.language())


def _tactics(context: CompileContext, name: str | None) -> "Tactics":
    from tenfoot.rulebook.fights.tactics import Tactics

    return Tactics.read(name, context.rules, context.party_language())


def _casting(context: CompileContext, _: None) -> Casting:
    return Casting(context.rules, context.language(), context.rule_language())


def _sheet_layout(context: CompileContext, _: None) -> "SheetLayout":
    from tenfoot.rulebook.characters.layout import SheetLayout

    return SheetLayout(context.rules.books, context.rules.sheets, context.faults)


def _shop(context: CompileContext, _: None) -> Shop:
    return Shop(context.rules, context.language())


def _exploring(context: CompileContext, _: None) -> "Exploring":
    from tenfoot.rulebook.exploring import Exploring

    return Exploring.read(context.rules, context.faults)


def _travel(context: CompileContext, _: None) -> "Travel":
    from tenfoot.rulebook.travel import Travel

    return Travel.read(context)


def _animals(context: CompileContext, _: None) -> "Animals":
    from tenfoot.rulebook.animals import Animals

    return Animals.read(context)


def _status(context: CompileContext, _: None) -> Remarks:
    parties = [(book.contents.party, book.place / "party" / "status") for book in context.rules.books]
    tables = (Written(party.status or "", place) for party, place in parties if party)
    return Remarks.read(context.party_language(), *tables, checks=context.rules.checks)


CHECK = SectionCompiler("check", _check, _in_play("checks"), lambda aimed: [aimed.check.footprint])
CONDITION = SectionCompiler(
    "condition", _condition, _in_play("conditions"), lambda condition: _footprints(condition.triggers)
)
ITEM = SectionCompiler("item", _item, _in_play("items"), lambda use: [use.footprint])
SPELL = SectionCompiler("spell", _spell, _in_play("spells"), lambda use: [use.footprint])
MONSTER = SectionCompiler("monster", _monster_rules, _monster_named, _footprints)
TRAIT = SectionCompiler("trait", _trait, _in_play("traits"), _footprints)
TABLE_ROW: SectionCompiler[TableRow, Rule] = SectionCompiler(
    "table", lambda context, row: table_row_rule(context, *row), _rows_that_act, lambda rule: [rule.footprint]
)
TACTICS: SectionCompiler[str | None, "Tactics"] = SectionCompiler("tactics", _tactics, lambda context, name: [name])
USUAL_TACTICS = SectionCompiler("fight", _tactics)
COMBAT = SectionCompiler("fight", _combat)
FIGHT_RULES, SHEET_RULES, CLOCK_RULES, PARTY_RULES = (
    SectionCompiler(heading, partial(_rules_under, heading), footprints=_footprints) for heading in RULE_HEADINGS
)
# A part of one of those four, and so not listed among the `SECTIONS`.
RULES_IN_BOOK: SectionCompiler[tuple[Book, str], Triggers] = SectionCompiler(
    "rules", lambda context, which: rules_in_book(context, *which)
)
STATUS = SectionCompiler("party", _status)
CASTING = SectionCompiler("casting", _casting)
SHEET_LAYOUT = SectionCompiler("sheet", _sheet_layout)
SHOP = SectionCompiler("shop", _shop)
EXPLORING = SectionCompiler("exploring", _exploring)
TRAVEL = SectionCompiler("travel", _travel, footprints=lambda travel: (rule.footprint for rule in travel.rules))
ANIMALS = SectionCompiler("animals", _animals)
READING = SectionCompiler("reading", _reading)

# In the order in which their faults are listed.
SECTIONS: tuple[SectionCompiler[Any, Any], ...] = (
    COMBAT, MONSTER, FIGHT_RULES, SHEET_RULES, CLOCK_RULES, PARTY_RULES, CASTING, STATUS, CHECK, ITEM, SPELL, CONDITION,
    TACTICS, USUAL_TACTICS, SHOP, TRAIT, READING, TABLE_ROW, SHEET_LAYOUT, EXPLORING, TRAVEL, ANIMALS,
)  # fmt: skip
