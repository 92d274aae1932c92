"""A simplified formula, in words."""

import re
from collections.abc import Mapping

from tenfoot.dice import tree
from tenfoot.dice.notation import needs_brackets
from tenfoot.dice.tree import Node
from tenfoot.formula.lookup_tables import Table
from tenfoot.rulebook.checks.check import Check
from tenfoot.text.simplifying import NO, YES, Cell
from tenfoot.words import capital, key, listed, spoken

_SIGNS = {"+": "plus", "-": "minus", "×": "times", "/": "divided by"}
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "in": "not in", "not in": "in"}
_COMPARED = {
    "=": "is {}",
    "!=": "is not {}",
    "<": "is under {}",
    "<=": "is at or under {}",
    ">": "is over {}",
    ">=": "is at least {}",
}
_COMPARED_WITH_NUMBER = _COMPARED | {"<=": "is {} or less", ">=": "is {} or more"}
_OWNERS = {"me": "the character", "foe": "the opponent", "last": "the last try", "it": "the one affected"}
_OWNERS |= {"<item>": "it", "day": "the day"}
_REMEMBERED = {"tries": "the number of earlier tries here", "turn": "the dungeon turn", "marks": "the obstacle's marks"}
_OF_A_BLOW = {"amount": "the damage", "kind": "the kind of damage", "most": "the most that the blow could deal"}
_FUNCTIONS = {
    "abs": "the size of ({}), plus or minus",
    "character": "the character named as {}",
    "count": "the number of things in {}",
    "either": "{}, or failing that {}",
    "faces": "the faces of {}",
    "highest": "the highest of {}",
    "levels": "{}'s levels of {}",
    "lowest": "the lowest of {}",
    "matching": "the most that match among {}",
    "most": "the most that {} can come to",
    "rolled": "{}, with its dice rolled",
    "rolls": "{} rolls of {}",
    "thing": "the {1} in {0}",
    "total": "the sum of {}",
    "without": "{} other than {}",
}
# The calls that give a yes or a no, and so are worded as clauses.
_QUESTIONS = ("has", "saves", "fails", "passes", "chooses")
# The calls whose words would run into those around them.
_LOOSE = ("min", "max", "shift", "either", "without")
_FACTS = {"once": "it is{} the first time", "resting": "the party is{} resting"}
_FACTS |= {"was_hit": "they were{} hit in this round"}
# The engine's own yes-or-no values that follow a dot, each as it holds and as it does not.
_PARTS = {
    ("blow", "by_attack"): ("the blow is an attack", "the blow is not an attack"),
    ("blow", "critical"): ("the blow is critical", "the blow is not critical"),
    ("blow", "ranged"): ("the blow comes from afar", "the blow does not come from afar"),
    ("blow", "hit"): ("the blow hits", "the blow misses"),
    ("blow", "fatal"): ("the blow kills", "the blow does not kill"),
    ("spell", "known"): ("the caster knows the spell", "the caster does not know the spell"),
}
_HOLDERS = ("me", "foe", "it", "target", "attacker", "source", "party")
_DENIALS = [(r"\b(has|is) an? ", r"\1 no "), (r"\b(is|are|was|can|has(?= been))\b", r"\1 not")]


class Phrases:
    """Words formulas as clauses and as noun phrases. `check` is the one that they belong to, if any."""

    def __init__(self, check: Check | None, tables: Mapping[str, Table]) -> None:
        self._name, self._inputs, self._tables = check.name if check else "", check.inputs if check else {}, tables

    def claim(self, node: Node, holds: bool = True) -> str:
        """A yes/no formula as a clause, or with `holds` false, its opposite."""
        match node:
            case tree.Not(claim):
                return self.claim(claim, not holds)
            case tree.Logic("and", tree.Comparison(">=", one, low), tree.Comparison("<=", same, high)) if one == same:
                between = f"from {self._bounded(low)} to {self._bounded(high)}"
                return f"{self._bounded(one)} is {'' if holds else 'not '}{between}"
            case tree.Logic(word, left, right):
                joined = word if holds else {"and": "or", "or": "and"}[word]
                return f" {joined} ".join(self._clause(side, node, holds) for side in (left, right))
            case tree.Comparison(sign, left, right):
                return self._comparison(sign if holds else _OPPOSITES[sign], left, right)
            case tree.Choice(yes, test, no):
                return f"{self.claim(no, holds)} (or, if {self.claim(test)}, {self.claim(yes, holds)})"
            case tree.Call("has", (Cell(table, at),)):
                return f"the {_title(table)} table has {'an' if holds else 'no'} entry for {self.amount(at)}"
            case tree.Call("has", (tree.Name("blow" | "attacker" as name),)):
                return f"there is {'a' if holds else 'no'}{'n' * (holds and name[0] == 'a')} {name}"
            case tree.Call("saves" | "fails" as name, (against, *rest)):
                terms = ", ".join(
                    f"{what} {self.amount(each)}" for what, each in zip(("DC", "bonus"), rest, strict=False)
                )
                made = "succeeds" if holds == (name == "saves") else "fails"
                return f"a save against {self.amount(against)}{f' ({terms})' if terms else ''} {made}"
            case tree.Call("passes", arguments):
                return f"{self.called_check(arguments)} {'succeeds' if holds else 'fails'}"
            case tree.Call("chooses", (choice, *_)):
                return f"they {'choose' if holds else 'do not choose'} to {self.amount(choice)}"
            case tree.Call("either", (value, instead)):
                fallback = "" if instead == NO else f" (or, if that is not known, {self.claim(instead, holds)})"
                return self.claim(value, holds) + fallback
            case Cell(table, at, tree.Text(column)):
                marks = "marks" if holds else "does not mark"
                return f"the {_title(table)} table {marks} {self._bounded(at)} as “{spoken(column)}”"
            case tree.Lookup(owner, tree.Text(name)) | tree.Member(owner, name):
                return self._fact_about(owner, name, holds)
            case tree.Call("has", (value,)):
                return f"{self.amount(value)} is {'' if holds else 'not '}known"
            case tree.Name(name) if node not in (YES, NO):
                return self._fact(name, holds)
        if node in (YES, NO):
            return "always" if (node == YES) == holds else "never"
        return f"{self.amount(node)} {'applies' if holds else 'does not apply'}"

    def called_check(self, arguments: tuple[Node, ...]) -> str:
        """The check that `check` or `passes` calls for, with any inputs."""
        name, *inputs = arguments
        given = [f"{spoken(self.amount(each.parts[0]))}: {self.amount(each.parts[1])}" for each in inputs]
        return f"“{capital(spoken(getattr(name, 'value', '')))}”" + (f" ({', '.join(given)})" if given else "")

    def _clause(self, side: Node, within: tree.Logic, holds: bool) -> str:
        alike = isinstance(side, tree.Logic) and side.operator == within.operator
        inner = side.claim if isinstance(side, tree.Not) else side
        return (
            f"({self.claim(side, holds)})" if isinstance(inner, tree.Logic) and not alike else self.claim(side, holds)
        )

    def _fact_about(self, owner: Node, name: str, holds: bool) -> str:
        """A yes or no that follows a dot, such as blow.ranged or me.shield."""
        called, whom = owner.name if isinstance(owner, tree.Name) else "", self._bounded(owner)
        if wordings := _PARTS.get((called, name)):
            return wordings[0 if holds else 1]
        if called == "last":
            return f"“{spoken(name)}” {'applied' if holds else 'did not apply'} at the last try"
        if name == "lit" and called not in _HOLDERS:
            return f"{whom} is {'' if holds else 'not '}lit"
        if called in _HOLDERS:
            return f"{whom} has {'' if holds else 'no '}“{spoken(name)}”"
        return f"“{spoken(name)}” {'applies' if holds else 'does not apply'} to {whom}"

    def _fact(self, name: str, holds: bool) -> str:
        if name in _FACTS and name not in self._inputs:
            return _FACTS[name].format("" if holds else " not")
        if name == "chosen" and not self._name:
            return f"the referee has {'' if holds else 'not '}asked for it"
        if name == "tried":
            return f"the character has {'' if holds else 'not '}tried here before"
        field = self._inputs.get(name)
        if field and (whether := re.fullmatch(r"Whether (.+?)\.?", field.ask.about)):
            clause = whether[1]
            if holds:
                return clause
            for pattern, denial in _DENIALS if not re.search(r"\b(and|or)\b", clause) else ():
                if (denied := re.sub(pattern, denial, clause, count=1)) != clause:
                    return denied
        return f"“{spoken(name)}” {'applies' if holds else 'does not apply'}"

    def _comparison(self, sign: str, left: Node, right: Node) -> str:
        if sign in ("=", "!=") and right in (YES, NO):
            return self.claim(left, (sign == "=") == (right == YES))
        subject, holds = self._bounded(left), sign == "in"
        if sign not in ("in", "not in"):
            forms = _COMPARED_WITH_NUMBER if isinstance(right, tree.Number) else _COMPARED
            return f"{subject} {forms[sign].format(self._bounded(right))}"
        if isinstance(right, tree.Items):
            return f"{subject} is {'' if holds else 'not '}{listed(map(self.amount, right.items), 'or')}"
        if right == tree.Name("marks"):
            return f"the obstacle is {'' if holds else 'not '}marked as {subject}"
        return f"{self.amount(right)} {'includes' if holds else 'does not include'} {subject}"

    def amount(self, node: Node) -> str:
        """A formula as a noun phrase, such as "the character's level plus 2"."""
        match node:
            case tree.Number(value):
                return str(value)
            case tree.Text(value):
                return "this check" if key(value) == key(self._name) else value
            case tree.Pool():
                return _pool(node)
            case tree.Name(name):
                return name if node in (YES, NO) else (_OWNERS | _REMEMBERED).get(name) or _the(spoken(name))
            case tree.Member(tree.Name("blow"), name) if name in _OF_A_BLOW:
                return _OF_A_BLOW[name]
            case tree.Member(owner, name):
                return self._member(owner, tree.Text(name))
            case tree.Items(items):
                return listed(map(self.amount, items))
            case tree.Arithmetic():
                return self._arithmetic(node)
            case tree.Choice():
                return self._choice(node)
            case Cell(table, at, column):
                return self._cell(self._tables[table], at, column)
            case tree.Lookup(owner, member):
                return self._member(owner, member)
            case tree.Call(name, arguments) if name not in _QUESTIONS:
                return self._call(name, arguments)
        return f"whether {self.claim(node)}"

    def _bounded(self, node: Node) -> str:
        """The formula as a noun phrase, in brackets if it would otherwise run into the words around it."""
        loose = isinstance(node, tree.Choice) or (isinstance(node, tree.Call) and node.name in _LOOSE)
        return f"({self.amount(node)})" if loose else self.amount(node)

    def _arithmetic(self, node: tree.Arithmetic) -> str:
        def side(part: Node, on_right: bool) -> str:
            mixed = isinstance(part, tree.Arithmetic) and (part.operator in "+-") != (node.operator in "+-")
            bracketed = (
                mixed or (isinstance(part, Cell) and not on_right) or needs_brackets(part, node, on_right=on_right)
            )
            return f"({self.amount(part)})" if bracketed else self._bounded(part)

        if node.operator == "-" and node.left == tree.Number(0):
            return f"minus {side(node.right, True)}"
        words = f"{side(node.left, False)} {_SIGNS[node.operator]} {side(node.right, True)}"
        return f"{words}, rounded down" if node.operator == "/" else words

    def _choice(self, node: tree.Choice) -> str:
        match node:
            case tree.Choice(value, tree.Call("has", (wanted,)), instead) if value == wanted:
                return f"{self.amount(value)}, or failing that {self.amount(instead)}"
            case tree.Choice(tree.Arithmetic("-", high, low), tree.Comparison(">" | ">=", over, under), tree.Number(0)):
                if (high, low) == (over, under):
                    return f"how far {self.amount(high)} is over {self.amount(low)}, if at all"
        return f"{self._bounded(node.yes)} if {self.claim(node.test)}, otherwise {self.amount(node.no)}"

    def _cell(self, table: Table, at: Node, column: Node) -> str:
        row = self._bounded(at) if not isinstance(at, tree.Pool) else f"a roll of {at.notation}"
        if len(table.columns) == 1:
            return f"what the {_title(table.name)} table gives for {row}"
        heading = self.amount(column)
        under = heading if heading == "this check" or not isinstance(column, tree.Text) else f"“{spoken(heading)}”"
        return f"what the {_title(table.name)} table gives under {under} for {row}"

    def _member(self, owner: Node, member: Node) -> str:
        if isinstance(owner, tree.Call) and isinstance(member, tree.Text):
            return f"the {spoken(member.value)} of {self._bounded(owner)}"
        whose = self.amount(owner)
        if owner == tree.Name("last") and isinstance(member, tree.Text):
            return f"the {spoken(member.value)} at the last try"
        if isinstance(member, tree.Text):
            possessive = whose if whose.endswith(" printed") else f"{whose}'s"
            return f"{possessive} {spoken(member.value)}"
        return f"{whose}'s chosen {self._bounded(member).removeprefix('the ')}"

    def _call(self, name: str, arguments: tuple[Node, ...]) -> str:
        first, *rest = map(self._bounded, arguments)
        match name, arguments:
            case ("min" | "max", _):
                extreme = {"min": "low", "max": "high"}[name] + ("er" if len(rest) == 1 else "est")
                return f"the {extreme} of {listed([first, *rest])}"
            case ("dice", (_, tree.Number(sides))):
                return f"as many d{sides} as {first}"
            case ("dice", (count, _)):
                return f"{'a die' if count == tree.Number(1) else f'{first} dice'} with as many sides as {rest[0]}"
            case ("shift", (_, tree.Arithmetic("-", tree.Number(0), steps), _, _)):
                return f"{first}, moved toward {rest[1]} by {self._bounded(steps)}"
            case ("shift", (_, tree.Number(steps), _, _)):
                return f"{first}, moved toward {rest[1 if steps < 0 else 2]} by {abs(steps)}"
            case ("shift", _):
                return f"{first}, moved toward {rest[2]} by {rest[0]}"
            case ("tally", _):
                return listed([first, *rest])
            case ("table", _):
                return f"what the table for {first} gives under “{spoken(rest[1])}” for {rest[0]}"
            case ("count", (_, _)):
                return f"the number of {rest[0]} in {first}"
            case ("total", (_, _)):
                return f"the sum, for each thing in {first}, of {rest[0]}"
        return _FUNCTIONS[name].format(first, *rest) if name in _FUNCTIONS else f"{name}({', '.join([first, *rest])})"


def _the(noun: str) -> str:
    if re.match(r"(?:the|their|my|your|his|her|its|our) ", noun):
        return noun
    return f"the number {noun}" if noun.startswith("to ") else f"the {noun}"


def _title(table: str) -> str:
    return capital(spoken(table))


def _pool(pool: tree.Pool) -> str:
    if pool.fate or pool.rerolls or pool.floor or pool.successes is not None:
        return pool.notation
    dice = f"{pool.count if pool.count != 1 else 'a '}d{pool.sides}"
    if pool.keep < pool.count:
        dice = f"the {'lowest' if pool.lowest else 'highest'}{f' {pool.keep}' if pool.keep != 1 else ''} of {dice}"
    return f"{dice} (roll again and add on each {pool.sides})" if pool.explodes else dice
