"""Attacks, whichever side rolls them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from operator import attrgetter

from tenfoot.dice.sources import Blank, Dice, Highest
from tenfoot.engine import events
from tenfoot.engine.blows import Blow, Swing, Wound
from tenfoot.engine.checks_in_play import follow_up, verdict
from tenfoot.engine.conditions import can_harm
from tenfoot.engine.odds import odds
from tenfoot.engine.play import FollowUp, Play
from tenfoot.engine.pure_calls import Context
from tenfoot.engine.world import DEAD, Creature, Fight
from tenfoot.engine.wounds import land
from tenfoot.errors import TenfootError
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import NO_DICE, Scope, scope_of
from tenfoot.rulebook.checks.check import SUCCESSES
from tenfoot.rulebook.fights.damage import Weapon, wielding
from tenfoot.rulebook.fights.steps import Facts, Step, Tweaks
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.monsters.monster import NaturalAttack
from tenfoot.rulebook.profiles import Profile
from tenfoot.rulebook.things.arms import armed

MAX_ATTACKS = 500
MAX_IN_A_ROW = 10  # of extra attacks that each set off the next

Targeting = Callable[[Dice, list[Creature]], Creature]


def strike(
    play: Play,
    attacker: Creature,
    target: Creature,
    weapon: Weapon,
    tweaks: Tweaks | None = None,
    hit_so_far: list[Creature] | None = None,
) -> None:
    """Makes one attack: the roll, the damage, and the rules that those set off.

    `hit_so_far` lists the targets that this attack has hit in this turn, once for each hit, and is added to.
    """
    harms, helpless = True, False
    if attacker.cannot or target.cannot:
        harms, helpless = can_harm(attacker, target), target.helpless
    swing, follow = play.evaluate(attacker, target, (_swing, weapon, harms, helpless, tweaks))
    if not swing.ranged:
        target.attackers[attacker] = None
    if follow:
        step = _step(play.game, attacker.is_monster)
        follow_up(play, follow, *((attacker, target) if step.by_monster == attacker.is_monster else (target, attacker)))
    blow = None
    if swing.hit:
        # What the check did may have changed the damage, or left nobody to take it.
        if weapon.damage and harms and not (follow and target.out):
            blow = _land_attack(play, attacker, target, weapon, swing)
        target.was_hit = True
        if "I hit" in attacker.listens:
            hit_so_far = [] if hit_so_far is None else hit_so_far
            hit_so_far.append(target)
            hits = hit_so_far.count(target)
            play.fire("I hit", attacker, {"target": target, "blow": blow or Blow(swing), "hits": hits})
        for ability in attacker.left_out:
            if weapon.number in ability.attacks and not target.out:
                play.tell(events.LeftToReferee, attacker, ability.text, target)
    elif "I miss" in attacker.listens:
        play.fire("I miss", attacker, {"target": target, "blow": Blow(swing)})
    if "I am attacked" in target.listens:
        play.fire("I am attacked", target, {"attacker": attacker, "blow": blow or Blow(swing)})
    if "I attack" in attacker.listens:
        play.fire("I attack", attacker, {"target": target, "blow": blow or Blow(swing)})


def _land_attack(play: Play, attacker: Creature, target: Creature, weapon: Weapon, swing: Swing) -> Blow:
    """Rolls the damage of a hit, and deals it."""
    wound = play.evaluate(attacker, target, (_wound, weapon, swing.critical))
    blow = Blow(swing, wound, wound.taken, target.hardest_blow)
    if wound.dealt > target.hardest_blow:
        target.hardest_blow = wound.dealt
    if "I would hit" in attacker.listens:
        blow.wound = _as_rules_change_it(play, attacker, target, blow)
        blow.amount, blow.left_over = blow.wound.taken, 0
    if target.out != DEAD:
        land(play, target, blow, attacker)
    return blow


def _as_rules_change_it(play: Play, attacker: Creature, target: Creature, blow: Blow) -> Wound:
    """Plays "I would hit", whose rules see the damage before any resistance, which then applies to what they leave."""
    blow.deal(blow.wound.dealt, target.hp)
    play.fire("I would hit", attacker, {"target": target, "blow": blow})
    wound, dealt = blow.wound, blow.amount
    if dealt == wound.dealt:
        return wound
    taken = play.evaluate(target, None, (_taken, dealt, wound.whole_kind)) if dealt else 0
    return replace(wound, dealt=dealt, taken=taken)


def _taken(at: Context, dealt: int, kind: str) -> int:
    return at.game.combat.damage.taken(at.me, dealt, kind)


def _step(game: Game, by_monster: bool) -> Step:
    return game.combat.defence if by_monster else game.combat.attack


def _swing(
    at: Context, weapon: Weapon, harms: bool, helpless: bool, tweaks: Tweaks | None
) -> tuple[Swing, FollowUp | None]:
    """Rolls to hit, whichever side does that. Also gives what the check goes on to do."""
    attacker, target, wielded = at.me, at.foe, wielding(at.me, NO_DICE)
    step = _step(at.game, by_monster := attacker["side"] == "monsters")
    at.witness.tell(events.Attacked, attacker, target, weapon.name)
    facts = _facts_of(weapon, wielded)
    name = weapon.name or at.game.combat.damage.name_of_weapon(attacker)
    ranged = not weapon.melee.run(wielded)
    if helpless and not ranged:
        at.witness.tell(events.HitHelpless, target)
        hit, critical, roll, follow = True, False, 0, None
    elif step.by_monster == by_monster:
        grade, follow, roll = verdict(at, step, attacker, target, facts, tweaks, called_for=False)
        hit, critical = grade in SUCCESSES, grade == "critical"
    else:
        grade, follow, _ = verdict(at, step, target, attacker, facts, tweaks)
        hit, critical, roll = grade not in SUCCESSES, grade == "fumble", 0
    if hit and weapon.damage and not harms:
        at.witness.tell(events.HitHarmlessly, attacker, target)
    swing = Swing(
        by_attack=True,
        attack=weapon.name,
        attack_number=weapon.number,
        weapon=name,
        ranged=ranged,
        roll=roll,
        hit=hit,
        critical=critical,
    )
    return swing, follow


def _facts_of(weapon: Weapon, wielded: Scope) -> Facts:
    ranged = ("ranged", not weapon.melee.run(wielded))
    return (ranged, ("attack_bonus", weapon.bonus.run(wielded))) if weapon.bonus else (ranged,)


def chance_to_hit(play: Play, attacker: Creature, target: Creature, weapon: Weapon) -> Fraction:
    """The exact chance that `strike` hits."""
    wielded, step = wielding(attacker, NO_DICE), _step(play.game, attacker.is_monster)
    if target.helpless and weapon.melee.run(wielded):
        return Fraction(1)
    attacker_rolls = step.by_monster == attacker.is_monster
    me, foe = (attacker, target) if attacker_rolls else (target, attacker)
    success = odds(step.check, step.situation(me, foe, play.world, _facts_of(weapon, wielded))).success
    return success if attacker_rolls else 1 - success


def _wound(at: Context, weapon: Weapon, critical: bool) -> Wound:
    assert weapon.damage
    damage = at.game.combat.damage
    attacker, target, wielder = at.me, at.foe, armed(at.me, at.foe)
    kind = damage.of_weapon(weapon, wielder)
    if critical:
        at.witness.tell(events.HitCritically, attacker, target)
    at.witness.rolling("{}'s damage", attacker, target, by=attacker)
    dealt = damage.dealt(weapon.damage, wielder, at.dice, critical=critical)
    return Wound(
        dealt=dealt,
        taken=damage.taken(target, dealt, kind),
        most=damage.dealt(weapon.damage, wielder, Highest(), critical=False),
        bonus=damage.dealt(weapon.damage, wielder, Blank(), critical=False),
        kind=damage.parts(kind)[0],
        whole_kind=kind,
        rolled=at.witness.thrown(),
    )


def attack_routine(
    play: Play,
    fight: Fight,
    monster: Creature,
    attacks: list[NaturalAttack],
    targeting: Targeting,
    tweaks: Tweaks | None = None,
) -> None:
    for attack in attacks:
        times, hit_so_far = attack.always or range(_count(play, monster, attack)), []  # type: ignore[var-annotated]
        if "I would attack" in monster.listens:
            times = times[acts_instead(play, monster, targeting, attack=attack.weapon.number) :]
        for _ in times:
            reachable = fight.party_standing
            if monster.out or "attack" in monster.cannot or not reachable:
                return
            if fight.ranked and not attack.written.ranged:
                reachable = fight.front
            play.rolling("{}'s target ({})", monster, reachable)
            target = targeting(play.dice, reachable)
            if "be hit" not in target.cannot:
                strike(play, monster, target, attack.weapon, tweaks, hit_so_far)


def acts_instead(
    play: Play, monster: Creature, targeting: Targeting, *, attack: int | None = None, chosen: str | None = None
) -> int:
    """Plays a monster's "I would attack" rules, and returns how many times it did something else instead.

    They are the rules for the `attack` of that number or, with None, for its whole routine. Only the first trait to
    act is played, or the one `chosen` by the referee.
    """
    done = []

    def aim(wide: bool | None) -> list[Creature]:
        done.append(wide)
        if wide is None or not (standing := play.fight.party_standing):
            return []
        if wide:
            return list(standing if play.area is None else play.area)
        play.rolling("{}'s target ({})", monster, standing)
        return [targeting(play.dice, standing)]

    if "attack" in monster.cannot:
        return 0
    every = monster.triggers.get("I would attack", ())
    rules = (each for each in every if (attack in each.attacks if attack else not each.attacks))
    for trait, played in groupby(rules, attrgetter("trait")):
        if chosen in (None, trait) and not done:
            others = {"aim": aim, "chosen": chosen is not None}
            for rule in played:
                play.run(rule, monster, others)
    return len(done)


def _count(play: Play, monster: Creature, attack: NaturalAttack) -> int:
    play.rolling("{}'s number of attacks", monster)
    count: int = attack.count.run(scope_of(monster.counts, play.dice))
    if count > MAX_ATTACKS:
        raise TenfootError(f"{monster.name} would attack {count:,} times. The limit is {MAX_ATTACKS}.")
    return count


TARGETING: dict[str, Targeting] = {"random": Dice.one_of, "first": lambda dice, standing: standing[0]}


def extra_attack(play: Play, attacker: Creature, last_target: Creature | None) -> None:
    """Makes one attack that a rule grants outside the attacker's turn. A monster uses its first attack.

    A character keeps to their `last_target` while it stands and can be harmed.
    """
    fight = play.world.fight
    if not (fight and attacker.fighting and may_attack(play.game, fight, attacker)) or play.depth > MAX_IN_A_ROW:
        return
    if attacker.group:
        once = [replace(each, always=range(1)) for each in attacker.group.monster.routine[:1]]
        attack_routine(play, fight, attacker, once, Dice.one_of)
        return
    last_target_first = sorted(fight.monsters_standing, key=lambda monster: monster is not last_target)
    if target := first_harmable(play, attacker, last_target_first):
        strike(play, attacker, target, play.game.combat.damage.weapon)


def may_attack(game: Game, fight: Fight, attacker: Creature) -> bool:
    if attacker.out or (attacker.cannot and attacker.cannot & {"act", "attack"}):
        return False
    return not (fight.ranked and why_out_of_reach(game, fight, attacker))


def why_out_of_reach(game: Game, fight: Fight, attacker: Creature) -> str | None:
    """Why the attacker cannot reach, or None if they can. Behind the front rank, a melee weapon cannot."""
    is_behind = fight.ranked and not attacker.group and all(each.id != attacker.id for each in fight.front)
    if is_behind and game.combat.damage.weapon.melee.run(wielding(attacker, NO_DICE)):
        return f"{attacker.name} marches behind the others, and cannot reach."
    return None


def attacks_a_round(game: Game, character: Profile) -> int:
    return character.memoised(_attacks_a_round, game.combat.attacks)


def _attacks_a_round(character: Profile, times: Formula | None) -> int:
    return min(MAX_ATTACKS, times.run(scope_of({"me": character}, NO_DICE))) if times else 1


def first_harmable(play: Play, character: Creature, among: Sequence[Creature]) -> Creature | None:
    for monster in among:
        if monster.lurking or not monster.seen:
            continue
        if (character.cannot or monster.cannot) and (monster.hidden or not can_harm(character, monster)):
            continue
        if not (monster.warded and play.evaluate(character, monster, (_is_proof,))):
            return monster
    return None


def _is_proof(at: Context) -> bool:
    damage = at.game.combat.damage
    return damage.is_proof(at.foe, damage.of_weapon(damage.weapon, armed(at.me, at.foe)))
