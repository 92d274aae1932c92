"""The functions that any formula may call."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from tenfoot.dice import tree
from tenfoot.dice.parser import parse
from tenfoot.dice.sources import Highest
from tenfoot.dice.tree import Pool
from tenfoot.errors import TenfootError
from tenfoot.formula.compiler import MAX_LISTED, compile_tree, occurrences
from tenfoot.formula.footprint import THROWS_DICE, Footprint
from tenfoot.formula.formula import Form, Formula, Function, Language
from tenfoot.formula.terms import Term, a_check, a_rule, meanings
from tenfoot.formula.thing_values import THING, value_of_thing
from tenfoot.formula.values import (
    ANYTHING,
    CONDITION_LEVELS,
    LIST,
    NUMBER,
    NUMBERS,
    RECORD,
    TEXT,
    YES_NO,
    Absent,
    Kind,
    Run,
    Scope,
)
from tenfoot.things.reading import read_thing
from tenfoot.things.stacks import matching, read_all
from tenfoot.words import choose, counted, listed, singular, spoken

_DICE_IN_TEXT = re.compile(r"\b[0-9]*d[0-9]+(?: ?[-+x×*] ?[0-9]+\b)?\b")


def _extreme(pick: Callable[..., int]) -> Function:
    def build(*numbers: Formula) -> Run:
        runs = [number.run for number in numbers]
        return lambda scope: pick([run(scope) for run in runs])

    return Function((NUMBER, NUMBER), NUMBER, build, repeats=True)


def _has(value: Formula) -> Run:
    def has(scope: Scope) -> bool:
        try:
            value.run(scope)
        except Absent:
            return False
        return True

    return has


def _either(value: Formula, otherwise: Formula) -> Run:
    otherwise.must_be(value.kind, "Value 2 of either")

    def either(scope: Scope) -> Any:
        try:
            return value.run(scope)
        except Absent:
            return otherwise.run(scope)

    return either


def _most(dice: Formula) -> Run:
    def most(scope: Scope) -> Any:
        usual, scope.dice = scope.dice, Highest()
        known = set(scope)
        try:
            return dice.run(scope)
        finally:
            # What was worked out on top faces must not be taken for a roll.
            for name in scope.keys() - known:
                del scope[name]
            scope.dice = usual

    return most


def _levels(creature: Formula, condition: Formula) -> Run:
    return lambda scope: occurrences(LIST, creature.run(scope)[CONDITION_LEVELS], condition.run(scope))


def _dice(count: Formula, sides: Formula) -> Run:
    return lambda scope: scope.dice.total(Pool.of(count.run(scope), sides.run(scope)))


def _shift(choice: Formula, steps: Formula) -> Run:
    ladder = choice.kind.choices
    if not ladder:
        raise TenfootError("shift moves along a list of choices, and this has none.")

    def shift(scope: Scope) -> str:
        rung: int = ladder.index(choose("choice", choice.run(scope), ladder)) + steps.run(scope)
        return ladder[min(max(rung, 0), len(ladder) - 1)]

    return shift


def _rolled(text: Formula) -> Run:
    return lambda scope: _DICE_IN_TEXT.sub(lambda dice: str(scope.dice.total(parse(dice[0]))), text.run(scope))


def _count(items: Formula, wanted: Formula | None = None) -> Run:
    if wanted is None:
        return lambda scope: len(items.run(scope))
    return lambda scope: occurrences(items.kind, items.run(scope), wanted.run(scope))


def _without(items: Formula, others: Formula) -> Run:
    def without(scope: Scope) -> tuple[object, ...]:
        unwanted = others.run(scope)
        return tuple(item for item in items.run(scope) if not occurrences(others.kind, unwanted, item))

    return without


def _faces(dice: Formula) -> Run:
    pool = dice.tree
    if isinstance(pool, Pool) and pool.is_plain:
        return lambda scope: scope.dice.handful(pool)
    if isinstance(pool, tree.Call) and pool.name == "dice":
        count, sides = dice.parts
        return lambda scope: scope.dice.handful(Pool.of(count.run(scope), sides.run(scope)))
    raise TenfootError("faces takes plain dice, as in faces(4d6) or faces(dice(size, 6)).")


def _of_numbers(measure: Callable[[Any], int]) -> Function:
    """Makes a formula function that applies `measure` to a list of numbers. An empty list gives 0."""

    def build(numbers: Formula) -> Run:
        _check_numbers(numbers)
        return lambda scope: measure(numbers.run(scope) or (0,))

    return Function((LIST,), NUMBER, build)


def _check_numbers(items: Formula) -> None:
    if not (items.kind is ANYTHING or items.kind.holds == NUMBER):
        raise TenfootError("This needs a list of numbers, such as faces(4d6).")


def _matching(items: Formula) -> Run:
    return lambda scope: max(Counter(items.run(scope)).values(), default=0)


def _total(call: tree.Call, language: Language) -> Formula:
    """Adds up a formula, in which `item` is each thing of a list in turn."""
    if not 1 <= len(call.arguments) <= 2:
        raise TenfootError("total takes a list, and then what each item is worth, as in total(me.gear, weights[item]).")
    items = compile_tree(call.arguments[0], language).must_be(LIST, "Value 1 of total")
    if len(call.arguments) == 1:
        _check_numbers(items)
        return Formula.of(call, NUMBER, lambda scope: sum(items.run(scope)), items)
    if any(isinstance(node, tree.Call) and node.name == "total" for node in call.arguments[1].walk()):
        raise TenfootError("One total cannot stand inside another. Name the inner one with let.")
    lexicon = items.kind.lexicon
    each = language.with_names({"item": Formula.named("<item>", THING if lexicon else items.kind.holds or TEXT)})
    worth = compile_tree(call.arguments[1], each)
    if not (worth.kind.fits(NUMBER) or worth.kind.fits(YES_NO)) or worth.rolls:
        raise TenfootError("Value 2 of total should be a number, or yes or no, with no dice.")

    def total(scope: Scope) -> int:
        held, sum_, outer = items.run(scope), 0, scope.get("<item>")
        stacks = [(value_of_thing(thing), thing.count) for thing in read_all(held, lexicon)] if lexicon else None
        for item, count in Counter(held).items() if stacks is None else stacks:
            scope["<item>"] = item
            sum_ += count * worth.run(scope)
        scope["<item>"] = outer
        return sum_

    return Formula.of(call, NUMBER, total, items, worth)


def _thing(things: Formula, name: Formula) -> Run:
    if (lexicon := things.kind.lexicon) is None:
        raise TenfootError('thing takes a list of things, as in thing(me.gear, "rope").')

    def thing(scope: Scope) -> str:
        wanted = read_thing(name.run(scope), lexicon)
        for found in matching(read_all(things.run(scope), lexicon), wanted, loosely=True):
            return value_of_thing(found)
        raise Absent(f"There is no {wanted.name} among those things.")

    return thing


def _rolls(times: Formula, amount: Formula) -> Run:
    def rolls(scope: Scope) -> tuple[int, ...]:
        if (count := times.run(scope)) > MAX_LISTED:
            raise TenfootError(f"rolls can roll at most {MAX_LISTED:,} times.")
        return tuple([amount.run(scope) for _ in range(count)])

    return rolls


def _tally(*numbers: Formula) -> Run:
    names = [spoken(getattr(each.tree, "name", "")) for each in numbers]
    if not all(names):
        raise TenfootError("tally takes named numbers, as in tally(gems, potions).")

    def tally(scope: Scope) -> str:
        counts = ((each.run(scope), name) for each, name in zip(numbers, names, strict=True))
        return listed(counted(count, singular(name), name) for count, name in counts if count)

    return tally


def _table(call: tree.Call, language: Language) -> Formula:
    raise TenfootError("Say which row and which column, as in table(me.class)[me.level].xp.")


FUNCTION_TERMS: dict[str, Term[Function | Form]] = {
    "min": Term(_extreme(min), "The least of them.", a_check("climb", "d6 <= min(me.level, 5)"), "a, b"),
    "max": Term(_extreme(max), "The most of them.", a_check("shove", "d6 <= max(me.level, 2)"), "a, b"),
    "abs": Term(
        Function((NUMBER,), NUMBER, lambda number: lambda scope: abs(number.run(scope))),
        "The number without its sign.",
        a_check("keep-step", "abs(d6 - d6) <= 1"),
        "number",
    ),
    "count": Term(
        Function((LIST, ANYTHING), NUMBER, _count, optional=1),
        "How many things a list has, or how many of one thing.",
        a_check("rummage", "d20 <= count(me.gear) + 1"),
        "list, thing",
    ),
    "without": Term(
        Function((LIST, LIST), LIST, _without),
        "A list, less anything that is among the others.",
        a_check("focus", 'd6 > count(without(me.conditions, ["asleep"]))'),
        "list, others",
    ),
    "total": Term(
        _total,
        "The sum of a list. With a formula, in which item is each thing, the sum of that.",
        a_check("volley", "total(faces(5d6), item >= 5) >= 2"),
        "list, formula",
    ),
    "table": Term(
        _table,
        "The table that has this name, to look something up in.",
        '[table.cliff]\nrows = """\nlevel | chance\n1-3   | 2\n4+    | 4\n"""\n\n'
        + a_check("scale", 'd6 <= table("cliff")[me.level].chance'),
        "name",
    ),
    "tally": Term(
        Function((NUMBER,), TEXT, _tally, repeats=True),
        "Named numbers in words, without those that are 0.",
        a_check("sift", "2-in-6")
        + 'let = { gems = "d4", rings = "d2" }\nmeans.success = "There are {tally(gems, rings)}."\n',
        "a, b",
    ),
    "has": Term(
        Function((ANYTHING,), YES_NO, _has),
        "Whether there is such a value. A monster lacks most fields of a sheet.",
        a_check("wrestle", "d6 <= (me.level if has(me.level) else me.HD)"),
        "value",
    ),
    "either": Term(
        Function((ANYTHING, ANYTHING), lambda value, otherwise: Kind(value.kind.name), _either),
        "The first value or, for one who lacks it, the second. A monster lacks most fields of a sheet.",
        a_rule("I would hit", "deal(blow.amount + 1)", if_="either(me.level, me.HD) >= 3"),
        "value, otherwise",
    ),
    "levels": Term(
        Function((RECORD, TEXT), NUMBER, _levels, footprint=Footprint(members=frozenset(["conditions"]))),
        "How many levels of a condition a creature has.",
        a_check("push-on", 'd6 > levels(me, "tired")') + "\n[condition.tired]\nstacks = true\n",
        'creature, "condition"',
    ),
    "most": Term(
        Function((NUMBER,), NUMBER, _most),
        "The most that dice can come to.",
        '[sheet]\nroll.hp = "most(usual)"\n',
        "dice",
    ),
    "dice": Term(
        Function((NUMBER, NUMBER), NUMBER, _dice, footprint=THROWS_DICE),
        "Dice whose number or size is worked out.",
        a_check("feat", "dice(me.level, 6) >= 6"),
        "count, sides",
    ),
    "faces": Term(
        Function((NUMBER,), NUMBERS, _faces, footprint=THROWS_DICE),
        "A list of the dice as they fell.",
        a_check("any-six", "6 in faces(3d6)"),
        "dice",
    ),
    "rolls": Term(
        Function((NUMBER, NUMBER), NUMBERS, _rolls),
        "A list of so many numbers, each rolled afresh.",
        a_check("best-of-three", "highest(rolls(3, 2d6)) >= 10"),
        "times, dice",
    ),
    "thing": Term(
        Function((LIST, TEXT), THING, _thing),
        "A thing in a list such as the gear, with its count, worth, weight, bonus and charges.",
        a_check("knot", 'd6 <= 2 + either(thing(me.gear, "rope").count, 0)'),
        'list, "name"',
    ),
    "highest": Term(
        _of_numbers(max), "The highest in a list.", a_check("best-die", "highest(faces(3d6)) >= 5"), "list"
    ),
    "lowest": Term(_of_numbers(min), "The lowest in a list.", a_check("worst-die", "lowest(faces(3d6)) >= 3"), "list"),
    "matching": Term(
        Function((LIST,), NUMBER, _matching),
        "The size of the largest set of alike things: 2 for doubles.",
        a_check("doubles", "matching(faces(3d6)) >= 2"),
        "list",
    ),
    "shift": Term(
        Function((TEXT, NUMBER), lambda choice, steps: choice.kind, _shift),
        "The choice so many places later in its list, stopping at the ends.",
        a_check("calm", 'shift(mood, d2) = "warm"') + 'ask.mood = ["cold", "wary", "warm"]\n',
        "choice, steps",
    ),
    "rolled": Term(
        Function((TEXT,), TEXT, _rolled, footprint=THROWS_DICE),
        "The text with its dice rolled.",
        a_check("snare", "2-in-6") + """means.success = 'It holds {rolled("1d4 hares")}.'\n""",
        "text",
    ),
}
FUNCTIONS = meanings(FUNCTION_TERMS)
