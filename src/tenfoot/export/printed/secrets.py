"""What the players' sheet leaves out."""

import re

from tenfoot.formula.footprint import Footprint
from tenfoot.random_tables.table import LINK
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules_by_owner import RULE_HEADINGS
from tenfoot.words import key, match


def secret_tables(game: Game) -> set[str]:
    """The tables that are marked secret, those that only secret rules use, and those that any of these call."""
    rules = game.rules
    readers = [(check.secret, _read_by(check)) for check in rules.checks.values()]
    readers += [(False, each.footprint) for each in rules.sheets.lets.values()]
    triggers = [game.triggers_in(book, part) for book in rules.books for part in RULE_HEADINGS]
    triggers += [game.condition(name).triggers for name in rules.conditions]
    readers += [(rule.secret, rule.footprint) for each in triggers for played in each.values() for rule in played]
    readers += [(rule.secret, rule.footprint) for rule in game.travel.rules] if game.has_travel else []
    secrecy = {name: {secret for secret, read in readers if name in read.tables} for name in rules.tables}
    rolled = Footprint.of_all(read for _, read in readers).random_tables
    unread = {name for name, found in secrecy.items() if False not in found}
    hidden = [name for name, table in rules.tables.items() if table.secret]
    hidden += [name for name in unread if secrecy[name] or key(name) in rolled]
    by_key = {key(name): name for name in unread.difference(hidden)}
    for name in hidden:
        links = (link for row in rules.tables[name].grid.rows for link in LINK.findall(" ".join(row)))
        hidden += [by_key.pop(key(part)) for link in links for part in re.split("[#|]", link) if key(part) in by_key]
    return set(hidden)


def is_for_the_referee(check: Check, hidden: set[str]) -> bool:
    """Whether printing a check would give away a secret setting or a `hidden` table, or its results are one."""
    reads_one = not hidden.isdisjoint(_read_by(check).tables)
    return check.reads_secret_settings or (check.secret and (reads_one or not check.has_winner))


def _read_by(check: Check) -> Footprint:
    offered = (each.ask.choices for each in check.inputs.values())
    sentences = (each.footprint for each in (check.note, *check.means.values()))
    named = (match(each, check.tables) for each in offered if isinstance(each, str))
    return Footprint.of_all([check.footprint, *sentences, Footprint(tables=frozenset(filter(None, named)))])
