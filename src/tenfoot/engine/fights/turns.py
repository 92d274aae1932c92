"""Taking turns in a live fight, where the referee may have anyone act at any time."""

from collections.abc import Mapping
from dataclasses import replace

from tenfoot.engine import wounds as effects
from tenfoot.engine.fights.attacks import Blow, Targeting, attack_routine, first_harmable, strike, weapon_blow
from tenfoot.engine.fights.rounds import advance, begin_turn, monster_turn
from tenfoot.engine.world import Creature, Fight
from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import formula
from tenfoot.formula.faults import Faults, Place, Written
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import NUMBER, shown
from tenfoot.rulebook.steps import Say
from tenfoot.rulebook.triggers import fire
from tenfoot.words import find, listed


def current(fight: Fight) -> Creature | None:
    return fight.waiting[0] if fight.waiting and not fight.result else None


def check_under_way(fight: Fight) -> None:
    if fight.result:
        raise TenfootError("The fight is decided. Finish with `fight end`, or bring in more with `fight add`.")
    if fight.round == 0:
        raise TenfootError("No monster has been seen yet. The fight opens with `fight reveal`, or a spell or cue.")


def check_able(actor: Creature, deed: str) -> None:
    if forbidden := actor.cannot & {"act", deed}:
        because = shown(actor["conditions"]) if actor.conditions else "holding someone"
        raise TenfootError(f"{actor.name} is {because}, and cannot {min(forbidden)}. To allow it, say --anyway.")


def take_turn(fight: Fight, actor: Creature) -> bool:
    """Uses up the actor's turn, even out of order, and says whether they lived to use it."""
    assert fight.narrator
    if actor in fight.waiting or actor in fight.biding:
        begin_turn(fight, actor)
        (fight.biding if actor in fight.biding else fight.waiting).remove(actor)
    elif fight.round:
        fight.narrator.tell(f"{actor.name} has had their turn this round, so this is an extra action.", public="")
    return not actor.out


def pass_turn(fight: Fight, actor: Creature) -> None:
    assert fight.narrator
    take_turn(fight, actor)
    fight.narrator.tell(f"{actor.name}'s turn ends.", actor)


def reveal(fight: Fight, monster: Creature) -> None:
    assert fight.narrator
    was_lurking, monster.lurking = monster.lurking, False
    if monster in fight.biding:
        fight.biding.remove(monster)
        fight.waiting.appendleft(monster)
    if was_lurking and monster.seen:
        fight.narrator.tell(f"{monster.name} is seen again.", monster)


def character_attacks(
    fight: Fight, attacker: Creature, target: Creature | None, given: Mapping[str, str], say: Say, *, anyway: bool
) -> None:
    in_sight = (each for each in fight.monsters_standing if not each.hidden)
    target = target or first_harmable(fight, attacker) or next(in_sight, None)
    if target is None:
        raise TenfootError("There is no monster in sight to attack.")
    _check_target(attacker, target)
    if not (anyway or effects.can_harm(attacker, target)):
        held = listed(each.condition.name for each in attacker.conditions if each.source is target)
        raise TenfootError(f"{attacker.name} is {held}, and cannot damage {target.name}. To swing at it, say --anyway.")
    fight.combat.damage.check_kind(given.get("kind", ""), target)
    if take_turn(fight, attacker):
        strike(fight, attacker, target, _overridden(fight, weapon_blow(fight, attacker), given), say)


def monster_attacks(
    fight: Fight, monster: Creature, using: str | None, targeting: Targeting, given: Mapping[str, str], say: Say
) -> None:
    assert monster.group
    kind = monster.group.monster
    attacks = [find("attack", using, {each.written.name: each for each in kind.attacks})] if using else kind.routine
    if damage := given.get("damage"):
        attacks = [replace(each, damage=_damage(fight, damage)) for each in attacks]
    if damage_kind := given.get("kind"):
        attacks = [replace(each, written=each.written.model_copy(update={"kind": damage_kind})) for each in attacks]
    if take_turn(fight, monster):
        attack_routine(fight, monster, attacks, targeting, say)


def _check_target(attacker: Creature, target: Creature) -> None:
    if bool(attacker.group) == bool(target.group):
        raise TenfootError(f"{attacker.name} and {target.name} are on the same side. Use `fight hurt` for that.")
    if "be hit" in target.cannot:
        raise TenfootError(f"{target.name} is {shown(target['conditions'])}, and cannot be hit.")


def aimed_at(attacker: Creature, target: Creature, otherwise: Targeting) -> Targeting:
    _check_target(attacker, target)
    return lambda fight: otherwise(fight) if target.out else target


def _overridden(fight: Fight, blow: Blow, given: Mapping[str, str]) -> Blow:
    damage = _damage(fight, given["damage"]) if "damage" in given else blow.damage
    return replace(blow, damage=damage, kind=given.get("kind", blow.kind))


def _damage(fight: Fight, text: str) -> Formula:
    faults = Faults()
    damage = formula(Written(text, Place("damage")), fight.combat.bestiary.language(faults), NUMBER)
    faults.stop_if_any()
    return damage


def monsters_turn(fight: Fight, targeting: Targeting) -> None:
    while (actor := advance(fight)) and actor.group:
        monster_turn(fight, actor, targeting)
        fight.waiting.popleft()


def cue_spell(fight: Fight) -> None:
    for each in fight.party_standing + fight.monsters_standing:
        if each.lurking and "a spell is cast" in each.abilities:
            reveal(fight, each)
        if not (each.out or each.lurking):
            fire(fight, "a spell is cast", each)
