"""Attacks, whichever side rolls them, and saves."""

from collections.abc import Callable
from typing import NamedTuple

from tenfoot.bestiary.monsters import Attack
from tenfoot.dice.sources import Dice
from tenfoot.dice.tree import Number
from tenfoot.errors import TenfootError
from tenfoot.fight.abilities import fire
from tenfoot.fight.effects import can_harm, wound
from tenfoot.fight.state import Creature, Fight
from tenfoot.fight.steps import Facts, Say
from tenfoot.rules.checks import SUCCESSES
from tenfoot.rules.formula import Formula
from tenfoot.rules.values import NO_DICE, scope_of

MAX_ATTACKS = 500

Targeting = Callable[[Fight], Creature]


class Blow(NamedTuple):
    """A weapon or a natural attack, ready to swing."""

    name: str
    damage: Formula | None
    kind: str
    melee: bool
    facts: Facts = ()


def weapon_blow(fight: Fight, character: Creature) -> Blow:
    damage = fight.combat.damage

    def blow(dice: Dice) -> Blow:
        scope = scope_of({"me": character}, NO_DICE)
        return Blow("", damage.weapon, damage.kind.run(scope), damage.melee.run(scope))

    return fight.recall(character.profile if damage.steady else None, blow)


def natural_blow(fight: Fight, monster: Creature, attack: Attack) -> Blow:
    def blow(dice: Dice) -> Blow:
        bonus = (("attack_bonus", attack.bonus.run(scope_of(monster.values, NO_DICE))),) if attack.bonus else ()
        return Blow(attack.written.name, attack.damage, attack.written.kind or "", not attack.written.ranged, bonus)

    return fight.recall((attack, *monster.values.values()), blow)


def strike(fight: Fight, attacker: Creature, target: Creature, blow: Blow, say: Say | None = None) -> None:
    step = fight.combat.step("defence" if attacker.group else "attack")
    if fight.narrator:
        fight.narrator.attacks(attacker, target, blow.name)
    if step.by_monster == bool(attacker.group):
        grade = step.roll(fight, attacker, target, blow.facts, say)
        hit, critical = grade in SUCCESSES, grade == "critical"
    else:
        grade = step.roll(fight, target, attacker, blow.facts, say)
        hit, critical = grade not in SUCCESSES, grade == "fumble"
    if blow.melee and attacker not in target.attackers:
        target.attackers.append(attacker)
    if hit and blow.damage:
        _deal(fight, attacker, target, blow, blow.damage, critical)
    if hit and (attacker.abilities or attacker.conditions):
        fire(fight, "I hit", attacker, target=target)
    if target.abilities or target.conditions:
        fire(fight, "I am attacked", target, attacker=attacker)


def _deal(fight: Fight, attacker: Creature, target: Creature, blow: Blow, dice_of: Formula, critical: bool) -> None:
    damage = fight.combat.damage
    if not can_harm(attacker, target):
        if fight.narrator:
            fight.narrator.says(f"{attacker.name} cannot damage {target.name}.", attacker, target)
        return

    def amounts(dice: Dice) -> tuple[int, int]:
        amount = damage.dealt(dice_of, attacker, dice, critical=critical)
        return amount, damage.taken(target, amount, blow.kind)

    if fight.narrator:
        fight.narrator.rolling(f"{attacker.name}'s damage", attacker)
    key = (id(dice_of), attacker.profile, target.profile, critical, blow.kind, *attacker.values.values())
    amount, taken = fight.recall(key if damage.steady else None, amounts)
    wound(fight, target, amount, taken, blow.kind)


def attack_routine(
    fight: Fight, monster: Creature, attacks: list[Attack], targeting: Targeting, say: Say | None = None
) -> None:
    for attack in attacks:
        for _ in range(_count(fight, monster, attack)):
            if monster.out or "attack" in monster.cannot or not fight.party_standing:
                return
            if fight.narrator:
                fight.narrator.rolling(f"{monster.name}'s target")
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
