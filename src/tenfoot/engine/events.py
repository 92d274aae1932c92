"""What has happened, as ids and numbers. `text/events.py` has the words."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, Self

from tenfoot.dice.sources import Throw
from tenfoot.engine.attempts import Made
from tenfoot.formula.values import Value


class Who(Protocol):
    """What an event knows of a creature."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def is_monster(self) -> bool: ...
    @property
    def hidden(self) -> bool: ...
    @property
    def hp(self) -> int: ...
    @property
    def max_hp(self) -> int: ...


class Likeness(NamedTuple):
    """A creature as it was at that moment."""

    id: str
    name: str
    kind: str
    is_monster: bool
    hidden: bool
    hp: int
    max_hp: int


@dataclass(frozen=True, kw_only=True)
class Event:
    """`throws` are the dice that led to it. One that is `secret` is kept from the players until it is revealed."""

    throws: tuple[Throw, ...] = ()
    secret: bool = False

    @property
    def cast(self) -> Iterator[Who]:
        """Everyone in it."""
        for value in vars(self).values():
            yield from (each for each in (value if type(value) is list else [value]) if isinstance(each, Likeness))

    @property
    def topic(self) -> Hashable:
        """Over a long time, those with the same topic are told as one. With None, each is told."""
        return None

    def then(self, later: Self) -> Self:
        """This and a later one of its topic, as one."""
        raise NotImplementedError

    @property
    def unseen(self) -> bool:
        """Whether telling the players of it would give away a hidden creature."""
        return any(each.hidden for each in self.cast)


@dataclass(frozen=True)
class Befell(Event):
    """Something that the players can see happen to one creature, whoever else had a part in it."""

    who: Who

    @property
    def unseen(self) -> bool:
        return self.who.hidden


@dataclass(frozen=True)
class Said(Event):
    """A rulebook's own sentence."""

    text: str
    about: Sequence[Who]
    times: int = 1

    @property
    def topic(self) -> Hashable:
        return self.text

    def then(self, later: Self) -> Self:
        return replace(self, times=self.times + 1)


@dataclass(frozen=True)
class TableRolled(Event):
    table: str
    text: str
    working: Sequence[str]
    who: Who | None


@dataclass(frozen=True)
class TablesMissing(Event):
    names: Sequence[str]


@dataclass(frozen=True)
class LeftUndone(Event):
    """A table's row would act on someone, and it was rolled for nobody."""

    table: str
    do: str


@dataclass(frozen=True)
class Met(Event):
    """The encounter at hand is now this."""

    groups: Sequence[str]
    facts: Mapping[str, Value]


@dataclass(frozen=True)
class Checked(Event):
    """`made` reads the creatures as they are, so it is explained before anything else happens."""

    made: Made
    who: Who | None
    against: Who | None
    reasons: Sequence[str]
    in_fight: bool


@dataclass(frozen=True)
class Wounded(Befell):
    dealt: int
    taken: int
    kind: str
    rolled: tuple[Throw, ...]


@dataclass(frozen=True)
class Healed(Befell):
    gained: int

    @property
    def topic(self) -> Hashable:
        return self.who.id

    def then(self, later: Self) -> Self:
        return replace(later, gained=self.gained + later.gained, throws=self.throws + later.throws)


@dataclass(frozen=True)
class WentOut(Befell):
    how: str


@dataclass(frozen=True)
class CameBack(Befell):
    pass


@dataclass(frozen=True)
class Gained(Befell):
    condition: str
    about: str
    source: Who | None
    rounds: float | None
    known: bool
    worded: str


@dataclass(frozen=True)
class Lost(Befell):
    condition: str
    known: bool
    worded: str


@dataclass(frozen=True)
class Unaffected(Befell):
    by: str


@dataclass(frozen=True)
class Changed(Befell):
    """Each field that changed, with what it was, if anything, and what it is."""

    fields: Mapping[str, tuple[Value | None, Value]]

    @property
    def topic(self) -> Hashable:
        return self.who.id

    def then(self, later: Self) -> Self:
        fields = {**self.fields, **{n: (self.fields.get(n, each)[0], each[1]) for n, each in later.fields.items()}}
        return replace(later, fields=fields, throws=self.throws + later.throws)


@dataclass(frozen=True)
class PartyChanged(Event):
    count: str
    was: Value
    now: Value
    known: bool

    @property
    def topic(self) -> Hashable:
        return self.count

    def then(self, later: Self) -> Self:
        return replace(later, was=self.was, throws=self.throws + later.throws)


@dataclass(frozen=True)
class Chose(Befell):
    choice: str


@dataclass(frozen=True)
class GainedLevel(Befell):
    level: int


@dataclass(frozen=True)
class Used(Event):
    who: Who
    item: str
    on: Who | None


@dataclass(frozen=True)
class TimePassed(Event):
    """`turn` and `day` are those that now begin."""

    unit: str
    count: int
    resting: bool
    turn: int
    day: int


@dataclass(frozen=True)
class Arrived(Event):
    """`rolled` has the inputs that were rolled for each."""

    monsters: Sequence[Who]
    rolled: Sequence[Mapping[str, Value]]
    lurking: bool


@dataclass(frozen=True)
class Summoned(Event):
    """With no fight on, they do not come by themselves."""

    caller: Who | None
    monster: str
    count: int
    in_fight: bool


@dataclass(frozen=True)
class Sighted(Event):
    monsters: Sequence[Who]
    opens: bool


@dataclass(frozen=True)
class SeenAgain(Befell):
    pass


@dataclass(frozen=True)
class Renumbered(Event):
    names: Mapping[str, str]


@dataclass(frozen=True)
class RoundBegan(Event):
    number: int


@dataclass(frozen=True)
class InitiativeRolled(Event):
    """For a `side`, or else for `who`."""

    who: Who | None
    side: str | None
    score: int


@dataclass(frozen=True)
class TurnLost(Befell):
    because: Sequence[str]
    known: bool


@dataclass(frozen=True)
class TurnEnded(Befell):
    pass


@dataclass(frozen=True)
class ActedAgain(Befell):
    pass


@dataclass(frozen=True)
class HeldBack(Befell):
    """A monster cannot attack on its turn."""


@dataclass(frozen=True)
class LeftToReferee(Befell):
    """`on` is whoever a rider is for."""

    special: str
    on: Who | None = None


@dataclass(frozen=True)
class DidInstead(Befell):
    """What a monster `does` in place of an attack."""

    does: str


@dataclass(frozen=True)
class HitHelpless(Befell):
    pass


@dataclass(frozen=True)
class Attacked(Event):
    attacker: Who
    target: Who
    weapon: str


@dataclass(frozen=True)
class HitCritically(Event):
    attacker: Who
    target: Who


@dataclass(frozen=True)
class HitHarmlessly(Event):
    attacker: Who
    target: Who


@dataclass(frozen=True)
class CastSpell(Befell):
    spell: str | None
    target: Who | None


@dataclass(frozen=True)
class Spared(Event):
    """A spell or an item can do nothing to these."""

    by: str
    who: Sequence[Who]


@dataclass(frozen=True)
class Reached(Befell):
    """How many a spell or the like got as far as."""

    by: str
    targets: Sequence[Who]


@dataclass(frozen=True)
class RolledFor(Befell):
    """What a spell or an item rolls once, for all its targets."""

    by: str


@dataclass(frozen=True)
class StoodBy(Befell):
    """A character had no attack to make."""

    in_reach: bool
