"""Characters and monsters as formulas see them."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from tenfoot.errors import Advice
from tenfoot.formula.values import LIST, NO_DICE, NUMBER, RECORD, TEXT, Absent, Kind, Run, Scope
from tenfoot.words import spoken

SIDES = Kind(TEXT.name, ("party", "monsters"))
# Members that no formula can name.
SWAYS, TURN, DAY = "<sways>", "<turn>", "<day>"


class Someone(Protocol):
    def __getitem__(self, name: str, /) -> Any: ...


class Sway(NamedTuple):
    """What a condition adds to one `part` of a check, a step of a fight or damage. `to` is that thing's key."""

    to: str
    part: str
    amount: int
    condition: str


class Profile(Scope):
    """A creature's numbers, which never change: a changed creature gets a new profile."""

    __slots__ = ("_adds", "_given")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, given: Mapping[str, Any], formulas: Mapping[str, Run], adds: Mapping[str, int] = {}) -> None:
        super().__init__({"conditions": (), SWAYS: (), **given})
        self.dice, self.formulas, self._given, self._adds = NO_DICE, formulas, given, adds
        self.update({name: given[name] + amount for name, amount in adds.items() if name in given})

    def under(self, adds: Mapping[str, int], sways: tuple[Sway, ...]) -> "Profile":
        """With what conditions add. All that is worked out from a changed number follows it."""
        return Profile({**self._given, SWAYS: sways}, self.formulas, adds) if adds or sways else self

    def __missing__(self, name: str) -> Any:
        if name not in self.formulas:
            raise self.lacks(name)
        try:
            value = self.formulas[name](self)
        except Absent:
            if self["side"] == "party":
                raise
            # A referee supplies the number that the rules use, not the printed one behind it.
            raise self.lacks(name) from None
        self[name] = value + self._adds[name] if name in self._adds else value
        return self[name]

    def lacks(self, name: str) -> Absent:
        who = self["name"]
        if self["side"] == "party":
            return Absent(f"{who} has no {spoken(name)}.", Advice.FILL_IN_SHEET, who=who, field=name)
        return Absent(f'{who} has no {spoken(name)}. Supply it after the name: "{who} {name}=...".')


def creature_kind(*members: Mapping[str, Kind]) -> Kind:
    merged = {"name": TEXT, "side": SIDES, "hp": NUMBER, "max_hp": NUMBER, "conditions": LIST}
    for more in members:
        merged |= more
    return Kind(RECORD.name, members=merged)
