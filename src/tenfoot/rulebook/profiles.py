"""Characters and monsters as formulas see them."""

from collections import ChainMap
from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

from tenfoot.errors import Advice
from tenfoot.formula.footprint import Footprint
from tenfoot.formula.values import CONDITION_LEVELS, LIST, NO_DICE, NUMBER, RECORD, TEXT, Absent, Kind, Run, Scope
from tenfoot.rulebook.source.deferred import Deferred
from tenfoot.words import spoken

T = TypeVar("T")

SIDES = Kind(TEXT.name, ("party", "monsters"))
# Members that no formula can name.
MODIFIERS, RANK, TURN, DAY = "<modifiers>", "<rank>", "<turn>", "<day>"
# The profile itself; what varies in its attacks, if anything does; and whether it has a thing that is not yet named.
PROFILE, ARMS, HAS_UNNAMED = "<profile>", "<arms>", "<has unnamed>"
# Members that can change while a creature keeps its profile, and so are read from the creature itself.
LIVE_MEMBERS = frozenset({"name", "hp", "max_hp", "conditions", CONDITION_LEVELS})
PROFILES_KEPT = 500
# How a referee gives a monster a number that it lacks. An example follows.
SUPPLY_IT = "Supply it after the name:"


class Someone(Protocol):
    def __getitem__(self, name: str, /) -> Any: ...


class Modifier(NamedTuple):
    """What a condition adds to one `part` of a check, a step of a fight or damage. `to` is that thing's key."""

    to: str
    part: str
    amount: int
    condition: str


class Profile(Scope):
    """A creature's numbers, which never change: a changed creature gets another profile.

    Like creatures share one, so whatever follows from a profile alone can be `memoised` with it.
    """

    __slots__ = ("_adds", "_memos", "given")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, given: Mapping[str, Any], formulas: Mapping[str, Run], adds: Mapping[str, int] = {}) -> None:
        super().__init__(
            {"conditions": (), CONDITION_LEVELS: (), MODIFIERS: (), ARMS: None, HAS_UNNAMED: False, **given}
        )
        self.dice, self.formulas, self.given, self._adds = NO_DICE, formulas, given, adds
        self._memos: dict[Hashable, Any] = {}
        self.update({name: given[name] + amount for name, amount in adds.items() if name in given})

    def under(self, adds: Mapping[str, int], modifiers: tuple[Modifier, ...]) -> "Profile":
        """This profile with conditions applied. Values derived from a number in `adds` reflect the addition."""
        return self.memoised(_under, tuple(adds.items()), modifiers) if adds or modifiers else self

    def altered(self, values: Mapping[str, Any], adds: Mapping[str, int]) -> "Profile":
        """A copy in which some values read differently, with more added to others."""
        altered = Profile(self.given, self.formulas, {**self._adds} | {n: self._adds.get(n, 0) + adds[n] for n in adds})
        altered.update(values)
        return altered

    def memoised(self, work_out: Callable[..., T], *terms: Hashable) -> T:
        """`work_out(self, *terms)`, cached on this profile."""
        try:
            return self._memos[work_out, terms]  # type: ignore[no-any-return]
        except KeyError:
            if len(self._memos) >= PROFILES_KEPT:
                self._memos.clear()
            found = self._memos[work_out, terms] = work_out(self, *terms)
            return found

    def __missing__(self, name: str) -> Any:
        if name == PROFILE:
            return self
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
        return Absent(f'{who} has no {spoken(name)}. {SUPPLY_IT} "{who} {name}=...".')


def _under(usual: Profile, adds: tuple[tuple[str, int], ...], modifiers: tuple[Modifier, ...]) -> Profile:
    return Profile({**usual.given, MODIFIERS: modifiers}, usual.formulas, dict(adds))


def is_settled_by_profiles(footprint: Footprint, *creatures: str) -> bool:
    """Whether a formula's value follows from the profiles of these creatures alone."""
    return footprint.only_reads(*creatures) and footprint.members.isdisjoint(LIVE_MEMBERS)


def creature_kind(*members: Mapping[str, Kind]) -> Kind:
    """Later `members` override earlier ones. None is looked at until a formula reads it."""
    always = {"name": TEXT, "side": SIDES, "hp": NUMBER, "max_hp": NUMBER, "conditions": LIST}
    kinds: Mapping[str, Kind] = ChainMap(*reversed(members), always)  # type: ignore[arg-type]
    return Kind(RECORD.name, members=Deferred.by_name(kinds, kinds.__getitem__))
