"""The words that the editor offers as they are typed, each with what it means."""

from collections.abc import Iterable, Mapping
from typing import Any

from tenfoot.authoring import help
from tenfoot.authoring.proofreading.switching_off import switchable
from tenfoot.formula.grids import Grid
from tenfoot.formula.values import Kind
from tenfoot.rulebook.checks.check import GRADES
from tenfoot.rulebook.effects.value_names import EVEN_IF_OUT, GROUPS, IT, ONE
from tenfoot.rulebook.game import Game

Words = dict[str, str]


def completions(game: Game) -> dict[str, Any]:
    """Lists of words, by where they can stand. static/completion.js works out which place the cursor is at."""
    rules, terms = game.rules, help.terms(game.rules)
    names = _said(terms["names"])
    of_a_creature = {name: _about(name, kind, game) for name, kind in rules.creature.members.items()}
    after_a_dot = dict.fromkeys([*ONE, *IT, "foe"], of_a_creature)
    after_a_dot |= {"party": _plain(rules.party.kinds), "encounter": _plain(rules.encounter.kinds)}
    after_a_dot["printed"] = _plain(rules.conversion.printed.members)
    for name, says in names.items():
        owner, _, part = name.rpartition(".")
        if owner:
            after_a_dot.setdefault(owner, {})[part] = says
    settings = {_in_a_formula(name): each.field.ask.about for name, each in rules.settings.items()}
    conditions, checks, saves = _plain(rules.conditions), _plain(rules.checks), _plain(rules.words.saves.choices)
    return {
        "headings": {each.heading.written[1:].removesuffix("NAME]"): each.heading.says for each in help.sections()},
        "named": {"check": checks, "condition": conditions, "table": _plain(rules.tables), "setting": settings},
        "keys": {each.heading.name: _keys(each.keys) for each in help.sections()} | {"": _keys(help.opening_keys())},
        "columns": {
            "when": _said(terms["triggers"]),
            "who": {name: names[name] for name in [*ONE, *GROUPS, *EVEN_IF_OUT]} | {"foe": "In a check: the opponent."},
            "grade": _plain(GRADES),
        },
        "verbs": _calls(terms["verbs"]),
        "values": {name: says for name, says in names.items() if "." not in name}
        | _calls([*terms["questions"], *terms["functions"]])
        | settings,
        "members": after_a_dot,
        "switchable": switchable(rules.books),
        "columns_of": _columns_of(game),
        "choices": {name: _plain(kind.choices) for name, kind in rules.creature.members.items() if kind.choices}
        | ({"kind": _plain(game.combat.damage.weapon.kind.kind.choices)} if game.has_fights else {}),
        "quoted": {"gain": conditions, "lose": conditions, "check": checks, "passes": checks}
        | {"saves": saves, "fails": saves, "roll": _plain(game.random_tables)},
    }


def _about(name: str, kind: Kind, game: Game) -> str:
    field = game.rules.sheets.fields.get(name)
    of_monsters = name in game.rules.conversion.kinds
    whose = "" if of_monsters == (name in game.rules.sheets.kinds) else "Monsters" if of_monsters else "Characters"
    return " ".join(
        filter(None, [field.ask.about if field else "", f"{whose} only:" if whose else "", f"{kind.name}."])
    )


def _columns_of(game: Game) -> dict[str, Words]:
    """The columns of each table that a formula can look in, without the first."""
    return {
        _in_a_formula(name): _plain(map(_in_a_formula, Grid.read(table.rows).headings[1:]))
        for book in game.rules.books
        for name, table in book.contents.table.items()
        if not (table.extends or game.random_table(name))
    }


def _said(entries: Iterable[help.Entry]) -> Words:
    return {each.name: each.says for each in entries}


def _calls(entries: Iterable[help.Entry]) -> Words:
    return {f"{each.name}(": f"{each.written}: {each.says}" for each in entries}


def _keys(entries: Iterable[help.Entry]) -> Words:
    return {each.written.removesuffix("NAME"): each.says for each in entries if ".NAME." not in each.written}


def _plain(names: Iterable[str] | Mapping[str, object]) -> Words:
    return dict.fromkeys(names, "")


def _in_a_formula(name: str) -> str:
    return name.replace(" ", "_").replace("-", "_")
