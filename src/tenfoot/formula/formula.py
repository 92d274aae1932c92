"""A compiled formula, and the language in which one is compiled."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import itemgetter
from typing import Any

from tenfoot.dice.sources import Dice
from tenfoot.dice.tree import Call, Name, Node
from tenfoot.errors import TenfootError
from tenfoot.formula.faults import Faults, RulebookError
from tenfoot.formula.footprint import NOTHING, Footprint
from tenfoot.formula.lookup_tables import Table
from tenfoot.formula.values import NO_DICE, Kind, Run, scope_of
from tenfoot.frozen import frozen, frozen_unique
from tenfoot.things.lexicon import PLAIN, Lexicon
from tenfoot.words import abbreviations, key, match, unknown

MAX_DEPTH = 150
MAX_PARTS = 300_000


@frozen_unique
class Formula:
    """A compiled formula. `run(scope)` gives its value, `parts` are its operands, and `tree` is what was parsed."""

    run: Run
    kind: Kind
    tree: Node
    parts: tuple["Formula", ...] = ()
    footprint: Footprint = NOTHING
    depth: int = 1
    size: int = 1

    @classmethod
    def of(cls, tree: Node, kind: Kind, run: Run, *parts: "Formula", footprint: Footprint = NOTHING) -> "Formula":
        """Builds a formula from compiled operands. `footprint` is what this step adds to the operands' footprints."""
        depth = size = 1
        for part in parts:
            depth, size = max(depth, part.depth + 1), size + part.size
            footprint = footprint.plus(part.footprint)
        if depth > MAX_DEPTH:
            raise TenfootError(f"This goes through too many other formulas: the limit is {MAX_DEPTH} steps.")
        return cls(run, kind, tree, parts, footprint, depth, size)

    @classmethod
    def constant(cls, tree: Node, kind: Kind, value: object) -> "Formula":
        return cls(lambda scope: value, kind, tree)

    @classmethod
    def named(cls, name: str, kind: Kind, meaning: "Formula | None" = None) -> "Formula":
        """A formula that reads `name` from the scope.

        `meaning` is the name's definition, whose footprint it inherits.
        """
        run, node, footprint = _reading(name)
        if meaning:
            return cls(run, kind, node, (), meaning.footprint.plus(footprint), meaning.depth + 2)
        return cls(run, kind, node, (), footprint)

    @property
    def rolls(self) -> bool:
        return self.footprint.throws_dice

    def given(self, **values: object) -> Any:
        """Its value, where it throws no dice and reads only these."""
        return self.run(scope_of(values, NO_DICE))

    def must_be(self, wanted: Kind, what: str = "This") -> "Formula":
        if not self.kind.fits(wanted):
            raise TenfootError(f"{what} should be {wanted.name}, but it is {self.kind.name}.")
        return self


@lru_cache(maxsize=1024)
def _reading(name: str) -> tuple[Run, Name, Footprint]:
    return itemgetter(name), Name(name), Footprint(names=frozenset([name]))


def work_out(formulas: Mapping[str, Formula], known: Mapping[str, Any], dice: Dice) -> dict[str, Any]:
    """Evaluates named formulas, which may use each other. A value in `known` overrides the formula of that name."""
    scope = scope_of(known, dice, {name: each.run for name, each in formulas.items()})
    return {name: scope[name] for name in formulas}


@frozen
class Function:
    """A function that formulas can call. `build` takes the compiled arguments and returns the code to run.

    The last `optional` arguments can be left out, and with `repeats` the last can be repeated.
    """

    takes: tuple[Kind, ...]
    gives: Kind | Callable[..., Kind]
    build: Callable[..., Run]
    optional: int = 0
    repeats: bool = False
    footprint: Footprint = NOTHING


# A special form: a function that is given its arguments as syntax trees, and compiles them itself.
Form = Callable[[Call, "Language"], Formula]


@dataclass
class Allowance:
    parts: int = MAX_PARTS

    def spend(self) -> None:
        self.parts -= 1
        if self.parts < 0:
            raise RulebookError([f"These rulebooks are too large: the limit is {MAX_PARTS:,} parts of formulas."])


@frozen
class Language:
    """The names, tables and functions that a formula may use at one place in a rulebook.

    Each of `secrets` is the footprint of reading one thing that players must not learn.
    """

    faults: Faults
    tables: Mapping[str, Table]
    functions: Mapping[str, Function | Form]
    names: Mapping[str, Formula] = field(default_factory=dict)
    allowance: Allowance = field(default_factory=Allowance)
    secrets: tuple[Footprint, ...] = ()
    lexicon: Lexicon = PLAIN
    # Names the tables that may have a column with one of some headings, without reading those that cannot.
    tables_headed: Callable[[Sequence[str]], Iterable[str]] = lambda headings: ()

    def hiding(self, secrets: Iterable[Footprint]) -> "Language":
        return replace(self, secrets=(*self.secrets, *secrets))

    def shows_a_secret(self, footprint: Footprint) -> bool:
        return any(map(footprint.covers, self.secrets))

    def knowing(self, kinds: Mapping[str, Kind]) -> "Language":
        return self.with_names({name: Formula.named(name, kind) for name, kind in kinds.items()})

    def unused(self, kinds: Mapping[str, Kind], *taken: str) -> dict[str, Kind]:
        """The entries of `kinds` whose names are not yet a value, a table or in `taken`.

        This lets a built-in name give way to an older rulebook that already uses it for something else.
        """
        used = {*self.names, *map(key, taken)}
        return {name: kind for name, kind in kinds.items() if key(name) not in used and not match(name, self.tables)}

    def with_names(self, names: Mapping[str, Formula]) -> "Language":
        return replace(self, names={**self.names, **{key(name): each for name, each in names.items()}})

    def with_functions(self, functions: Mapping[str, Function | Form]) -> "Language":
        return replace(self, functions={**self.functions, **functions})

    def name(self, name: str) -> Formula:
        if found := self.names.get(key(name)):
            return found
        if match(name, self.tables):
            raise TenfootError(f"{name} is a table. Look something up in it, as in {name}[level].")
        members = self.names["me"].kind.members if "me" in self.names else {}
        if member := match(name, members) or next(iter(abbreviations(name, members)), None):
            raise TenfootError(f"To read {member} from a character's sheet, write me.{member}.")
        for known in self.names.values():
            if choice := match(name, known.kind.choices):
                raise TenfootError(f'Words go in quotes in a formula. Write "{choice}".')
        raise unknown("value", name, [known.tree.name for known in self.names.values() if isinstance(known.tree, Name)])
