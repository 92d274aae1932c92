"""Words of the rule language, each defined together with its help, so that the editor's help can lack none."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from tenfoot.frozen import frozen

T = TypeVar("T", covariant=True)


@frozen
class Term(Generic[T]):
    """A function, verb, trigger or name.

    `meaning` is what the compiler needs. `says` is a sentence for a referee, and `example` is a whole rulebook that
    uses the term, which a test plays on each base game. `takes` names the values of a function or a verb.
    """

    meaning: T
    says: str
    example: str
    takes: str | None = None


def meanings(terms: Mapping[str, Term[T]]) -> dict[str, T]:
    return {name: term.meaning for name, term in terms.items()}


def a_check(name: str, succeeds: str) -> str:
    """An example that is a check."""
    return f"[check.{name}]\nsucceeds = '{succeeds}'\n"


def a_rule(
    when: str, do: str = "", *, if_: str = "", who: str = "", say: str = "", under: str = "fight", needs: str = ""
) -> str:
    """An example that is one row of a table of rules. `needs` follows it: more keys of its section, or others."""
    cells = {"when": when, "if": if_, "who": who, "do": do, "say": say}
    columns = [(name.ljust(len(cell)), cell.ljust(len(name))) for name, cell in cells.items() if cell]
    headings, row = (" | ".join(line).rstrip() for line in zip(*columns, strict=True))
    return f'[{under}]\nrules = """\n{headings}\n{row}\n"""\n{needs}'


def a_monster(when: str, do: str, *, if_: str = "", who: str = "", needs: str = "") -> str:
    """An example that is a monster with one rule."""
    numbers = 'hit_dice = 3\nac_ascending = 12\nattacks = [{ name = "bite", count = 2, damage = "1d4" }]\n'
    return a_rule(when, do, if_=if_, who=who, under="monster.Howler", needs=numbers + needs)
