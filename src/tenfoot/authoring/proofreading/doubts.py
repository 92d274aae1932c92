"""Doubts about a book: things that are allowed, and yet are probably not what its writer meant."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, filterfalse
from typing import NamedTuple

from tenfoot.authoring.proofreading.exceptions_to_tables import exceptions_to_tables
from tenfoot.authoring.proofreading.limits import below_the_least
from tenfoot.authoring.proofreading.outdated_descriptions import outdated_descriptions
from tenfoot.authoring.proofreading.rival_rolls import rival_rolls
from tenfoot.authoring.proofreading.superseded_tables import superseded_tables
from tenfoot.authoring.proofreading.switching_off import unknown_names
from tenfoot.authoring.rehearsal.book_rows import BookRow
from tenfoot.authoring.rehearsal.rehearsing import Rehearsal
from tenfoot.caching import cached_on_first_argument
from tenfoot.dice import tree
from tenfoot.engine.clock import acts_only_in_a_fight
from tenfoot.formula.faults import Place
from tenfoot.formula.grids import Grid
from tenfoot.formula.values import TEXT
from tenfoot.rulebook.checks.check import SUCCESSES
from tenfoot.rulebook.effects import effects
from tenfoot.rulebook.effects.value_names import ONLY_WHEN
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.rules_by_owner import RULE_HEADINGS
from tenfoot.rulebook.source.books import Book
from tenfoot.words import key, listed, match, spoken

_ONLY_WORDS = {"about", "worded", "lasts", "while_", "secret"}
_KIND_TESTED = re.compile(r'blow\.kind *!?= *"([^"]+)"')
_WORDS_OF_A_TARGET = re.compile(r'either\( *target\.(\w+) *, *"|has\( *target\.(\w+) *\) +and')
_PROSE = re.compile(r"\s*(?:#|(?:about|why|says|title|name|source)\s*=)")
_WORD = re.compile(r"[^\W_]+")
_NO_CRITICALS = (
    'No hit is critical under these rules. Give [check.attack] like = "attack" and a row whose grade is critical.'
)


class Doubt(NamedTuple):
    place: Place
    says: str


def doubts(game: Game, books: Sequence[Book], rehearsal: Rehearsal) -> Iterator[Doubt]:
    for halt in {halt.place: halt for halt in reversed(rehearsal.halts)}.values():
        yield Doubt(halt.place, f"This can halt play {halt.during}: {halt.error}{halt.advice}")
    halted = {halt.place for halt in rehearsal.halts}
    for row in rehearsal.in_play:
        says = _renamed_damage_kind(game, row) or below_the_least(row, game.rules.sheets.fields)
        says = says or _idle(game, row, rehearsal) or _harms_the_attacker(game, row)
        says = says or _harmless_critical(game, row) or _loses_bonuses(row) or _spares_monsters(game, row)
        if says and row.place not in halted:
            yield Doubt(row.place, says)
    for row, other in _copied_rows(game, books, rehearsal):
        yield Doubt(row.place, f"{other.title} has this row too, so it is played twice. Drop that book, or this row.")
    for book in books:
        yield from _unused(game, book, rehearsal)
        yield from _lost_doses(game, book)
        yield from _lost_rounds(game, book)
        yield from map(Doubt._make, exceptions_to_tables(game.rules, book))
        yield from map(Doubt._make, rival_rolls(game.rules, book))
        yield from (Doubt(book.place / "switches_off", says) for says in unknown_names(book, game.rules.books))
        yield from map(Doubt._make, superseded_tables(book, game.rules.books))
        yield from map(Doubt._make, outdated_descriptions(book, game.rules.books))


def _copied_rows(game: Game, books: Sequence[Book], rehearsal: Rehearsal) -> Iterator[tuple[BookRow, Book]]:
    """The rows that were copied from a book which is still in use."""
    for other in (each for each in game.rules.books if each not in books):
        tables = (getattr(getattr(other.contents, each), "rules", None) for each in RULE_HEADINGS)
        theirs = {" | ".join(filter(None, cells)) for text in tables if text for cells in Grid.read(text).rows}
        yield from ((row, other) for row in rehearsal.in_play if row.label in theirs)


def _renamed_damage_kind(game: Game, row: BookRow) -> str | None:
    """Catches a test of `blow.kind` against a word that the rules turn into another."""
    for word in _KIND_TESTED.findall(row.label) if game.has_fights else ():
        if key(proper := game.combat.damage.proper(word)) != key(word):
            return f'These rules call {word} damage "{proper}". Write that instead.'
    return None


def _idle(game: Game, row: BookRow, rehearsal: Rehearsal) -> str | None:
    """Catches a row that never fired in the rehearsal, or never changed anything."""
    if any(each.changed_something for each in rehearsal.of(row)):
        return None
    if any(each.times for each in rehearsal.of(row)):
        return "This fired, but never changed anything."
    # A trait is tried on one monster only, and a row may be for those that give it other inputs.
    if waits_for_a_setting(row) or (row.rule and row.rule.trait):
        return None
    if "critical" in row.footprint.members and not rehearsal.criticals:
        return f"This never fired. {_NO_CRITICALS}"
    if row.rule and key(row.rule.when) == key("I cast") and not game.rules.spells:
        return "This never fired, as these rules have no spells. Build on a game that has them."
    return "This never fired in the samples. If it is for a rare case, that is to be expected."


def waits_for_a_setting(row: BookRow) -> list[str]:
    """The settings that decide whether the row fires."""
    test = row.outcome.when if row.outcome else row.rule and row.rule.test
    return sorted(test.footprint.settings) if test else []


def _harms_the_attacker(game: Game, row: BookRow) -> str | None:
    """Catches harm that falls on the attacker, only because the row does not say on whom."""
    harms = row.footprint.changes & {effects.Hurt, effects.PutOut}
    if row.names_whom or not (harms or (row.rule and effects.Gain in row.footprint.changes)):
        return None
    if row.rule and match(row.rule.when, set(ONLY_WHEN["target"]) - {"I miss", "I attack"}):
        does = "harms" if harms else "gives a condition to"
        return f"This {does} the attacker. For the one who was hit, write target under who. If you mean it, write me."
    is_an_attack = row.check and key(game.rules.steps["attack"].check) in row.check.kin if game.has_fights else False
    if row.outcome and row.outcome.grade in SUCCESSES and (is_an_attack or row.outcome.grade == "critical"):
        return "This harms whoever makes the roll. To harm their opponent, write foe under who."
    return None


def _harmless_critical(game: Game, row: BookRow) -> str | None:
    """Catches a critical hit that is one in name only."""
    if not (row.check and row.outcome and row.outcome.grade == "critical" and game.has_fights) or row.outcome.deeds:
        return None
    is_an_attack = key(row.check.name) == key(game.rules.steps["attack"].check)
    fights = (book.contents.fight for book in game.rules.books)
    formulas = [fight.damage.critical for fight in fights if fight and fight.damage.critical]
    is_as_usual = formulas[-1:] == ["rolled"] and not _is_mentioned(game.rules, "blow.critical")
    if is_an_attack and is_as_usual:
        return 'A critical hit deals the usual damage. To double it, add [fight.damage] with critical = "2 * rolled".'
    return None


def _loses_bonuses(row: BookRow) -> str | None:
    """Catches an attack's damage that is rolled afresh, without what is added to its dice."""
    if not (row.rule and match(row.rule.when, ["I would hit"])):
        return None
    for deed in row.rule.deeds:
        does = deed.footprint
        is_afresh = any(map(_is_dice, deed.tree.walk())) and not any(map(_adds_to_the_blow, deed.tree.walk()))
        if effects.Deal in does.changes and is_afresh and "bonus" not in does.members:
            return (
                "This rolls the damage afresh, without what spells and conditions add to it. "
                "Add blow.bonus to the new dice, in place of any bonus that you have worked out."
            )
    return None


def _spares_monsters(game: Game, row: BookRow) -> str | None:
    """Catches a rule for characters' blows that asks its target for what only a character has."""
    is_for_characters = row.place.key.startswith(("fight", "sheet")) and "side" not in row.footprint.members
    for name in map("".join, _WORDS_OF_A_TARGET.findall(row.label)) if is_for_characters else ():
        if name in game.rules.sheets.fields and game.rules.sheets.kinds[name].name == TEXT.name:
            return (
                f"No monster has {spoken(name)}, so this treats all alike when a character attacks one. "
                "Test what monsters have, such as target.AC. "
                'If it is only for blows at characters, add target.side = "party".'
            )
    return None


def _lost_doses(game: Game, book: Book) -> Iterator[Doubt]:
    """Catches an item whose effect waits for a condition to run out, which it does once for any number of uses."""
    uses = " ".join(str(item.do) for item in book.contents.item.values())
    for name, section in book.contents.condition.items():
        waits = any(rule.deeds for rule in game.condition(name).triggers.get("it runs out", ()))
        if waits and not section.stacks and f'gain("{name}"' in uses:
            says = (
                "If the item is used again before this runs out, it still runs out only once. "
                "To count each use, add stacks = true, and use levels in its rows, as in heal(dice(levels, 6))."
            )
            yield Doubt(book.place / "condition" / name, says)


def _lost_rounds(game: Game, book: Book) -> Iterator[Doubt]:
    """Catches a condition that acts each round and outlasts the fight, after which no rounds pass."""
    for name, section in () if book.is_as_bundled else book.contents.condition.items():
        condition = game.condition(name)
        is_timed = section.lasts or re.search(rf'gain\( *"{re.escape(name)}" *, *"', book.text)
        if is_timed and acts_only_in_a_fight(condition) and "it runs out" not in condition.triggers:
            says = (
                "Rounds pass only in a fight, so its rows for “round ends” stop when the fight does, even with time "
                "left. Add a row for “fight ends” that does the rest, or that ends it with "
                f'lose("{name}").'
            )
            yield Doubt(book.place / "condition" / name, says)


def _is_dice(node: tree.Node) -> bool:
    """Dice as written, as worked out, or as a table has them for a weapon."""
    match node:
        case tree.Pool() | tree.Call("dice") | tree.Member(tree.Lookup(), "damage"):
            return True
    return False


def _adds_to_the_blow(node: tree.Node) -> bool:
    sides = (node.left, node.right) if isinstance(node, tree.Arithmetic) else ()
    return any(isinstance(each, tree.Member) and each.name in ("amount", "most") for each in sides)


def _unused(game: Game, book: Book, rehearsal: Rehearsal) -> Iterator[Doubt]:
    rules, contents = game.rules, book.contents
    critical = contents.fight and contents.fight.damage.critical
    if critical and rehearsal.fights and not rehearsal.criticals and critical != "rolled":
        yield Doubt(book.place / "fight" / "damage" / "critical", f"This never applied. {_NO_CRITICALS}")
    for name in contents.setting:
        if not _is_mentioned(rules, name, besides=1):
            yield Doubt(book.place / "setting" / name, "No formula reads this setting, so it changes nothing.")
    for name in contents.table:
        if not (game.random_table(name) or _is_mentioned(rules, name, besides=1) or _is_picked_by_name(rules, name)):
            yield Doubt(book.place / "table" / name, "Nothing looks in this table, and it has no dice to roll.")
    in_fights = {key(step.check) for step in rules.steps.values()}
    for check in rules.checks_of(book):
        models = sorted(check.kin & in_fights)
        if models and key(check.name) not in in_fights and not _is_mentioned(rules, check.name, besides=1):
            says = f"Fights do not use this check. To change theirs, name it [check.{models[0]}]."
            yield Doubt(check.place, says)


def _is_picked_by_name(rules: Rules, table: str) -> bool:
    """Whether a formula such as table(me.class) could mean it."""
    return any("table(" in book.text for book in rules.books) and any(
        match(table, kind.choices) for kind in rules.sheets.kinds.values()
    )


def left_to_the_referee(game: Game, book: Book) -> Iterator[str]:
    """A sentence for each kind of thing in the book that nothing in the rules sets off."""
    rules, contents = game.rules, book.contents

    def unmentioned(names: Sequence[str]) -> list[str]:
        return [spoken(name) for name in names if not _is_mentioned(rules, name, besides=1)]

    checks = [each.name for each in rules.checks_of(book)]
    conditions = [name for name, each in contents.condition.items() if not each.while_]
    reminders = [name for name, each in contents.condition.items() if each.model_fields_set <= _ONLY_WORDS]
    fields = [*contents.sheet.ask, *contents.sheet.let] if contents.sheet else []
    for names, says in [
        (unmentioned(checks), "Rolled only when you call for it, and never by a fight or a rule"),
        (unmentioned([*filter(game.random_table, contents.table)]), "A table that only you roll"),
        (unmentioned(conditions), "A condition that only you give"),
        (reminders, "A condition that is only a reminder, and changes no roll"),
        (unmentioned(fields), "Kept on the sheet, but read by no rule"),
        ([spoken(name) for name in contents.ruling], "A ruling, which is printed and changes no roll"),
    ]:
        if names:
            yield f"{says}: {listed(names)}."


def _is_mentioned(rules: Rules, name: str, besides: int = 0) -> bool:
    """Whether the books have this name more often than `besides`, outside their remarks and descriptions."""
    words = [re.escape(word) for word in re.split(r"[\s_-]+", name)]
    # With spaces in it, a name stands in quotes or brackets. Elsewhere those are only the words of a sentence.
    spaced, joined = r"[\s_-]+".join(words), "[_-]".join(words)
    pattern = re.compile(rf"""["'\[]{spaced}["'\]]|(?<![\w-]){joined}(?![\w-])""", re.IGNORECASE)
    wanted = ["", *_WORD.findall(name.casefold())]
    lines = (min((_lines_by_word(book).get(word, ()) for word in wanted), key=len) for book in rules.books)
    return sum(len(pattern.findall(line)) for line in chain.from_iterable(lines)) > besides


@cached_on_first_argument
def _lines_by_word(book: Book) -> dict[str, list[str]]:
    """The lines that have each word, but for remarks and descriptions. Every line is under the empty word."""
    found: dict[str, list[str]] = {}
    for line in filterfalse(_PROSE.match, book.text.split("\n")):
        for word in {"", *_WORD.findall(line.casefold())}:
            found.setdefault(word, []).append(line)
    return found
