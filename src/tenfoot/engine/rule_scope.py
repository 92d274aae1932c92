"""The scope in which a rule is played."""

from collections.abc import Callable, Mapping
from typing import Any

from tenfoot.engine.play import Play
from tenfoot.engine.world import ActiveCondition, Creature, World
from tenfoot.formula.values import NotGiven
from tenfoot.rulebook.effects.effects import EffectScope
from tenfoot.rulebook.effects.rule_rows import Rule


class Party(list[Creature]):
    """To a formula, the party is both those who stand and its counts."""

    world: World

    def __getitem__(self, name: Any) -> Any:
        return self.world[name]


class RuleScope(EffectScope):
    """The scope for one run of a `rule` or, if that is None, of a check's effects. It copies no live state.

    `others` are who and what the trigger is about; for a check, the inputs that it has changed.
    `me` and `it` are None for nobody, and for a monster from the bestiary, which is not in the world.
    """

    __slots__ = ("held", "it", "me", "others", "owner", "play", "rule")
    play: Play
    owner: str
    rule: Rule | None
    held: ActiveCondition | None
    me: Creature | None
    it: Creature | None
    others: dict[str, Any]

    @property
    def source(self) -> Creature | None:
        """The creature responsible for this rule's effects: the source of its condition, or else `me`."""
        return self.held.source if self.held else self.me

    @property
    def label(self) -> str:
        return self.rule.key if self.rule else self.owner

    def __missing__(self, name: str) -> Any:
        if self.rule is None:
            return super().__missing__(name)
        if (owner := self.held or self.me) and name in owner.counts:
            return owner.counts[name]
        if name in RULE_NAMES:
            return RULE_NAMES[name](self)
        if (value := self.others.get(name)) is None:
            raise NotGiven(name)
        # Unlike those above, it cannot change while the rule is played.
        self[name] = value
        return value


def _once(scope: RuleScope) -> bool:
    play = scope.play
    if play.spent is None and not play.world.fight:
        play.spent = set()
    spent = play.fight.spent if play.spent is None else play.spent
    scope["once"] = first = scope.label not in spent
    spent.add(scope.label)
    return first


def _party(scope: RuleScope) -> Party:
    world, me = scope.play.world, scope.me
    fight = world.fight if me and me.fighting else None
    party = Party(fight.party_standing if fight else (each for each in world.characters if each.standing))
    party.world = world
    return party


def _caught(scope: RuleScope) -> list[Creature]:
    fight = scope.play.world.fight
    return [each for each in fight.party_standing if fight.caught is None or each in fight.caught] if fight else []


def _source(scope: RuleScope) -> Creature:
    if scope.held is None or scope.held.source is None:
        raise NotGiven("source")
    return scope.held.source


def _beaten(scope: RuleScope) -> list[Creature]:
    return fight.beaten if (fight := scope.play.world.fight) else []


def _fallen(scope: RuleScope) -> list[Creature]:
    return [each for each in _beaten(scope) if each.is_lost or not each.out]


def _first_of_each_kind(creatures: list[Creature]) -> list[Creature]:
    firsts: dict[str, Creature] = {}
    return [each for each in creatures if firsts.setdefault(each.kind, each) is each]


def _encounter(scope: RuleScope) -> Mapping[str, Any]:
    world = scope.play.world
    if not (met := world.fight.met if world.fight else world.met):
        raise NotGiven("encounter")
    return met


RULE_NAMES: Mapping[str, Callable[[RuleScope], Any]] = {
    "party": _party,
    "monsters": lambda scope: list(fight.monsters_standing) if (fight := scope.play.world.fight) else [],
    "attackers": lambda scope: list(scope["me"].attackers),
    "caught": _caught,
    "area": lambda scope: scope.others.get("area", []),
    "victims": lambda scope: [held.bearer for held in scope["me"].inflicted],
    "living": lambda scope: [each for each in scope.play.world.party if not each.is_lost],
    "beaten": _beaten,
    "fallen": _fallen,
    "fallen_kinds": lambda scope: _first_of_each_kind(_fallen(scope)),
    "encounter": _encounter,
    "was_hit": lambda scope: scope["me"].was_hit,
    "hp_lost": lambda scope: max(0, scope["me"].hp_at_start - scope["me"].hp) if scope["me"].fighting else 0,
    "source": _source,
    "once": _once,
    "round": lambda scope: fight.round if (fight := scope.play.world.fight) else 0,
    "turn": lambda scope: scope.play.world.turn,
    "day": lambda scope: scope.play.world.day,
    "resting": lambda scope: scope.play.resting,
}
