"""Attacking, by a character or a monster."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from tenfoot.engine.conditions import can_harm
from tenfoot.engine.fights.actions.action import Action, Refusal
from tenfoot.engine.fights.attacks import chance_to_hit, first_harmable, may_attack, why_out_of_reach
from tenfoot.engine.inability import why_unable
from tenfoot.engine.world import Creature
from tenfoot.errors import Advice
from tenfoot.formula.values import shown
from tenfoot.rulebook.monsters.monster import NaturalAttack
from tenfoot.words import listed


@dataclass(slots=True)
class Attack(Action):
    """A character's attack, with what they wield."""

    verb = deed = "attack"

    def targets(self) -> list[Creature]:
        return [each for each in self._foes() if can_harm(self.actor, each)]

    def default(self) -> list[Creature]:
        worth_it = None if self.blind else self.pick(self.play.fight.monsters_standing)
        return [worth_it] if worth_it else self.targets()[:1]

    def pick(self, among: Sequence[Creature]) -> Creature | None:
        """The first of these monsters that is in sight, and that the weapon would hurt."""
        return first_harmable(self.play, self.actor, among)

    def aimed(self, named: Sequence[Creature]) -> Creature | None:
        """Whom the blow is for. If the referee overrules a refusal, that may be one whom it cannot harm."""
        return next(iter(named or self.default() or self._foes()), None)

    def odds(self, target: Creature) -> Fraction | None:
        return None if self.blind else chance_to_hit(self.play, self.actor, target, self.play.game.combat.damage.weapon)

    def why_barred(self) -> str | None:
        game, fight = self.play.game, self.play.fight
        if may_attack(game, fight, self.actor):
            return None
        return why_unable(self.actor, self.deed) or why_out_of_reach(game, fight, self.actor)

    def _foes(self) -> list[Creature]:
        fight = self.play.fight
        foes = [*(fight.party_standing if self.actor.is_monster else fight.monsters_standing), *fight.helpless]
        return [each for each in foes if each.is_monster != self.actor.is_monster and not _is_out_of_sight(each)]

    def _why_not_to(self, named: Sequence[Creature]) -> Refusal | None:
        actor, target = self.actor, self.aimed(named)
        if target is None:
            return Refusal("There is no monster in sight to attack.", None)
        if refusal := why_no_target(actor, target):
            return refusal
        if can_harm(actor, target):
            return None
        held = listed(each.condition.name for each in actor.conditions if each.source is target)
        return Refusal(f"{actor.name} is {held}, and cannot damage {target.name}.")


def _is_out_of_sight(creature: Creature) -> bool:
    return creature.is_monster and creature.hidden


def why_no_target(attacker: Creature, target: Creature) -> Refusal | None:
    if attacker.is_monster == target.is_monster:
        return Refusal(f"{attacker.name} and {target.name} are on the same side.", Advice.HURT_INSTEAD)
    if "be hit" in target.cannot:
        return Refusal(f"{target.name} is {shown(target['conditions'])}, and cannot be hit.", None)
    return None


@dataclass(slots=True)
class MonsterAttack(Attack):
    """The one of a monster's attacks or traits that it is `using`, or else its whole routine."""

    using: str = ""

    @property
    def name(self) -> str:
        return self.using or self.verb

    @property
    def attacks(self) -> Sequence[NaturalAttack]:
        """The attacks that it makes. A trait has none."""
        assert self.actor.group
        if not self.using:
            return self.actor.group.monster.routine
        attack = ways_to_attack(self.actor)[self.using]
        return [attack] if attack else []

    def default(self) -> list[Creature]:
        return []

    def odds(self, target: Creature) -> Fraction | None:
        chances = {chance_to_hit(self.play, self.actor, target, each.weapon) for each in self.attacks}
        return chances.pop() if len(chances) == 1 else None

    def _why_not_to(self, named: Sequence[Creature]) -> Refusal | None:
        return why_no_target(self.actor, named[0]) if named else None


def ways_to_attack(monster: Creature) -> dict[str, NaturalAttack | None]:
    """Its attacks by name, then with None the traits that it can use in place of them all.

    Where attacks share a name, the later ones are numbered, as in "bite 2".
    """
    assert monster.group
    ways: dict[str, NaturalAttack | None] = {}
    so_far: Counter[str] = Counter()
    for attack in monster.group.monster.attacks:
        name = attack.written.name
        so_far[name] += 1
        ways[name if so_far[name] == 1 else f"{name} {so_far[name]}"] = attack
    for rule in monster.triggers.get("I would attack", ()):
        if rule.trait and rule.footprint.reads("chosen"):
            ways.setdefault(rule.trait, None)
    return ways
