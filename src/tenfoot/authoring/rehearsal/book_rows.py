"""The rows of a rulebook that can do something in play."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tenfoot.authoring.rehearsal.cast import bearers_of_traits
from tenfoot.formula.faults import Place
from tenfoot.formula.footprint import Footprint
from tenfoot.formula.grids import Grid
from tenfoot.frozen import frozen_unique
from tenfoot.rulebook import sections
from tenfoot.rulebook.checks.check import Check, Outcome
from tenfoot.rulebook.effects.rule_rows import Rule, Triggers
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules_by_owner import RULE_HEADINGS
from tenfoot.rulebook.source.books import Book
from tenfoot.words import key, match


@frozen_unique
class BookRow:
    """A row of rules, of a random table or of a check's outcomes, or what an item or a spell does.

    It has a `rule`, or a `check` and an `outcome`, or else is the `while` of a `condition` or `is_level_hp`.
    `names_whom` is whether it has anything under `who`. Only a row of rules has `triggers`.
    """

    place: Place
    label: str
    rule: Rule | None = None
    check: Check | None = None
    outcome: Outcome | None = None
    condition: str = ""
    is_level_hp: bool = False
    names_whom: bool = True
    triggers: frozenset[str] = frozenset()

    @property
    def footprint(self) -> Footprint:
        if self.outcome:
            return Footprint.of_all([self.outcome.footprint, *(each.footprint for each in self.outcome.deeds)])
        return self.rule.footprint if self.rule else Footprint()


def rows_of(game: Game, books: Sequence[Book]) -> list[BookRow]:
    finders = (_rules, _level_hp, _uses, _table_rows, _outcomes)
    return [row for book in books for find in finders for row in find(game, book)]


def _rules(game: Game, book: Book) -> Iterator[BookRow]:
    contents = book.contents
    for heading in RULE_HEADINGS:
        if text := getattr(getattr(contents, heading), "rules", None):
            yield from _in_table(text, book.place / heading, game.triggers_in(book, heading))
    for name, condition in contents.condition.items():
        if condition.while_:
            yield BookRow(
                book.place / "condition" / name / "while", f"{name}, while {condition.while_}", condition=name
            )
        if condition.rules:
            yield from _in_table(condition.rules, book.place / "condition" / name, game.condition(name).triggers)
    for name, monster in contents.monster.items():
        if monster.rules:
            triggers = game.monster_triggers(game.bestiary.find(name))
            yield from _in_table(monster.rules, book.place / "monster" / name, triggers)
    for name, bearer in bearers_of_traits(game, book).items():
        triggers = game.monster_triggers(game.bestiary.find(bearer))
        yield from _in_table(contents.trait[name].rules or "", book.place / "trait" / name, triggers)


def _in_table(text: str, section: Place, triggers: Triggers) -> Iterator[BookRow]:
    compiled = {rule.place: rule for rules in triggers.values() for rule in rules}
    awaited = defaultdict(set)
    for trigger, rules in triggers.items():
        for each in rules:
            awaited[each.place].add(trigger)
    for number, cells in enumerate(Grid.read(text).keyed_rows, 1):
        if rule := compiled.get(place := (section / "rules").at_row(number)):
            label = " | ".join(filter(None, cells.values()))
            yield BookRow(place, label, rule, names_whom=bool(cells.get("who")), triggers=frozenset(awaited[place]))


def _level_hp(game: Game, book: Book) -> Iterator[BookRow]:
    """Only the last book's, which is the one that is rolled."""
    writers = [each for each in game.rules.books if each.contents.sheet and each.contents.sheet.level_hp is not None]
    if game.rules.sheets.level_hp and writers[-1].place == book.place:
        yield BookRow(book.place / "sheet" / "level_hp", "The hit points of a new level", is_level_hp=True)


def _uses(game: Game, book: Book) -> Iterator[BookRow]:
    for heading, section, in_play in [
        ("item", sections.ITEM, game.rules.items),
        ("spell", sections.SPELL, game.rules.spells),
    ]:
        for name in getattr(book.contents, heading):
            rule = game.compiled(section, match(name, in_play) or name).rule
            if rule.deeds:
                yield BookRow(book.place / heading / name, f"The {heading} {name}", rule)


def _table_rows(game: Game, book: Book) -> Iterator[BookRow]:
    for name in book.contents.table:
        table = game.random_table(name)
        # Rows that do the same thing are one rule.
        alike: dict[Rule, list[tuple[int, str]]] = {}
        for row in (row for way in table.ways for row in way.rows if row.do) if table else ():
            assert table
            alike.setdefault(game.row_rule(table.name, row.do, row.who), []).append((row.number, row.label))
        for rule, rows in alike.items():
            labels = ", ".join(dict.fromkeys(label for _, label in rows))
            yield BookRow((book.place / "table" / name).at_row(rows[0][0] + 1), f"The table {name}, at {labels}", rule)


def _outcomes(game: Game, book: Book) -> Iterator[BookRow]:
    """Those that do something, and all those of a check that fights use. The odds tell of the rest."""
    in_fights = {key(step.check) for step in game.rules.steps.values()}
    for check in game.rules.checks_of(book):
        for outcome in check.outcomes:
            is_own = outcome.place.file == book.place.file and outcome.place.key.startswith(f"{check.place.key}.")
            if is_own and (outcome.deeds or key(check.name) in in_fights):
                number = f", row {outcome.place.row}" if outcome.place.row else ""
                label = f"The check {check.name}{number} ({outcome.grade or outcome.result.text})"
                yield BookRow(outcome.place, label, check=check, outcome=outcome, names_whom=outcome.who != "me")
