"""Attacks, whichever side rolls them, and saves."""

from collections.abc import Callable
from dataclasses import dataclass

from tenfoot.dice.sources import Dice
from tenfoot.dice.tree import Number
from tenfoot.engine.world import Creature, Fight
from tenfoot.engine.wounds import can_harm, wound
from tenfoot.errors import TenfootError
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import NO_DICE, scope_of
from tenfoot.rulebook.checks import SUCCESSES
from tenfoot.rulebook.damage import Damage
from tenfoot.rulebook.monsters import Attack
from tenfoot.rulebook.steps import Facts, Say, Step
from tenfoot.rulebook.triggers import fire

MAX_ATTACKS = 500

Targeting = Callable[[Fight], Creature]


@dataclass(frozen=True, eq=False, slots=True)
class Blow:
    """A weapon or a natural attack, ready to swing."""

    name: str
    damage: Formula | None
    kind: str
    melee: bool
    facts: Facts = ()


def weapon_blow(fight: Fight, character: Creature) -> Blow:
    damage = fight.combat.damage
    return fight.memo.run(character.profile if damage.steady else None, NO_DICE, _weapon, damage, character)


def _weapon(dice: Dice, damage: Damage, character: Creature) -> Blow:
    scope = scope_of({"me": character}, NO_DICE)
    return Blow("", damage.weapon, damage.kind.run(scope), damage.melee.run(scope))


def natural_blow(fight: Fight, monster: Creature, attack: Attack) -> Blow:
    key = (attack, *monster.values.items()) if monster.values else attack
    return fight.memo.run(key, NO_DICE, _natural, attack, monster)


def _natural(dice: Dice, attack: Attack, monster: Creature) -> Blow:
    bonus = (("attack_bonus", attack.bonus.run(scope_of(monster.values, NO_DICE))),) if attack.bonus else ()
    return Blow(attack.written.name, attack.damage, attack.written.kind or "", not attack.written.ranged, bonus)


def strike(fight: Fight, attacker: Creature, target: Creature, blow: Blow, say: Say | None = None) -> None:
    combat = fight.combat
    step = combat.defence if attacker.group else combat.attack
    steady = step.steady and combat.damage.steady and (not attacker.cannot or can_harm(attacker, target))
    key = (blow, attacker.profile, target.profile) if steady else None
    hit, amount, taken = fight.memo.run(key, fight.dice, _exchange, fight, step, attacker, target, blow, say)
    if blow.melee:
        target.attackers[attacker] = None
    if taken is not None:
        wound(fight, target, amount, taken, blow.kind)
    if hit and (attacker.conditions or "I hit" in attacker.abilities):
        fire(fight, "I hit", attacker, target=target)
    if target.conditions or "I am attacked" in target.abilities:
        fire(fight, "I am attacked", target, attacker=attacker)


def _exchange(
    dice: Dice, fight: Fight, step: Step, attacker: Creature, target: Creature, blow: Blow, say: Say | None
) -> tuple[bool, int, int | None]:
    """Whether the blow lands, what it deals, and what the target takes of that. It changes nothing."""
    narrator, damage = fight.narrator, fight.combat.damage
    if narrator:
        narrator.attacks(attacker, target, blow.name)
    if step.by_monster == bool(attacker.group):
        grade = step.grade(dice, fight, attacker, target, blow.facts, say)
        hit, critical = grade in SUCCESSES, grade == "critical"
    else:
        grade = step.grade(dice, fight, target, attacker, blow.facts, say)
        hit, critical = grade not in SUCCESSES, grade == "fumble"
    if not (hit and blow.damage):
        return hit, 0, None
    if not can_harm(attacker, target):
        if narrator:
            narrator.says(f"{attacker.name} cannot damage {target.name}.", attacker, target)
        return hit, 0, None
    if narrator and critical:
        narrator.says("A critical hit.", attacker, target)
    if narrator:
        narrator.rolling(f"{attacker.name}'s damage", attacker)
    amount = damage.dealt(blow.damage, attacker, dice, critical=critical)
    return hit, amount, damage.taken(target, amount, blow.kind)


def attack_routine(
    fight: Fight, monster: Creature, attacks: list[Attack], targeting: Targeting, say: Say | None = None
) -> None:
    for attack in attacks:
        if fight.narrator:
            fight.narrator.rolling(f"{monster.name}'s number of attacks")
        for _ in range(_count(fight, monster, attack)):
            if monster.out or "attack" in monster.cannot or not fight.party_standing:
                return
            if fight.narrator:
                among = ", ".join(f"{face} {each.name}" for face, each in enumerate(fight.party_standing, 1))
                fight.narrator.rolling(f"{monster.name}'s target ({among})")
            target = targeting(fight)
            if "be hit" not in target.cannot:
                strike(fight, monster, target, natural_blow(fight, monster, attack), say)


def _count(fight: Fight, monster: Creature, attack: Attack) -> int:
    written = attack.count.tree
    count: int = written.value if type(written) is Number else attack.count.run(scope_of(monster.values, fight.dice))
    if count > MAX_ATTACKS:
        raise TenfootError(f"{monster.name} would attack {count:,} times. The limit is {MAX_ATTACKS}.")
    return count


def first_character(fight: Fight) -> Creature:
    return fight.party_standing[0]


def random_character(fight: Fight) -> Creature:
    return fight.party_standing[fight.dice.pick(len(fight.party_standing))]


TARGETING: dict[str, Targeting] = {"random": random_character, "first": first_character}


def first_harmable(fight: Fight, character: Creature) -> Creature | None:
    for monster in fight.monsters_standing:
        if can_harm(character, monster) and not monster.hidden:
            return monster
    return None


def saves(
    fight: Fight,
    who: Creature,
    against: str,
    dc: int | None = None,
    bonus: int = 0,
    say: Say | None = None,
    cause: str = "",
) -> bool:
    facts = (
        ("against", against),
        ("dc", fight.combat.default_dc if dc is None else dc),
        ("bonus", bonus),
        ("cause", cause),
    )
    return fight.combat.step("save").roll(fight, who, None, facts, say) in SUCCESSES
