"""A fight as it stands: who is in it, what ails them, and whose turn it is."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tenfoot.engine.cache import Memo

if TYPE_CHECKING:
    from tenfoot.dice.sources import Dice
    from tenfoot.formula.values import Value
    from tenfoot.rulebook.combat import Combat
    from tenfoot.rulebook.groups import Group
    from tenfoot.rulebook.profiles import Profile
    from tenfoot.rulebook.triggers import Abilities, Condition
    from tenfoot.text.events import Narrator

_NOTHING: frozenset[str] = frozenset()


@dataclass(eq=False, slots=True)
class Affliction:
    """A condition that one creature has, and who gave it to them."""

    condition: Condition
    bearer: Creature
    source: Creature | None
    values: dict[str, Value]
    secret: bool = False

    @property
    def known(self) -> bool:
        """Whether the players may be told of it."""
        return not (self.secret or self.condition.section.secret or (self.source and self.source.lurking))


@dataclass(eq=False, slots=True)
class Creature:
    """A monster has a `group`; a character has none."""

    name: str
    profile: Profile
    hp: int
    max_hp: int
    abilities: Abilities
    group: Group | None = None
    rolled: Mapping[str, Value] | None = None
    values: dict[str, Value] = field(default_factory=dict)
    out: str | None = None
    conditions: list[Affliction] = field(default_factory=list)
    inflicted: list[Affliction] = field(default_factory=list)
    cannot: frozenset[str] = _NOTHING
    attackers: dict[Creature, None] = field(default_factory=dict)  # this round, in melee, in order
    initiative: int | None = None
    turn_begun: bool = False
    # Hidden by the referee; ever seen by the players; and yet to spring its opening abilities.
    lurking: bool = False
    seen: bool = True
    opening: bool = False

    @property
    def hidden(self) -> bool:
        return self.lurking or not self.seen or "be seen" in self.cannot

    def __getitem__(self, name: str) -> Any:
        if name == "conditions":
            return tuple(each.condition.name for each in self.conditions)
        return getattr(self, name) if name in ("name", "hp", "max_hp") else self.profile[name]


@dataclass(eq=False, slots=True)
class Fight:
    """A live fight has a `narrator`. A simulated one has a `memo` instead, and plays by the same code."""

    combat: Combat
    dice: Dice
    narrator: Narrator | None = None
    memo: Memo = field(default_factory=lambda: Memo(room=0))
    ambush: bool = False
    party: list[Creature] = field(default_factory=list)
    monsters: list[Creature] = field(default_factory=list)
    party_standing: list[Creature] = field(default_factory=list)
    monsters_standing: list[Creature] = field(default_factory=list)
    caught: list[Creature] | None = None
    arriving: list[tuple[Group, int]] = field(default_factory=list)
    round: int = 0
    ordered_by: str = ""
    order: list[Creature] = field(default_factory=list)
    waiting: deque[Creature] = field(default_factory=deque)
    biding: list[Creature] = field(default_factory=list)
    unseen: list[Creature] = field(default_factory=list)
    numbered: dict[str, int] = field(default_factory=dict)
    spent: set[str] = field(default_factory=set)
    morale_tested: int = 0
    chain: list[str] = field(default_factory=list)
    chained: int = 0

    @property
    def creatures(self) -> list[Creature]:
        return self.party + self.monsters

    @property
    def result(self) -> str | None:
        if not self.party_standing:
            return "loss"
        return None if self.monsters_standing or self.arriving else "win"

    @property
    def foe_in_sight(self) -> bool:
        return any(not each.hidden for each in self.monsters_standing)

    def standing(self, creature: Creature) -> list[Creature]:
        """Those who stand on this creature's side."""
        return self.monsters_standing if creature.group else self.party_standing

    def take_stock(self) -> None:
        """Recounts who stands, after the referee has changed things by hand."""
        self.party_standing = [each for each in self.party if not each.out]
        self.monsters_standing = [each for each in self.monsters if not each.out]
        self.unseen = [each for each in self.monsters if not each.seen]
