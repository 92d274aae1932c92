"""Attacks, whichever side rolls them."""

from collections.abc import Callable

from tenfoot.engine import events
from tenfoot.engine.cache import Context
from tenfoot.engine.checks import follow_up, verdict
from tenfoot.engine.conditions import can_harm
from tenfoot.engine.play import Play, Sequel
from tenfoot.engine.world import Creature, Fight
from tenfoot.engine.wounds import Blow, land
from tenfoot.errors import TenfootError
from tenfoot.formula.values import NO_DICE, scope_of
from tenfoot.rulebook.checks import SUCCESSES
from tenfoot.rulebook.damage import Damage, Weapon, wielding
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.monsters import NaturalAttack
from tenfoot.rulebook.steps import Step, Tweaks

MAX_ATTACKS = 500

Targeting = Callable[[Play, list[Creature]], Creature]


def strike(play: Play, attacker: Creature, target: Creature, weapon: Weapon, tweaks: Tweaks | None = None) -> None:
    harms = not (attacker.cannot or target.cannot) or can_harm(attacker, target)
    hit, melee, blow, sequel = play.cache.run(play, attacker, target, (_swing, play.game, weapon, harms, tweaks))
    if melee:
        target.attackers[attacker] = None
    if sequel:
        step = _step(play.game, attacker.is_monster)
        follow_up(play, sequel, *((attacker, target) if step.by_monster == attacker.is_monster else (target, attacker)))
        # What the check did may have changed the blow, so that is rolled only now.
        if hit and weapon.damage and harms and not target.out:
            blow = play.cache.run(play, attacker, target, (_blow, play.game.combat.damage, weapon, blow.critical))
    if blow.lands:
        blow = land(play, target, blow, attacker)
    if hit and "I hit" in attacker.listens:
        play.fire("I hit", attacker, {"target": target, "blow": blow})
    if "I am attacked" in target.listens:
        play.fire("I am attacked", target, {"attacker": attacker, "blow": blow})


def _step(game: Game, by_monster: bool) -> Step:
    return game.combat.defence if by_monster else game.combat.attack


def _swing(
    at: Context, game: Game, weapon: Weapon, harms: bool, tweaks: Tweaks | None
) -> tuple[bool, bool, Blow, Sequel | None]:
    """Whether it hits and is melee, the blow, and what the check goes on to do."""
    attacker, target, wielded = at.me, at.foe, wielding(at.me, NO_DICE)
    step = _step(game, by_monster := attacker["side"] == "monsters")
    at.witness.tell(events.Attacked, attacker, target, weapon.name)
    facts = (("attack_bonus", weapon.bonus.run(wielded)),) if weapon.bonus else ()
    if step.by_monster == by_monster:
        grade, sequel = verdict(at, step, attacker, target, facts, tweaks, called_for=False)
        hit, critical = grade in SUCCESSES, grade == "critical"
    else:
        grade, sequel = verdict(at, step, target, attacker, facts, tweaks)
        hit, critical = grade not in SUCCESSES, grade == "fumble"
    blow = Blow(attack=weapon.name, by_attack=True, critical=critical)
    if hit and weapon.damage and not harms:
        at.witness.tell(events.HitHarmlessly, attacker, target)
    elif hit and weapon.damage and not sequel:
        blow = _blow(at, game.combat.damage, weapon, critical)
    return hit, weapon.melee.run(wielded), blow, sequel


def _blow(at: Context, damage: Damage, weapon: Weapon, critical: bool) -> Blow:
    assert weapon.damage
    attacker, target, kind = at.me, at.foe, weapon.kind.run(wielding(at.me, NO_DICE))
    if critical:
        at.witness.tell(events.HitCritically, attacker, target)
    at.witness.rolling("{}'s damage", attacker, target, by=attacker)
    dealt = damage.dealt(weapon.damage, attacker, at.dice, critical=critical)
    taken = damage.taken(target, dealt, kind)
    return Blow(dealt, taken, damage.proper(kind), weapon.name, True, critical, rolled=at.witness.thrown(), lands=True)


def attack_routine(
    play: Play,
    fight: Fight,
    monster: Creature,
    attacks: list[NaturalAttack],
    targeting: Targeting,
    tweaks: Tweaks | None = None,
) -> None:
    for attack in attacks:
        for _ in attack.always or range(_count(play, monster, attack)):
            if monster.out or "attack" in monster.cannot or not fight.party_standing:
                return
            play.witness.rolling("{}'s target ({})", monster, fight.party_standing)
            target = targeting(play, fight.party_standing)
            if "be hit" not in target.cannot:
                strike(play, monster, target, attack.weapon, tweaks)


def _count(play: Play, monster: Creature, attack: NaturalAttack) -> int:
    play.rolling("{}'s number of attacks", monster)
    count: int = attack.count.run(scope_of(monster.counts, play.dice))
    if count > MAX_ATTACKS:
        raise TenfootError(f"{monster.name} would attack {count:,} times. The limit is {MAX_ATTACKS}.")
    return count


TARGETING: dict[str, Targeting] = {
    "random": lambda play, standing: standing[play.dice.pick(len(standing))],
    "first": lambda play, standing: standing[0],
}


def first_harmable(fight: Fight, character: Creature) -> Creature | None:
    for monster in fight.monsters_standing:
        if not monster.hidden and (not (character.cannot or monster.cannot) or can_harm(character, monster)):
            return monster
    return None
