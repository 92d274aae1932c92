"""The situation that a check is made in: who makes it, against whom, with what, and after which earlier tries."""

from collections.abc import Container, Mapping
from dataclasses import field, replace

from tenfoot.formula.values import NotGiven, Value
from tenfoot.frozen import frozen
from tenfoot.rulebook.profiles import Someone


class _LastTry(dict[str, Value]):
    def __missing__(self, name: str) -> Value:
        raise NotGiven(f"last.{name}")


@frozen
class Memory:
    """What a campaign recalls of one character's earlier tries at one check against one obstacle.

    `unaided` has the values that the sheet would have given for the inputs typed by hand at the `last` try.
    """

    tries: int = 0
    last: Mapping[str, Value] | None = None
    marks: tuple[str, ...] = ()
    unaided: Mapping[str, Value] = field(default_factory=dict)

    def last_try(self, typed: Container[str]) -> _LastTry | None:
        """The `last` record that formulas read, or None if there was no earlier try.

        An input not `typed` this time shows what the sheet gave last time, so that sheet is compared with sheet.
        """
        unaided = {name: value for name, value in self.unaided.items() if name not in typed}
        return _LastTry({**self.last, **unaided}) if self.last else None


@frozen
class Situation:
    """Everything that a check needs except the dice. `given` holds inputs already validated by `Check.read`.

    `role` is the fight step that the check settles, if any. With no `world`, it is the first turn of a campaign.
    """

    given: Mapping[str, Value] = field(default_factory=dict)
    me: Someone | None = None
    foe: Someone | None = None
    advantage: bool = False
    disadvantage: bool = False
    memory: Memory = Memory()
    world: Someone | None = None
    role: str = ""

    def giving(self, more: Mapping[str, Value]) -> "Situation":
        """A copy with `more` inputs added. Inputs already given take precedence."""
        return replace(self, given={**more, **self.given})

    def leaning(self, advantage: bool, disadvantage: bool) -> "Situation":
        return replace(self, advantage=self.advantage or advantage, disadvantage=self.disadvantage or disadvantage)
