"""The kinds of value that formulas handle, and the scope in which they find them."""

from collections.abc import Callable, Mapping
from dataclasses import field
from typing import Any

from tenfoot.dice.sources import Dice
from tenfoot.errors import Advice, TenfootError
from tenfoot.frozen import frozen
from tenfoot.things.lexicon import Lexicon
from tenfoot.words import listed

Value = int | bool | str | tuple[str, ...]


@frozen
class Kind:
    """The type of a formula's value.

    `choices` are the only words that a text, or a list's items, can be. `members` are the names allowed after a dot.
    `holds` is the type of a list's items, if known. A list with a `lexicon` holds the words for things.
    """

    name: str
    choices: tuple[str, ...] = ()
    members: Mapping[str, "Kind"] = field(default_factory=dict)
    holds: "Kind | None" = None
    lexicon: Lexicon | None = None
    # What an error calls one of the choices.
    noun: str = "choice"

    def fits(self, wanted: "Kind") -> bool:
        return self.name == wanted.name or ANYTHING.name in (self.name, wanted.name)


NUMBER = Kind("a number")
YES_NO = Kind("yes or no")
TEXT = Kind("text")
LIST = Kind("a list")
NUMBERS = Kind(LIST.name, holds=NUMBER)
TIME = Kind("a length of time")
RECORD = Kind("a creature or record")
ACTION = Kind("something to do")
ANYTHING = Kind("anything")

_WANTED = {
    "me": ("a character", Advice.NAME_CHARACTER),
    "foe": ("an opponent", Advice.NAME_OPPONENT),
    "last": ("an earlier try", None),
}
# The member of a creature that levels() reads: its conditions, with an entry for each level. No formula can name it.
CONDITION_LEVELS = "<levels>"
YES_NO_WORDS = {"yes": True, "true": True, "no": False, "false": False}


class Absent(TenfootError):
    """There is no such value: an empty cell, or a number that a creature lacks."""


class NotGiven(Absent):
    """The referee did not give this input, or this creature."""

    def __init__(self, name: str) -> None:
        wanted, advice = _WANTED.get(name) or (f"a value for {name}", None)
        super().__init__(f"This needs {wanted}.", advice)


class Scope(dict[str, Any]):
    """Values by name. One that is missing is worked out from its formula when first needed, and kept."""

    __slots__ = ("dice", "formulas")
    dice: Dice
    formulas: Mapping[str, Callable[["Scope"], Any]]

    def __missing__(self, name: str) -> Any:
        formula = self.formulas.get(name)
        if formula is None:
            raise NotGiven(name)
        value = self[name] = formula(self)
        return value


Run = Callable[[Scope], Any]


def scope_of(values: Mapping[str, Any], dice: Dice, formulas: Mapping[str, Run] = {}) -> Scope:
    scope = Scope(values)
    scope.dice, scope.formulas = dice, formulas
    return scope


class Unrolled(Exception):
    """A die was wanted where none may be thrown."""


class _NoDice(Dice):
    def face(self, sides: int) -> int:
        raise Unrolled

    def total(self, notation: object) -> int:
        raise Unrolled

    def handful(self, pool: object) -> tuple[int, ...]:
        raise Unrolled


NO_DICE = _NoDice()


def shown(value: object) -> str:
    if isinstance(value, str):
        return str(getattr(value, "as_seen", value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return listed(shown(item) for item in value)
    return str(value["name"] if hasattr(value, "__getitem__") else value)
