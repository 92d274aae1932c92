"""All that rules can change: the creatures and their conditions, the party's counts, the clock and the fight."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tenfoot.formula.values import CONDITION_LEVELS, NotGiven, Value
from tenfoot.frozen import frozen
from tenfoot.rulebook.characters.named_characters import NAMED
from tenfoot.rulebook.characters.party_counts import FACING, LYING, ROOM_SIZE, SIZE
from tenfoot.rulebook.effects.conditions import LEVELS
from tenfoot.rulebook.profiles import DAY, LIVE_MEMBERS, RANK, TURN, Profile
from tenfoot.things.money import value_of
from tenfoot.things.stacks import Things, words_of
from tenfoot.things.thing import Thing
from tenfoot.words import match

if TYPE_CHECKING:
    from tenfoot.random_tables.table import RandomTable
    from tenfoot.readers.abilities.left_out import LeftOut
    from tenfoot.rulebook.effects.conditions import Condition
    from tenfoot.rulebook.effects.rule_rows import Triggers
    from tenfoot.rulebook.game import Game
    from tenfoot.rulebook.monsters.groups import Group

DEAD = "dead"
# The two names of `World.here`. A room keeps what lies in it, and what lies in the open is soon lost.
IN_THE_OPEN, IN_A_ROOM = "here", "room"
FLED = "fled"


class _Nothing(dict[str, Any]):
    """An empty mapping that creatures share, as a forecast makes millions of them. It is replaced, never filled."""

    __hash__ = object.__hash__  # type: ignore[assignment]


_NONE = _Nothing()


@dataclass(eq=False, slots=True)
class ActiveCondition:
    """A condition that one creature has. It has so many rounds `left`, or with None it ends with the fight.

    `secret` is true, or the mark of the secret roll that gave it. `unseen_giver` gave it before being seen.
    """

    condition: Condition
    bearer: Creature
    source: Creature | None
    counts: dict[str, Value]
    left: float | None = None
    secret: int = False
    unseen_giver: Creature | None = None
    # Whether a thing that the bearer has gives it. It then ends when the thing is gone or goes out, and not before.
    by_thing: bool = False
    # Whether its player knows how long it has left. If None, they do if the condition's usual time is not rolled.
    openly_timed: bool | None = None

    @property
    def levels(self) -> int:
        return int(str(self.counts[LEVELS])) if self.condition.section.stacks else 1

    @property
    def known(self) -> bool:
        """Whether the players may be told of it."""
        unseen = (self.source and self.source.lurking) or (self.unseen_giver and not self.unseen_giver.seen)
        return not (self.secret or self.condition.section.secret or unseen)


@dataclass(eq=False, slots=True)
class Creature:
    """A character, who has a `sheet`, or a monster, which has a `group`. Its `id` outlasts any change of name.

    Hit points are here and nowhere else. A character who has none yet has a `max_hp` of 0.
    """

    id: str
    name: str
    # The creature's numbers with conditions applied. `usual`, below, has them without.
    profile: Profile
    hp: int
    max_hp: int
    triggers: Triggers
    sheet: Mapping[str, Any] = _NONE
    group: Group | None = None
    counts: Mapping[str, Value] = _NONE
    # Why it is out of action, such as "dead" or "fled". None while it is up.
    out: str | None = None
    # What put it out, for a forecast to count.
    fate: str = ""
    # True while its "I fall" rules are being played, which may yet save it.
    falling: bool = False
    retired: bool = False
    conditions: tuple[ActiveCondition, ...] = ()
    # The conditions on others that are tied to this creature, as a grip is.
    inflicted: tuple[ActiveCondition, ...] = ()
    # What conditions forbid it, such as "act" or "be seen".
    cannot: frozenset[str] = frozenset()
    # For each choice that rules offer: always, never or ask. Without one, it is asked when it matters.
    standing_orders: Mapping[str, str] = _NONE

    # These last as long as a fight. `for_now` overrides a character's sheet.
    fighting: bool = False
    for_now: Mapping[str, object] = _NONE
    attackers: dict[Creature, None] = field(default_factory=dict)  # this round, in melee, in order
    initiative: int | None = None
    turn_begun: bool = False
    was_hit: bool = False  # in this round
    hardest_blow: int = 0  # the most damage that one attack has rolled against it in this round
    hp_at_start: int = 0
    # `lurking`: hidden by the referee. `seen`: ever seen by the players. `opening`: its "fight starts" rules are played
    # when it is first seen.
    lurking: bool = False
    seen: bool = True
    opening: bool = False
    # Whether it has any immunity, or can be harmed only by some kinds of damage.
    warded: bool = False
    # A monster's abilities that no rule plays.
    left_out: Sequence[LeftOut] = ()

    usual: Profile = field(init=False)
    # The triggers that its own rules, or those of its conditions, wait for.
    listens: Mapping[str, object] = field(init=False)

    def __post_init__(self) -> None:
        self.usual = self.profile
        self.listens = self.triggers

    @property
    def is_monster(self) -> bool:
        return self.group is not None

    @property
    def kind(self) -> str:
        return self.group.monster.name if self.group else self.name

    @property
    def hidden(self) -> bool:
        return self.lurking or not self.seen or "be seen" in self.cannot

    @property
    def standing(self) -> bool:
        return not (self.out or self.retired)

    @property
    def helpless(self) -> bool:
        return "defend" in self.cannot

    @property
    def is_lost(self) -> bool:
        """Dead, or as good as."""
        return self.out == DEAD or any(held.condition.section.fatal for held in self.conditions if self.out)

    def __getitem__(self, name: str) -> Any:
        if name not in LIVE_MEMBERS:
            return self.profile[name] if name[0] != "#" else self._count(name[1:])
        if name == "conditions":
            return tuple([each.condition.name for each in self.conditions]) if self.conditions else ()
        if name == CONDITION_LEVELS:
            return tuple([each.condition.name for each in self.conditions for _ in range(each.levels)])
        if not self.max_hp and name != "name":
            raise self.profile.lacks("hp")
        return getattr(self, name)

    def _count(self, name: str) -> Value:
        if name not in self.counts:
            raise NotGiven(name)
        return self.counts[name]


@dataclass(eq=False, slots=True)
class Fight:
    """The state of a fight: who is on each side, who still stands, and whose turn is next."""

    ambush: bool = False
    party: list[Creature] = field(default_factory=list)
    monsters: list[Creature] = field(default_factory=list)
    party_standing: list[Creature] = field(default_factory=list)
    monsters_standing: list[Creature] = field(default_factory=list)
    # The characters whom the referee names as caught by an arrival. None means all.
    caught: list[Creature] | None = None
    arriving: list[tuple[Group, int]] = field(default_factory=list)
    round: int = 0
    # The row of the `order` table under which initiative was rolled.
    ordered_by: str = ""
    order: list[Creature] = field(default_factory=list)
    # Those who have yet to act in this round, and the lurkers whose turn has passed and who act once revealed.
    waiting: deque[Creature] = field(default_factory=deque)
    biding: list[Creature] = field(default_factory=list)
    unseen: list[Creature] = field(default_factory=list)
    # The last number given to each kind of monster, as in Goblin 3.
    numbered: dict[str, int] = field(default_factory=dict)
    # The rules that have had their `once`.
    spent: set[str] = field(default_factory=set)
    morale_tested: int = 0
    # What was rolled as the monsters were met.
    met: Mapping[str, Value] = _NONE
    # Whether the party keeps a marching order.
    ranked: bool = False
    # How many monsters stood when their morale was last looked at, or 0 if any have joined them since.
    morale_seen_at: int = 0

    @property
    def creatures(self) -> list[Creature]:
        return self.party + self.monsters

    @property
    def result(self) -> str | None:
        if not self.party_standing:
            return "loss"
        return None if self.monsters_standing or self.arriving else "win"

    @property
    def is_open(self) -> bool:
        """Whether the players know of the fight, which they do once any monster has been seen."""
        return any(monster.seen for monster in self.monsters)

    @property
    def foe_in_sight(self) -> bool:
        for each in self.monsters_standing:  # noqa: SIM110 (a forecast asks this often, and any() is slower)
            if not each.hidden:
                return True
        return False

    @property
    def front(self) -> list[Creature]:
        """The characters who can reach the monsters in melee, and be reached."""
        first = min((each.usual[RANK] for each in self.party_standing), default=0)
        return [each for each in self.party_standing if each.usual[RANK] == first]

    @property
    def beaten(self) -> list[Creature]:
        return [each for each in self.monsters if each.seen and (each.out or "defend" in each.cannot)]

    @property
    def helpless(self) -> list[Creature]:
        return [each for each in self.creatures if "defend" in each.cannot and not each.out]

    def take_stock(self) -> None:
        """Recounts who stands: those who are neither out nor helpless."""
        stood = self.monsters_standing
        self.party_standing, self.monsters_standing = (
            [each for each in side if not (each.out or each.helpless)] for side in (self.party, self.monsters)
        )
        if self.monsters_standing != stood:
            self.morale_seen_at = 0

    def stand_down(self, creature: Creature) -> None:
        """For one who has just gone out, or become helpless."""
        standing = self.monsters_standing if creature.group else self.party_standing
        if creature in standing:
            standing.remove(creature)

    def form_ranks(self) -> None:
        self.ranked = len({each.usual[RANK] for each in self.party}) > 1


@frozen
class Animal:
    """A mount or a pack animal of the party's. `rider` is a character's id."""

    name: str
    kind: str
    hp: int
    max_hp: int
    rider: str | None = None

    @property
    def pack(self) -> str:
        """The name of the pile that it carries."""
        return f"on {self.name}"


@dataclass(eq=False, slots=True)
class World:
    """The state of a game in play. `counts` has only those party counts that have been set.

    `timed` is true once any condition has had a duration. `at_hand` are monsters met and not yet fought, and `met` has
    the [encounter] rolls for them. `tables` are the campaign's own, by key.
    """

    game: Game
    characters: list[Creature] = field(default_factory=list)
    fight: Fight | None = None
    counts: dict[str, Value] = field(default_factory=dict)
    turn: int = 1
    day: int = 1
    turns_today: int = 0
    timed: bool = False
    at_hand: Sequence[str] = ()
    tables: Mapping[str, RandomTable] = _NONE
    met: Mapping[str, Value] = _NONE
    # The things that are on no character, by the name of their place; and the place where the party is.
    piles: Mapping[str, Things] = _NONE
    here: str = IN_THE_OPEN
    # The length in feet of the room that they are in, if that is known.
    room_size: int | None = None
    # By the keys of their names.
    animals: Mapping[str, Animal] = _NONE

    @property
    def creatures(self) -> list[Creature]:
        return self.characters + (self.fight.monsters if self.fight else [])

    @property
    def party(self) -> list[Creature]:
        return [each for each in self.characters if not each.retired]

    @property
    def living(self) -> list[Creature]:
        return [each for each in self.party if not each.is_lost]

    @property
    def facing(self) -> int | None:
        """How many monsters stand in the fight, or else are at hand. None while that is yet to be rolled."""
        if self.fight:
            return len(self.fight.monsters_standing)
        counts = [each.partition(" ")[0] for each in self.at_hand]
        return sum(map(int, counts)) if all(map(str.isdecimal, counts)) else None

    @property
    def lying(self) -> Things:
        """The things that lie before the party."""
        return self.piles.get(self.here, ())

    @property
    def lights_lying(self) -> list[tuple[Thing, Condition]]:
        return [(each, glow) for each in self.lying if each.lit and (glow := self.game.light_of(each))]

    @property
    def treasure_carried(self) -> list[Thing]:
        """The coins and valuables in the gear of the living, and on the party's animals."""
        wardrobe = self.game.rules.sheets.wardrobe
        gear = [wardrobe.carried(each.sheet) for each in self.living]
        packs = [self.piles.get(each.pack, ()) for each in self.animals.values()]
        return self.treasure_in(thing for things in gear + packs for thing in things)

    def treasure_in(self, things: Iterable[Thing]) -> list[Thing]:
        """The coins and valuables. What the rules give a use is kept for that."""
        return [each for each in things if each.value and not self.game.item_names.name_for(each)]

    @property
    def marching_order(self) -> list[list[str]]:
        """The names in each rank, or nothing if there is only one."""
        ranks: dict[int, list[str]] = {}
        for each in sorted(self.living, key=lambda each: each.usual[RANK]):
            ranks.setdefault(each.usual[RANK], []).append(each.name)
        return list(ranks.values()) if len(ranks) > 1 else []

    def __getitem__(self, name: str) -> Any:
        """The time, one of the party's counts or members, or whether it has something that the rules watch."""
        if name in (TURN, DAY):
            return self.turn if name == TURN else self.day
        if name.startswith(NAMED):
            return next((each.profile for each in self.party if match(name[1:], [each.name])), None)
        party = self.game.rules.party
        if name in party.defaults:
            count: Any = self.counts.get(name, party.defaults[name])
            if name == party.carried_worth:
                return count + int(value_of(self.treasure_carried))
            return count + int(value_of(self.treasure_in(self.lying))) if name == party.lying_worth else count
        if name == LYING:
            return words_of(self.lying)
        if name in (SIZE, FACING, ROOM_SIZE) and name not in party.watches:
            measure = len(self.living) if name == SIZE else self.facing if name == FACING else self.room_size
            if not measure:
                raise NotGiven(f"party.{name}")
            return measure
        given = [held.condition for each in self.party for held in each.conditions if held.known]
        given += [glow for _, glow in self.lights_lying]
        return any(match(name, each.section.counts_as) for each in given)
