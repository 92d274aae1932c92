"""Turns a formula's tree into closures, checking every name and kind on the way."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from tenfoot.dice import tree
from tenfoot.dice.tree import Node
from tenfoot.errors import TenfootError
from tenfoot.formula.footprint import THROWS_DICE, Footprint
from tenfoot.formula.formula import Formula, Function, Language
from tenfoot.formula.lookup_tables import Column, Table
from tenfoot.formula.values import ACTION, ANYTHING, LIST, NUMBER, RECORD, TEXT, YES_NO, Absent, Kind, Scope
from tenfoot.things.lexicon import Lexicon
from tenfoot.things.reading import read_thing
from tenfoot.things.stacks import how_many, read_all
from tenfoot.words import choose, counted, find, key, match

MAX_LISTED = 5000
MAX_NESTING = 20

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_EQUALITIES = {"=": operator.eq, "!=": operator.ne}


def compile_tree(node: Node, language: Language) -> Formula:
    language.allowance.spend()
    match node:
        case tree.Name():
            return language.name(node.name)
        case tree.Number():
            return _number(node.value)
        case tree.Text():
            return _text(node.value)
        case tree.Pool() | tree.Arithmetic() if tree.only_dice(node) and _has_pool(node):
            # The dice source gets the whole expression, so exact odds branch on its total and not on each pool.
            return Formula.of(node, NUMBER, lambda scope: scope.dice.total(node), footprint=THROWS_DICE)
        case tree.Member() | tree.Lookup():
            return _lookup(node, language) or _member(node, language)
        case tree.Call():
            return _call(node, language)
    parts = [compile_tree(part, language) for part in node.parts]
    return _COMBINERS[type(node)](node, *parts)


@lru_cache(maxsize=1024)
def _number(value: int) -> Formula:
    return Formula.constant(tree.Number(value), NUMBER, value)


@lru_cache(maxsize=2048)
def _text(value: str) -> Formula:
    return Formula.constant(tree.Text(value), Kind(TEXT.name, (value,)), value)


def _has_pool(node: Node) -> bool:
    return any(isinstance(part, tree.Pool) for part in node.walk())


def _arithmetic(node: tree.Arithmetic, left: Formula, right: Formula) -> Formula:
    return _binary(node, NUMBER, tree.ARITHMETIC[node.operator], *_numbers(node, left, right))


def _numbers(node: tree.Operation, *sides: Formula) -> list[Formula]:
    return [side.must_be(NUMBER, f"Each side of {node.operator}") for side in sides]


def _binary(node: Node, kind: Kind, apply: Callable[[Any, Any], Any], left: Formula, right: Formula) -> Formula:
    first, second = left.run, right.run
    if isinstance(right.tree, tree.Number):
        number = right.tree.value
        return Formula.of(node, kind, lambda scope: apply(first(scope), number), left, right)
    return Formula.of(node, kind, lambda scope: apply(first(scope), second(scope)), left, right)


def _comparison(node: tree.Comparison, left: Formula, right: Formula) -> Formula:
    if left.kind.name == RECORD.name:
        # Like monsters differ only in their names, so telling which one this is counts as reading its name.
        left = replace(left, footprint=left.footprint.plus(Footprint(members=frozenset(["name"]))))
    if node.operator in _ORDERINGS:
        return _binary(node, YES_NO, _ORDERINGS[node.operator], *_numbers(node, left, right))
    if node.operator in _EQUALITIES:
        right.must_be(left.kind, f"The right side of {node.operator}")
        check_words(left, right.kind, right)
        check_words(right, left.kind, left)
        same = _EQUALITIES[node.operator]
        in_words = left.kind.name == TEXT.name
        return _binary(node, YES_NO, (lambda a, b: same(key(a), key(b))) if in_words else same, left, right)
    right.must_be(LIST, "What follows in")
    check_words(left, right.kind, right)
    for item in right.parts if isinstance(right.tree, tree.Items) else ():
        check_words(item.must_be(left.kind, "Each thing in the list"), left.kind, left)
    kind, sought, among, wanted = right.kind, left.run, right.run, node.operator == "in"

    def holds(scope: Scope) -> bool:
        item, items = sought(scope), among(scope)
        return bool(items and occurrences(kind, items, item)) == wanted

    return Formula.of(node, YES_NO, holds, left, right)


def occurrences(kind: Kind, items: Iterable[Any], item: Any) -> int:
    if not isinstance(item, str):
        return list(items).count(item)
    return _occurrences(tuple([each for each in items if isinstance(each, str)]), item, kind.lexicon)


@lru_cache(maxsize=4096)
def _occurrences(words: tuple[str, ...], word: str, lexicon: Lexicon | None) -> int:
    if lexicon:
        return how_many(read_all(words, lexicon), read_thing(word, lexicon))
    return list(map(key, words)).count(key(word))


def check_words(formula: Formula, allowed: Kind, other: Formula | None = None) -> None:
    """Catches a misspelled word in quotes, where the words that it could be are known."""
    spelled_out = other is not None and isinstance(other.tree, tree.Text | tree.Items)
    if isinstance(formula.tree, tree.Text) and allowed.choices and not spelled_out:
        choose(allowed.noun, formula.tree.value, allowed.choices)
    if isinstance(formula.tree, tree.Choice):
        for branch in (formula.parts[0], formula.parts[2]):
            check_words(branch, allowed, other)


def _logic(node: tree.Logic, left: Formula, right: Formula) -> Formula:
    first, second = (side.must_be(YES_NO, f"Each side of {node.operator}").run for side in (left, right))
    if node.operator == "and":
        return Formula.of(node, YES_NO, lambda scope: first(scope) and second(scope), left, right)
    return Formula.of(node, YES_NO, lambda scope: first(scope) or second(scope), left, right)


def _not(node: tree.Not, claim: Formula) -> Formula:
    holds = claim.must_be(YES_NO, "What follows not").run
    return Formula.of(node, YES_NO, lambda scope: not holds(scope), claim)


def _choice(node: tree.Choice, yes: Formula, test: Formula, no: Formula) -> Formula:
    holds = test.must_be(YES_NO, "What follows if").run
    no.must_be(yes.kind, "What follows else")
    first, second = yes.run, no.run
    kind = _either([yes.kind, no.kind])
    return Formula.of(node, kind, lambda scope: first(scope) if holds(scope) else second(scope), yes, test, no)


def _either(kinds: list[Kind]) -> Kind:
    if len(kinds) == 1:
        return kinds[0]
    if any(not kind.fits(kinds[0]) for kind in kinds):
        raise TenfootError("This could be any of several kinds of value. Choose among values of one kind.")
    words = [word for kind in kinds for word in kind.choices] if all(kind.choices for kind in kinds) else []
    # A thing or a plain word is only a word.
    members = kinds[0].members if all(kind.members for kind in kinds) else {}
    return replace(kinds[0], choices=tuple(dict.fromkeys(words)), members=members)


def _provided(node: tree.Provided, deed: Formula, test: Formula) -> Formula:
    if not deed.kind.fits(ACTION):
        raise TenfootError("This has an if, so it needs an else.")
    does, holds = deed.run, test.must_be(YES_NO, "What follows if").run
    return Formula.of(node, ACTION, lambda scope: holds(scope) and does(scope), deed, test)


def _items(node: tree.Items, *items: Formula) -> Formula:
    if not items:
        return Formula.constant(node, LIST, ())
    runs = [item.must_be(items[0].kind, "Each thing in the list").run for item in items]
    kind, gather = Kind(LIST.name, holds=Kind(items[0].kind.name)), _bounded if items[0].kind.fits(LIST) else tuple
    return Formula.of(node, kind, lambda scope: gather([run(scope) for run in runs]), *items)


def _bounded(lists: list[Any]) -> tuple[Any, ...]:
    """Returns nested lists as a tuple, refusing any too large or deep: nesting lets a value double at each step."""
    waiting, size = [(each, 1) for each in lists], 0
    while waiting:
        (item, depth), size = waiting.pop(), size + 1
        if size > MAX_LISTED or depth > MAX_NESTING:
            raise TenfootError(f"A list of lists can be {MAX_NESTING} deep, and hold {MAX_LISTED:,} things in all.")
        waiting += [(each, depth + 1) for each in item] if isinstance(item, tuple) else []
    return tuple(lists)


def _call(node: tree.Call, language: Language) -> Formula:
    function = find("function", node.name, language.functions)
    if not isinstance(function, Function):
        return function(node, language)
    arguments = [compile_tree(argument, language) for argument in node.arguments]
    least, most = len(function.takes) - function.optional, len(function.takes)
    if len(arguments) < least or (len(arguments) > most and not function.repeats):
        takes = counted(most, "value") if least == most else f"{least} to {most} values"
        raise TenfootError(f"{node.name} takes {takes}, not {len(arguments)}.")
    for place, argument in enumerate(arguments):
        wanted = function.takes[min(place, most - 1)]
        check_words(argument.must_be(wanted, f"Value {place + 1} of {node.name}"), wanted)
    kind = function.gives if isinstance(function.gives, Kind) else function.gives(*arguments)
    return Formula.of(node, kind, function.build(*arguments), *arguments, footprint=function.footprint)


def _selector(node: tree.Member | tree.Lookup, language: Language) -> Formula:
    """What follows the dot or stands in the brackets: `.level` is `["level"]`."""
    if isinstance(node, tree.Member):
        return _text(node.name)
    return compile_tree(node.at, language).must_be(TEXT, "What is in the brackets")


def _member(node: tree.Member | tree.Lookup, language: Language) -> Formula:
    if isinstance(node, tree.Lookup) and isinstance(node.of, tree.Name) and key(node.of.name) not in language.names:
        choose("table", node.of.name, language.tables)
    owner = compile_tree(node.of, language)
    if not owner.kind.members:
        owner.must_be(RECORD, "What stands before . or [")
    selector, members = _selector(node, language), owner.kind.members
    if owner.kind is ANYTHING:
        return owner
    possible = [choose("value", word, members) for word in selector.kind.choices]
    if not possible:
        raise TenfootError("What is in the brackets needs a list of choices.")
    kind, reads = _either([members[name] for name in possible]), Footprint(members=frozenset(possible))
    of, which, only = owner.run, selector.run, possible[0]
    if isinstance(node, tree.Member):
        return Formula.of(node, kind, lambda scope: of(scope)[only], owner, selector, footprint=reads)
    return Formula.of(
        node, kind, lambda scope: of(scope)[choose("value", which(scope), possible)], owner, selector, footprint=reads
    )


def _lookup(node: tree.Member | tree.Lookup, language: Language) -> Formula | None:
    """Compiles `table[row]`, `table[row].column` or `table[row][column]`. None if the node is not a table lookup."""
    row = node.of if isinstance(node.of, tree.Lookup) else node
    if isinstance(row, tree.Lookup) and isinstance(row.of, tree.Call) and row.of.name == "table" and row is not node:
        return _lookup_by_name(row.of, row.at, _selector(node, language), language)
    if not (isinstance(row, tree.Lookup) and isinstance(row.of, tree.Name)):
        return None
    name = match(row.of.name, language.tables)
    namesake = language.names.get(key(row.of.name))
    if name is None or (namesake and namesake.kind.name == RECORD.name):
        return None
    table = language.tables[name]
    at = compile_tree(row.at, language).must_be(table.key_kind, f"What is looked up in {name}")
    check_words(at, table.key_kind)
    selector = _only_column(table) if row is node else _selector(node, language)
    columns: list[Column] = [find("column", word, table.columns) for word in selector.kind.choices or table.columns]
    kind = _either([column.kind for column in columns])

    def cell(scope: Scope) -> Any:
        column = columns[0] if len(columns) == 1 else find("column", selector.run(scope), table.columns)
        return table.cell(at.run(scope), column, scope.dice)

    reads = Footprint(tables=frozenset([table.name]), throws_dice=any(column.rolls for column in columns))
    return Formula.of(tree.Lookup(tree.Name(table.name), row.at), kind, cell, at, selector, footprint=reads)


def _lookup_by_name(call: tree.Call, row: Node, selector: Formula, language: Language) -> Formula:
    """Compiles `table(class)[level].xp`, where the table is chosen by name when the formula runs.

    The lookup raises `Absent` if there is no such table, or it lacks the column.
    """
    if len(call.arguments) != 1:
        raise TenfootError("Write table as in table(me.class)[me.level].xp.")
    name, at = compile_tree(call.arguments[0], language).must_be(TEXT, "A table's name"), compile_tree(row, language)
    candidates = name.kind.choices or list(language.tables_headed(selector.kind.choices)) or language.tables
    named = [find("table", each, language.tables) for each in candidates]
    fitting = {key(each.name): each for each in named if each.key_kind.fits(at.kind)}
    headings = {key(heading): heading for each in fitting.values() for heading in each.columns}
    wanted = {key(choose("column", word, headings.values())) for word in selector.kind.choices} or set(headings)
    columns = {
        (place, key(heading)): (table, column)
        for place, table in fitting.items()
        for heading, column in table.columns.items()
        if key(heading) in wanted
    }
    if not columns:
        raise TenfootError(f"No such table is looked up by {at.kind.name}.")

    def cell(scope: Scope) -> Any:
        which, heading = name.run(scope), selector.run(scope)
        if not (found := columns.get((key(which), key(heading)))):
            raise Absent(f"There is no {which} table with a column headed {heading}.")
        return found[0].cell(at.run(scope), found[1], scope.dice)

    reads = Footprint(
        tables=frozenset(table.name for table, _ in columns.values()),
        throws_dice=any(column.rolls for _, column in columns.values()),
    )
    kind = _either([column.kind for _, column in columns.values()])
    return Formula.of(call, kind, cell, name, at, selector, footprint=reads)


def _only_column(table: Table) -> Formula:
    if len(table.columns) != 1:
        example = next(iter(table.columns), "column").replace(" ", "_")
        raise TenfootError(f"Say which column of {table.name}, as in {table.name}[...].{example}.")
    [heading] = table.columns
    return _text(heading)


_COMBINERS: dict[type, Callable[..., Formula]] = {
    tree.Arithmetic: _arithmetic,
    tree.Comparison: _comparison,
    tree.Logic: _logic,
    tree.Not: _not,
    tree.Choice: _choice,
    tree.Provided: _provided,
    tree.Items: _items,
}
