"""A check's formulas as they stand under the settings in force, with nothing left in them that cannot matter."""

from collections.abc import Iterable
from dataclasses import replace

from tenfoot.dice import tree
from tenfoot.dice.tree import Node
from tenfoot.errors import TenfootError
from tenfoot.formula.compiler import compile_tree
from tenfoot.formula.formula import Allowance, Formula
from tenfoot.formula.values import NO_DICE, YES_NO, Unrolled, scope_of
from tenfoot.frozen import frozen
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.rules import Rules

YES, NO = tree.Name("yes"), tree.Name("no")

# A named formula with more parts than this is explained on a line of its own.
_SHORT_AMOUNT = 5
_SHORT_CLAIM = 16
_ROLLING = ("dice", "faces", "rolled")


@frozen
class Cell(Node):
    """A look-up in a table. Any other Lookup is a creature's member."""

    table: str
    at: Node
    column: Node


class Simplifier:
    """Simplifies formulas for display, by filling in settings and short named formulas and folding constants.

    `terms` collects the named formulas that are too long to write in place.
    """

    def __init__(self, check: Check | None, rules: Rules) -> None:
        self._rules = rules
        self._lets, self._firsts, self._froms = (check.lets, check.firsts, check.froms) if check else ({}, {}, {})
        self._in_place: dict[str, Node] = {}
        self._known: dict[Node, Node] = {}
        self.terms: dict[str, Node] = {}

    def rule_out(self, formula: Formula, claim: Node) -> None:
        """Records that a row's condition is false, so that the rows below it can be simplified on that basis."""
        if not _throws(formula):
            self._known |= {claim.claim: YES} if isinstance(claim, tree.Not) else {claim: NO}

    def reached(self, nodes: Iterable[Node]) -> set[Node]:
        """Every node within `nodes`, and within the named formulas that they refer to."""
        reached: set[Node] = set()
        waiting = list(nodes)
        while waiting:
            if (node := waiting.pop()) not in reached:
                reached.add(node)
                named = isinstance(node, tree.Name) and self.terms.get(node.name)
                waiting += [named] if named else node.parts
        return reached

    def __call__(self, formula: Formula) -> Node:
        node = self._folded(self._rebuilt(formula))
        if isinstance(node, tree.Not) and node.claim in self._known:
            return NO if self._known[node.claim] == YES else YES
        return self._known.get(node, node)

    def _rebuilt(self, formula: Formula) -> Node:
        node = formula.tree
        if isinstance(node, tree.Name):
            return self._named(node.name, formula)
        if not formula.parts:
            return node
        if isinstance(node, tree.Choice):
            return self._choice(*formula.parts)
        parts = [self(part) for part in formula.parts]
        match node:
            case tree.Member() | tree.Lookup() if formula.parts[0].kind.members:
                return self._member(*parts)
            case tree.Lookup(tree.Name(table)):
                return Cell(table, *parts)
            case tree.Logic(word):
                return _logic(word, *parts)
            case tree.Arithmetic(sign):
                return _arithmetic(sign, *parts)
            case tree.Comparison(sign):
                return tree.Comparison(sign, *parts)
            case tree.Not():
                return parts[0].claim if isinstance(parts[0], tree.Not) else tree.Not(parts[0])
            case tree.Provided():
                return parts[0] if parts[1] == YES else tree.Provided(*parts)
            case tree.Call("shift"):
                ends = [tree.Text(formula.kind.choices[end]) for end in (0, -1)]
                return parts[0] if parts[1] == tree.Number(0) else tree.Call("shift", (*parts, *ends))
            case tree.Call(name):
                return tree.Call(name, tuple(parts))
        return tree.Items(tuple(parts))

    def _member(self, owner: Node, member: Node) -> Node:
        """A look-up of a creature's field.

        If an input names the field, the input's `from` formula is put in its place.
        """
        if isinstance(member, tree.Name) and (source := self._froms.get(member.name)):
            member = self(source)
        if isinstance(member, tree.Choice):
            return tree.Choice(tree.Lookup(owner, member.yes), member.test, tree.Lookup(owner, member.no))
        return tree.Lookup(owner, member)

    def _choice(self, yes: Formula, test: Formula, no: Formula) -> Node:
        claim = self(test)
        if claim in (YES, NO):
            return self(yes if claim == YES else no)
        return tree.Choice(self(yes), claim, self(no))

    def _named(self, name: str, reading: Formula) -> Node:
        meaning = self._lets.get(name) or self._firsts.get(name)
        if meaning is None:
            # These words go on the players' sheet, so a secret setting is named and never filled in.
            if self._rules.language.shows_a_secret(reading.footprint):
                return tree.Name(name)
            # Only a setting or a word such as yes has a value before anything is known.
            try:
                return literal(reading.run(scope_of({}, NO_DICE)))
            except TenfootError:
                return tree.Name(name)
        if name not in self._in_place:
            node = self(meaning)
            longest = _SHORT_CLAIM if meaning.kind.fits(YES_NO) else _SHORT_AMOUNT
            parts = list(node.walk())
            wordy = (tree.Choice,) if meaning.kind.fits(YES_NO) else (tree.Choice, tree.Call, Cell)
            awkward = any(isinstance(part, wordy) for part in parts)
            if name == "roll" or name in self._firsts or _throws(meaning) or awkward or len(parts) > longest:
                self.terms[name], node = node, tree.Name(name)
            self._in_place[name] = node
        return self._in_place[name]

    def _folded(self, node: Node) -> Node:
        """The node's value as a literal if all its parts are literals, or else the node unchanged."""
        if not node.parts or isinstance(node, tree.Items) or not all(map(is_literal, node.parts)):
            return node
        lookup = isinstance(node, Cell) and tree.Lookup(tree.Lookup(tree.Name(node.table), node.at), node.column)
        try:
            language = replace(self._rules.language, allowance=Allowance())
            return literal(compile_tree(lookup or node, language).run(scope_of({}, NO_DICE)))
        except (TenfootError, Unrolled):
            return node


def literal(value: object) -> Node:
    if isinstance(value, bool):
        return YES if value else NO
    if isinstance(value, tuple):
        return tree.Items(tuple(map(literal, value)))
    return tree.Number(value) if isinstance(value, int) else tree.Text(str(value))


def is_literal(node: Node) -> bool:
    if isinstance(node, tree.Items):
        return all(map(is_literal, node.items))
    return isinstance(node, tree.Number | tree.Text) or node in (YES, NO)


def _throws(formula: Formula) -> bool:
    """Whether it throws dice of its own, so that writing it twice would mean two throws."""
    if not formula.rolls or isinstance(formula.tree, tree.Name):
        return False
    own = isinstance(formula.tree, tree.Lookup) or (
        isinstance(formula.tree, tree.Call) and formula.tree.name in _ROLLING
    )
    return own or not formula.parts or any(map(_throws, formula.parts))


def _logic(word: str, left: Node, right: Node) -> Node:
    settles, changes_nothing = (NO, YES) if word == "and" else (YES, NO)
    if settles in (left, right):
        return settles
    if changes_nothing in (left, right):
        return right if left == changes_nothing else left
    return tree.Logic(word, left, right)


def _arithmetic(sign: str, left: Node, right: Node) -> Node:
    if right == tree.Number(0 if sign in "+-" else 1):
        return left
    if sign == "+" and left == tree.Number(0):
        return right
    if sign in "+-" and isinstance(right, tree.Number) and right.value < 0:
        return tree.Arithmetic("-" if sign == "+" else "+", left, tree.Number(-right.value))
    return tree.Arithmetic(sign, left, right)
