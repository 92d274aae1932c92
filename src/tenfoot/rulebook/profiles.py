"""Characters and monsters as formulas see them."""

from collections.abc import Mapping
from typing import Any, Protocol

from tenfoot.formula.values import LIST, NO_DICE, NUMBER, RECORD, TEXT, Absent, Kind, Run, Scope
from tenfoot.words import spoken

# What changes from moment to moment, and so may never be remembered between checks.
LIVE_MEMBERS = {"hp": NUMBER, "max_hp": NUMBER, "conditions": LIST}
SIDES = Kind(TEXT.name, ("party", "monsters"))


class Someone(Protocol):
    def __getitem__(self, name: str, /) -> Any: ...


class Profile(Scope):
    """A creature's numbers. `advice` says how to supply one that it lacks, with {} for the number's name."""

    __slots__ = ("advice",)
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, values: Mapping[str, Any], formulas: Mapping[str, Run], advice: str) -> None:
        super().__init__({"conditions": (), **values})
        self.dice, self.formulas, self.advice = NO_DICE, formulas, advice

    def __missing__(self, name: str) -> Any:
        if name not in self.formulas:
            raise self.lacks(name)
        try:
            return super().__missing__(name)
        except Absent:
            if self["side"] == "party":
                raise
            # A referee supplies the number that the rules use, not the printed one behind it.
            raise self.lacks(name) from None

    def lacks(self, name: str) -> Absent:
        return Absent(f"{self['name']} has no {spoken(name)}. {self.advice.replace('{}', name)}")


def creature_kind(*members: Mapping[str, Kind]) -> Kind:
    merged = {"name": TEXT, "side": SIDES, **LIVE_MEMBERS}
    for more in members:
        merged |= more
    return Kind(RECORD.name, members=merged)
