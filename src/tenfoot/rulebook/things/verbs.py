"""The verbs that make, move and use up things."""

from collections.abc import Mapping
from typing import Any

from tenfoot.dice import tree
from tenfoot.errors import TenfootError
from tenfoot.formula.compiler import compile_tree
from tenfoot.formula.footprint import Footprint
from tenfoot.formula.formula import Form, Formula, Language
from tenfoot.formula.terms import Term, a_rule
from tenfoot.formula.values import ACTION, LIST, NUMBER, TEXT, Kind
from tenfoot.rulebook.effects import effects
from tenfoot.rulebook.effects.deeds import arguments_of, deed_of
from tenfoot.rulebook.effects.effects import Effect, footprint_of
from tenfoot.rulebook.fields import Field
from tenfoot.words import find, key

_FINDS = '\n[table.finds]\nrows = """\nd2 | find\n1  | 2d6 sp\n2  | ring (20 gp)\n"""\n'


def thing_verbs(sheet: Mapping[str, Field], gear: str) -> dict[str, Term[Form]]:
    def on_gear(effect: type[Effect], *takes: Kind) -> Form:
        def compile_call(call: tree.Call, language: Language) -> Formula:
            find("list on a sheet", gear, {name: each for name, each in sheet.items() if each.kind.lexicon})
            return _deed(call, language, effect, takes, f'{call.name}("rope")')

        return compile_call

    return {
        "give": Term(
            on_gear(effects.MakeThing, TEXT, NUMBER),
            "Makes a thing, in a character's gear. The count can be left out.",
            a_rule("day ends", 'give("ration")', if_="2-in-6", under="sheet"),
            '"thing", count',
        ),
        "take": Term(
            on_gear(effects.UseUpThing, TEXT, NUMBER),
            "Uses up a thing from a character's gear, or what is in a field such as weapon. The count can be left out.",
            a_rule("I fall", 'take("rope")', under="sheet"),
            '"thing", count',
        ),
        "drop": Term(
            on_gear(effects.DropThing, TEXT, NUMBER),
            "Puts a thing down, with all its details. The name of a field, such as weapon, means whatever is in it.",
            a_rule("I miss", 'drop("weapon")', if_="blow.roll = 1"),
            '"thing", count',
        ),
        "wield": Term(
            on_gear(effects.WieldThing, TEXT),
            "Wields or wears a thing from the gear, or from what lies before the party.",
            a_rule("I miss", 'give("dagger"), wield("dagger")', if_="blow.roll = 1", under="sheet"),
            '"thing"',
        ),
        "hand": Term(
            on_gear(effects.HandThing, TEXT, NUMBER),
            "Moves a thing from my gear to whoever is under who. The count can be left out.",
            a_rule("I fall", 'hand("weapon")', who="party", under="sheet"),
            '"thing", count',
        ),
        "find": Term(
            _find,
            "Makes a thing, lying before the party. With worth = a list of numbers, it makes one for each.",
            a_rule("fight ends", 'find("sp", 2d6)', under="clock"),
            '"thing", count',
        ),
        "find_on": Term(
            _find_on,
            "Rolls a random table in secret. The things in its row then lie before the party.",
            a_rule("fight ends", 'find_on("finds")', under="clock", needs=_FINDS),
            '"table", times',
        ),
        "gather": Term(
            lambda call, language: _deed(call, language, effects.Gather, (NUMBER,), "gather(100)"),
            "The party picks up that percentage of what lies before it, as far as it can carry it.",
            a_rule("fight ends", 'find("sp", 2d6), gather(100)', under="clock"),
            "percent",
        ),
    }


def _deed(call: tree.Call, language: Language, effect: type[Effect], takes: tuple[Kind, ...], example: str) -> Formula:
    arguments = arguments_of(call, 1, len(takes), example)
    parts = [
        compile_tree(node, language).must_be(kind, f"Value {place} of {call.name}")
        for place, (node, kind) in enumerate(zip(arguments, takes, strict=False), 1)
    ]
    return deed_of(call, effect, *parts)


def _find(call: tree.Call, language: Language) -> Formula:
    match call.arguments:
        case (named, tree.Comparison("=", tree.Name("worth"), listed)):
            thing = compile_tree(named, language).must_be(TEXT, "Value 1 of find")
            worths = compile_tree(listed, language).must_be(LIST, "The worth of each")
            if worths.kind.holds != NUMBER:
                raise TenfootError("worth takes a list of numbers, such as rolls(3, d6 * 10).")

            def run(scope: Any) -> Any:
                return scope.perform(effects.FindThing(thing.run(scope), worths=tuple(worths.run(scope))))

            return Formula.of(call, ACTION, run, thing, worths, footprint=footprint_of(effects.FindThing))
    return _deed(call, language, effects.FindThing, (TEXT, NUMBER), 'find("rope") or find("gp", 2d6)')


def _find_on(call: tree.Call, language: Language) -> Formula:
    deed = _deed(call, language, effects.FindOnTable, (TEXT, NUMBER), 'find_on("finds") or find_on("finds", 3)')
    rolls = Footprint(random_tables=frozenset(map(key, deed.parts[0].kind.choices)))
    return Formula.of(call, ACTION, deed.run, *deed.parts, footprint=deed.footprint.plus(rolls))
