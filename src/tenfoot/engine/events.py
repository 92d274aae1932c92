"""What has happened, as ids and numbers. `text/events.py` has the words."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import NamedTuple, Protocol, Self, TypeVar, dataclass_transform

from tenfoot.dice.sources import Throw
from tenfoot.engine.attempts import MadeCheck
from tenfoot.formula.values import Value
from tenfoot.rulebook.things.wardrobe import Wardrobe
from tenfoot.things.thing import Thing

T = TypeVar("T")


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


class Snapshot(NamedTuple):
    """A creature as it was at that moment."""

    id: str
    name: str
    kind: str
    is_monster: bool
    hidden: bool
    hp: int
    max_hp: int


@dataclass_transform(frozen_default=True)
def _event(facts: type[T]) -> type[T]:
    """A dataclass with no more methods than it needs, as each adds to the time that every command takes to start.

    So it is only the type checker that holds it frozen.
    """
    facts.__doc__ = facts.__doc__ or facts.__name__
    return dataclass(facts, eq=False, repr=False)


@_event
class Event:
    """`throws` are the dice that led to it. One that is `secret` is kept from the players until it is revealed."""

    _: KW_ONLY
    throws: tuple[Throw, ...] = ()
    secret: bool = False

    @property
    def cast(self) -> Iterator[Who]:
        """Every creature that the event mentions."""
        for value in vars(self).values():
            yield from (each for each in (value if type(value) is list else [value]) if isinstance(each, Snapshot))

    @property
    def topic(self) -> Hashable:
        """A key for merging: when days pass, events of one type and topic are reported as one. None never merges."""
        return None

    def then(self, later: Self) -> Self:
        """This event merged with a later one of the same topic."""
        raise NotImplementedError

    @property
    def unseen(self) -> bool:
        """Whether telling the players of it would give away a hidden creature."""
        return any(each.hidden for each in self.cast)


@_event
class Befell(Event):
    """Something that the players can see happen to one creature, whoever else had a part in it."""

    who: Who

    @property
    def unseen(self) -> bool:
        return self.who.hidden


@_event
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


@_event
class TableRolled(Event):
    table: str
    text: str
    working: Sequence[str]
    who: Who | None


@_event
class TablesMissing(Event):
    names: Sequence[str]


@_event
class MonstersUnknown(Event):
    """A table's row names creatures that the rules have no numbers for."""

    names: Sequence[str]


@_event
class FiguresUnused(Event):
    """A table's row gives a monster figures that could not be read as any of its numbers."""

    monster: str
    figures: Sequence[str]


@_event
class LeftUndone(Event):
    """A table's row would act on someone, and it was rolled for nobody."""

    table: str
    do: str


@_event
class ActedOnNobody(Event):
    """A check's row would act on someone, and nobody was named."""

    check: str


@_event
class NotInPlay(Event):
    """A rule would change a monster that was only looked up in the bestiary."""

    monster: str


@_event
class Met(Event):
    """Monsters were met. `groups` is the whole encounter at hand, and `facts` are the rolls made for it.

    `replaced` were at hand until now.
    """

    groups: Sequence[str]
    facts: Mapping[str, Value]
    replaced: Sequence[str]


@_event
class EncounterChanged(Event):
    fact: str
    was: str
    now: str


@_event
class Checked(Event):
    """A check was made. `made` refers to live creatures, so it must be put into words before they change."""

    made: MadeCheck
    who: Who | None
    against: Who | None
    reasons: Sequence[str]
    in_fight: bool


@_event
class Wounded(Befell):
    dealt: int
    taken: int
    kind: str
    rolled: tuple[Throw, ...]
    # Whether the amount could give away the bonus of an unnamed thing.
    veiled: bool


@_event
class Healed(Befell):
    gained: int

    @property
    def topic(self) -> Hashable:
        return self.who.id

    def then(self, later: Self) -> Self:
        return replace(later, gained=self.gained + later.gained, throws=self.throws + later.throws)


@_event
class WentOut(Befell):
    how: str


@_event
class CameBack(Befell):
    pass


@_event
class Gained(Befell):
    condition: str
    about: str
    source: Who | None
    rounds: float | None
    known: bool
    worded: str


@_event
class Stacked(Befell):
    """A condition that stacks now has so many `levels`."""

    condition: str
    levels: int
    known: bool


@_event
class StayedStanding(Befell):
    pass


@_event
class GaveInputs(Befell):
    """What a spell or an item was used with."""

    inputs: Mapping[str, Value]


@_event
class Lost(Befell):
    condition: str
    known: bool
    worded: str


@_event
class RanItsCourse(Befell):
    """A condition has run out into something else, which is told next."""

    condition: str
    known: bool
    worded: str


@_event
class Unaffected(Befell):
    by: str


@_event
class Changed(Befell):
    """Each field that changed, with what it was, if anything, and what it is."""

    fields: Mapping[str, tuple[Value | None, Value]]
    wardrobe: Wardrobe

    @property
    def topic(self) -> Hashable:
        return self.who.id

    def then(self, later: Self) -> Self:
        fields = {**self.fields, **{n: (self.fields.get(n, each)[0], each[1]) for n, each in later.fields.items()}}
        return replace(later, fields=fields, throws=self.throws + later.throws)


@_event
class PartyChanged(Event):
    count: str
    was: Value
    now: Value
    known: bool
    wardrobe: Wardrobe

    @property
    def topic(self) -> Hashable:
        return self.count

    def then(self, later: Self) -> Self:
        return replace(later, was=self.was, throws=self.throws + later.throws)


@_event
class Chose(Befell):
    choice: str


@_event
class GainedLevel(Befell):
    level: int


@_event
class Used(Event):
    """If the item is `unnamed`, that is what the players call it."""

    who: Who
    item: str
    on: Who | None
    unnamed: str


@_event
class OfThings(Event):
    """The base of the events that `text/things.py` words."""


@_event
class Handled(OfThings):
    """Someone `does` something with things, such as "drops". They may have had them from a `giver`."""

    who: Who
    does: str
    things: Sequence[Thing]
    giver: Who | None


@_event
class Named(OfThings):
    who: Who | None
    was: Thing
    now: Thing


@_event
class ChargeUsed(OfThings):
    who: Who
    item: str
    left: int


@_event
class BurntOut(OfThings):
    who: Who | None
    thing: str


@_event
class Found(OfThings):
    things: Sequence[Thing]


@_event
class NotThings(OfThings):
    """Words that were meant for things, and could not be read as any."""

    words: Sequence[str]


@_event
class TookWorth(OfThings):
    """The party took treasure that is only a number."""

    worth: int
    coin: str


@_event
class Slowed(OfThings):
    who: Who
    speed: str
    was: int
    now: int


@_event
class StillLying(OfThings):
    things: Sequence[Thing]
    too_heavy: bool


@_event
class LeftBehind(OfThings):
    """`worth` is that of any treasure that is only a number."""

    things: Sequence[Thing]
    worth: int
    coin: str


@_event
class TimePassed(Event):
    """Turns or days have passed. `turn` and `day` are the numbers of those that now begin."""

    unit: str
    count: int
    resting: bool
    turn: int
    day: int


@_event
class Arrived(Event):
    """Monsters joined the fight. `rolled` has the inputs that were rolled for each."""

    monsters: Sequence[Who]
    rolled: Sequence[Mapping[str, Value]]
    lurking: bool


@_event
class Summoned(Event):
    """A rule summoned monsters. Unless `in_fight`, they only become the encounter at hand."""

    caller: Who | None
    monster: str
    count: int
    in_fight: bool


@_event
class Sighted(Event):
    monsters: Sequence[Who]
    opens: bool


@_event
class SeenAgain(Befell):
    pass


@_event
class Renumbered(Event):
    names: Mapping[str, str]


@_event
class RoundBegan(Event):
    number: int


@_event
class InitiativeRolled(Event):
    """An initiative score was rolled, for a whole `side` or else for the one creature `who`."""

    who: Who | None
    side: str | None
    score: int


@_event
class TurnLost(Befell):
    because: Sequence[str]
    known: bool


@_event
class TurnEnded(Befell):
    pass


@_event
class ActedAgain(Befell):
    pass


@_event
class HeldBack(Befell):
    """A monster cannot attack on its turn."""


@_event
class LeftToReferee(Befell):
    """An ability that the referee must play by hand. `on` is the target, if it follows from a hit."""

    special: str
    on: Who | None = None


@_event
class DidInstead(Befell):
    """What a monster `does` in place of an attack."""

    does: str


@_event
class HitHelpless(Befell):
    pass


@_event
class Attacked(Event):
    attacker: Who
    target: Who
    weapon: str


@_event
class HitCritically(Event):
    attacker: Who
    target: Who


@_event
class BlowChanged(Event):
    """A rule has made an attack deal other damage than was `rolled`."""

    attacker: Who
    target: Who
    was: int
    now: int
    rolled: tuple[Throw, ...]


@_event
class HitHarmlessly(Event):
    attacker: Who
    target: Who


@_event
class CastSpell(Befell):
    spell: str | None
    target: Who | None


@_event
class Spared(Event):
    """The spell or item named `by` cannot affect the creatures in `who`."""

    by: str
    who: Sequence[Who]


@_event
class Reached(Befell):
    """The `targets` that were within the reach of the spell, item or check named `by`."""

    by: str
    targets: Sequence[Who]


@_event
class RolledFor(Befell):
    """What a spell or an item rolls once, for all its targets."""

    by: str


@_event
class StoodBy(Befell):
    """A character had no attack to make."""

    in_reach: bool
