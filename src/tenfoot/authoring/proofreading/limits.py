"""Catches a test that waits for a field to go below its least value, which a rule can never make it do."""

from collections.abc import Iterator, Mapping

from tenfoot.authoring.rehearsal.book_rows import BookRow
from tenfoot.dice import tree
from tenfoot.rulebook.fields import Field
from tenfoot.words import listed, match, spoken


def below_the_least(row: BookRow, fields: Mapping[str, Field]) -> str | None:
    formulas = [row.rule.test, *row.rule.deeds] if row.rule else []
    formulas += [row.outcome.when, *row.outcome.deeds] if row.outcome else []
    for node in (node for formula in formulas if formula for node in formula.tree.walk()):
        match node:
            case tree.Comparison("=" | "!=" | "<=" | ">", left, tree.Number(awaited)):
                pass
            case tree.Comparison("<" | ">=", left, tree.Number(bound)):
                awaited = bound - 1
            case _:
                continue
        held = [each for each in _compared(left, fields) if each.ask.min is not None and each.ask.min > awaited]
        if held:
            names, first = listed(spoken(each.name) for each in held), held[0]
            return (
                f"No rule can lower {names} below {first.ask.min}, so this test never sees {awaited}. "
                f"Test the loss before you take it off, as in me.{first.name} <= loss."
            )
    return None


def _compared(node: tree.Node, fields: Mapping[str, Field]) -> Iterator[Field]:
    """The field of a character's sheet that this is, or those that it takes the least of."""
    match node:
        case tree.Member(tree.Name("me" | "it" | "target" | "attacker"), name) if found := match(name, fields):
            yield fields[found]
        case tree.Call("min", arguments):
            yield from (each for argument in arguments for each in _compared(argument, fields))
