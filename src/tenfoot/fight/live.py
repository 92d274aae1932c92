"""What a referee does in a live fight, beyond what the rules play by themselves."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from tenfoot.bestiary.groups import Group
from tenfoot.bestiary.index import singulars
from tenfoot.errors import TenfootError
from tenfoot.fight import effects
from tenfoot.fight.abilities import fire
from tenfoot.fight.attacks import Blow, Targeting, attack_routine, first_harmable, strike, weapon_blow
from tenfoot.fight.rounds import advance, begin_turn, monster_turn
from tenfoot.fight.state import Creature, Fight
from tenfoot.fight.steps import Say
from tenfoot.rules.definitions import formula
from tenfoot.rules.faults import Faults, Place, Written
from tenfoot.rules.fields import Field
from tenfoot.rules.formula import Formula
from tenfoot.rules.values import NO_DICE, NUMBER, scope_of, shown
from tenfoot.words import find, key, listed, match, unknown


def named(name: str, among: Iterable[Creature]) -> Creature | None:
    """By full name, or by part of one. Of several alike, the first that stands is meant."""
    creatures, wanted = list(among), key(name)
    exact = [each for each in creatures if wanted in (key(each.name), key(f"{each.name} 1"))]
    if exact and not (exact[0].out and wanted == key(exact[0].profile["name"])):
        return exact[0]
    partly = [each for each in creatures if any(f"-{form}-" in f"-{key(each.name)}-" for form in singulars(wanted))]
    standing = [each for each in partly if not each.out and not each.hidden] or [
        each for each in partly if not each.out
    ]
    if len(kinds := {each.profile["name"] for each in standing or partly}) > 1 and not exact:
        raise TenfootError(f'"{name}" could be {listed(sorted(kinds), "or")}.')
    alike = [each for each in standing if not exact or each.profile["name"] == exact[0].profile["name"]]
    return next(iter(alike or exact or partly), None)


def creature(fight: Fight, name: str, *, standing: bool = False) -> Creature:
    found = named(name, fight.creatures)
    if found is None:
        raise unknown("one in this fight", name, [each.name for each in fight.creatures])
    if standing and found.out:
        raise TenfootError(f"{found.name} is out of the fight: {found.out}.")
    return found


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


def test_morale(fight: Fight, monsters: list[Creature], leader: Creature | None, say: Say) -> None:
    """One test for each kind of monster."""
    step = fight.combat.step("morale")
    leader = leader or step.pick("character", fight.party_standing)
    for kind in dict.fromkeys(each.profile["name"] for each in monsters):
        alike = [each for each in monsters if each.profile["name"] == kind]
        if step.party_prevails(fight, leader, step.pick("monster", alike), say):
            for each in alike:
                effects.put_out(fight, each, "fled")
    fight.morale_tested = _morale_moments(fight)


def morale_is_due(fight: Fight) -> bool:
    could_break = any(each.group and each.group.monster.has_morale for each in fight.monsters_standing)
    return could_break and not fight.result and _morale_moments(fight) > fight.morale_tested


def _morale_moments(fight: Fight) -> int:
    fallen = sum(each.out is not None and each.hp == 0 for each in fight.monsters)
    scope = scope_of({"fallen": fallen, "monsters": len(fight.monsters)}, NO_DICE)
    try:
        return sum(bool(moment.run(scope)) for moment in fight.combat.morale_moments)
    except TenfootError:
        # It is only a suggestion, so a formula that divides by no fallen must not stop the fight.
        return 0


def override_monster(fight: Fight, monster: Creature, name: str, value: str) -> None:
    """Sets one of a monster's counts or numbers, for this creature alone."""
    assert monster.group
    kind = monster.group.monster
    if count := match(name, kind.keeps):
        monster.values[count] = Field.of_kind(count, kind.kinds[count]).read(value)
        return
    given = {word: text for word, text in monster.group.given.items() if key(word) != key(name)} | {name: value}
    monster.group = Group.of(kind.name, given, fight.combat.bestiary)
    monster.rolled = {each: was for each, was in (monster.rolled or {}).items() if key(each) != key(name)}
    monster.profile = monster.group.profile(monster.rolled)
    monster.values |= {each: now for each, now in monster.group.inputs.items() if key(each) == key(name)}


def set_hit_points(fight: Fight, target: Creature, hp: int) -> None:
    target.hp, target.max_hp = hp, max(hp, target.max_hp)
    if hp == 0 and not target.out:
        effects.put_out(fight, target, "dead")
    elif hp:
        effects.revive(fight, target)
