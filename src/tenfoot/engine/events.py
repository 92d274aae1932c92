"""What has happened, as ids and numbers. `text/events.py` has the words."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, replace
from typing import NamedTuple, Protocol, Self

from tenfoot.dice.sources import Throw
from tenfoot.engine.attempts import MadeCheck
from tenfoot.formula.values import Value
from tenfoot.frozen import frozen_unique
from tenfoot.rulebook.things.wardrobe import Wardrobe
from tenfoot.things.thing import Thing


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


@frozen_unique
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


@frozen_unique
class Befell(Event):
    """Something that the players can see happen to one creature, whoever else had a part in it."""

    who: Who

    @property
    def unseen(self) -> bool:
        return self.who.hidden


@frozen_unique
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


@frozen_unique
class TableRolled(Event):
    table: str
    text: str
    working: Sequence[str]
    who: Who | None


@frozen_unique
class TablesMissing(Event):
    names: Sequence[str]


@frozen_unique
class MonstersUnknown(Event):
    """A table's row names creatures that the rules have no numbers for."""

    names: Sequence[str]


@frozen_unique
class FiguresUnused(Event):
    """A table's row gives a monster figures that could not be read as any of its numbers."""

    monster: str
    figures: Sequence[str]


@frozen_unique
class LeftUndone(Event):
    """A table's row would act on someone, and it was rolled for nobody."""

    table: str
    do: str


@frozen_unique
class ActedOnNobody(Event):
    """A check's row would act on someone, and nobody was named."""

    check: str


@frozen_unique
class NotInPlay(Event):
    """A rule would change a monster that was only looked up in the bestiary."""

    monster: str


@frozen_unique
class Met(Event):
    """Monsters were met. `groups` is the whole encounter at hand, and `facts` are the rolls made for it.

    `replaced` were at hand until now.
    """

    groups: Sequence[str]
    facts: Mapping[str, Value]
    replaced: Sequence[str]


@frozen_unique
class EncounterChanged(Event):
    fact: str
    was: str
    now: str


@frozen_unique
class Checked(Event):
    """A check was made. `made` refers to live creatures, so it must be put into words before they change."""

    made: MadeCheck
    who: Who | None
    against: Who | None
    reasons: Sequence[str]
    in_fight: bool


@frozen_unique
class Wounded(Befell):
    dealt: int
    taken: int
    kind: str
    rolled: tuple[Throw, ...]
    # Whether the amount could give away the bonus of an unnamed thing.
    veiled: bool


@frozen_unique
class Healed(Befell):
    gained: int

    @property
    def topic(self) -> Hashable:
        return self.who.id

    def then(self, later: Self) -> Self:
        return replace(later, gained=self.gained + later.gained, throws=self.throws + later.throws)


@frozen_unique
class WentOut(Befell):
    how: str


@frozen_unique
class CameBack(Befell):
    pass


@frozen_unique
class Gained(Befell):
    condition: str
    about: str
    source: Who | None
    rounds: float | None
    known: bool
    worded: str


@frozen_unique
class Stacked(Befell):
    """A condition that stacks now has so many `levels`."""

    condition: str
    levels: int
    known: bool


@frozen_unique
class StayedStanding(Befell):
    pass


@frozen_unique
class GaveInputs(Befell):
    """What a spell or an item was used with."""

    inputs: Mapping[str, Value]


@frozen_unique
class Lost(Befell):
    condition: str
    known: bool
    worded: str


@frozen_unique
class RanItsCourse(Befell):
    """A condition has run out into something else, which is told next."""

    condition: str
    known: bool
    worded: str


@frozen_unique
class Unaffected(Befell):
    by: str


@frozen_unique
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


@frozen_unique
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


@frozen_unique
class Chose(Befell):
    choice: str


@frozen_unique
class GainedLevel(Befell):
    level: int


@frozen_unique
class Used(Event):
    """If the item is `unnamed`, that is what the players call it."""

    who: Who
    item: str
    on: Who | None
    unnamed: str


@frozen_unique
class OfThings(Event):
    """The base of the events that `text/things.py` words."""


@frozen_unique
class Handled(OfThings):
    """Someone `does` something with things, such as "drops". They may have had them from a `giver`."""

    who: Who
    does: str
    things: Sequence[Thing]
    giver: Who | None


@frozen_unique
class Named(OfThings):
    who: Who | None
    was: Thing
    now: Thing


@frozen_unique
class ChargeUsed(OfThings):
    who: Who
    item: str
    left: int


@frozen_unique
class BurntOut(OfThings):
    who: Who | None
    thing: str


@frozen_unique
class Found(OfThings):
    things: Sequence[Thing]


@frozen_unique
class NotThings(OfThings):
    """Words that were meant for things, and could not be read as any."""

    words: Sequence[str]


@frozen_unique
class TookWorth(OfThings):
    """The party took treasure that is only a number."""

    worth: int
    coin: str


@frozen_unique
class Slowed(OfThings):
    who: Who
    speed: str
    was: int
    now: int


@frozen_unique
class StillLying(OfThings):
    things: Sequence[Thing]
    too_heavy: bool


@frozen_unique
class LeftBehind(OfThings):
    """`worth` is that of any treasure that is only a number."""

    things: Sequence[Thing]
    worth: int
    coin: str


@frozen_unique
class TimePassed(Event):
    """Turns or days have passed. `turn` and `day` are the numbers of those that now begin."""

    unit: str
    count: int
    resting: bool
    turn: int
    day: int


@frozen_unique
class Arrived(Event):
    """Monsters joined the fight. `rolled` has the inputs that were rolled for each."""

    monsters: Sequence[Who]
    rolled: Sequence[Mapping[str, Value]]
    lurking: bool


@frozen_unique
class Summoned(Event):
    """A rule summoned monsters. Unless `in_fight`, they only become the encounter at hand."""

    caller: Who | None
    monster: str
    count: int
    in_fight: bool


@frozen_unique
class Sighted(Event):
    monsters: Sequence[Who]
    opens: bool


@frozen_unique
class SeenAgain(Befell):
    pass


@frozen_unique
class Renumbered(Event):
    names: Mapping[str, str]


@frozen_unique
class RoundBegan(Event):
    number: int


@frozen_unique
class InitiativeRolled(Event):
    """An initiative score was rolled, for a whole `side` or else for the one creature `who`."""

    who: Who | None
    side: str | None
    score: int


@frozen_unique
class TurnLost(Befell):
    because: Sequence[str]
    known: bool


@frozen_unique
class TurnEnded(Befell):
    pass


@frozen_unique
class ActedAgain(Befell):
    pass


@frozen_unique
class HeldBack(Befell):
    """A monster cannot attack on its turn."""


@frozen_unique
class LeftToReferee(Befell):
    """An ability that the referee must play by hand. `on` is the target, if it follows from a hit."""

    special: str
    on: Who | None = None


@frozen_unique
class DidInstead(Befell):
    """What a monster `does` in place of an attack."""

    does: str


@frozen_unique
class HitHelpless(Befell):
    pass


@frozen_unique
class Attacked(Event):
    attacker: Who
    target: Who
    weapon: str


@frozen_unique
class HitCritically(Event):
    attacker: Who
    target: Who


@frozen_unique
class BlowChanged(Event):
    """A rule has made an attack deal other damage than was `rolled`."""

    attacker: Who
    target: Who
    was: int
    now: int
    rolled: tuple[Throw, ...]


@frozen_unique
class HitHarmlessly(Event):
    attacker: Who
    target: Who


@frozen_unique
class CastSpell(Befell):
    spell: str | None
    target: Who | None


@frozen_unique
class Spared(Event):
    """The spell or item named `by` cannot affect the creatures in `who`."""

    by: str
    who: Sequence[Who]


@frozen_unique
class Reached(Befell):
    """The `targets` that were within the reach of the spell, item or check named `by`."""

    by: str
    targets: Sequence[Who]


@frozen_unique
class RolledFor(Befell):
    """What a spell or an item rolls once, for all its targets."""

    by: str


@frozen_unique
class StoodBy(Befell):
    """A character had no attack to make."""

    in_reach: bool
