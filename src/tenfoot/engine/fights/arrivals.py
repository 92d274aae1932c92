"""Creatures joining a fight."""

from collections.abc import Iterable, Mapping

from tenfoot.dice.sources import Dice
from tenfoot.engine.fights.attacks import natural_blow, weapon_blow
from tenfoot.engine.world import Creature, Fight
from tenfoot.errors import TenfootError
from tenfoot.formula.formula import Formula, work_out
from tenfoot.formula.values import Absent, Value, scope_of
from tenfoot.rulebook.groups import MAX_CREATURES, Group
from tenfoot.rulebook.profiles import Profile
from tenfoot.rulebook.triggers import fire
from tenfoot.words import listed, spoken


def enlist(fight: Fight, character: Profile) -> Creature:
    creature = Creature(character["name"], character, character["hp"], character["max_hp"], fight.combat.abilities)
    fight.party.append(creature)
    fight.party_standing.append(creature)
    return creature


def muster(fight: Fight, groups: Iterable[Group], *, lurking: bool = False, opening: bool = False) -> None:
    """Rolls how many there are of each group, and brings them in."""
    for group in groups:
        if fight.narrator:
            fight.narrator.rolling(f"the number of {group.monster.name}")
        arrive(fight, group, max(1, fight.dice.total(group.count.tree)), lurking=lurking, opening=opening)


def check_room(fight: Fight, group: Group, count: int) -> None:
    if len(fight.party) + len(fight.monsters) + count + sum(more for _, more in fight.arriving) > MAX_CREATURES:
        cause = f", called by {fight.chain[-1]}," if fight.chain else ""
        raise TenfootError(
            f"{count:,} more {group.monster.name}{cause} would pass the limit of {MAX_CREATURES:,} creatures."
        )


def arrive(fight: Fight, group: Group, count: int, *, lurking: bool = False, opening: bool = False) -> None:
    check_room(fight, group, count)
    abilities = fight.combat.abilities_of(group.monster)
    unsettled = {input_: roll for input_, roll in group.monster.rolls.items() if input_ not in group.inputs}
    alike = None if unsettled else group.profile()
    for _ in range(count):
        number = fight.numbered[group.monster.name] = fight.numbered.get(group.monster.name, 0) + 1
        name = group.monster.name if number == 1 else f"{group.monster.name} {number}"
        rolled = _work_out(fight, name, unsettled, {}) if unsettled else {}
        profile = alike or group.profile(rolled)
        if fight.narrator:
            fight.narrator.rolling(f"{name}'s hit points")
        hp = group.hp or fight.memo.run((_hit_points, profile), fight.dice, _hit_points, fight, profile)
        values = group.inputs | rolled
        if group.monster.keeps:
            values |= _work_out(fight, name, group.monster.keeps, values)
        creature = Creature(name, profile, hp, hp, abilities, group, rolled, values)
        creature.lurking, creature.seen, creature.opening = lurking, False, opening
        for everyone in (fight.monsters, fight.monsters_standing, fight.unseen):
            everyone.append(creature)
        fire(fight, "I arrive", creature)
    if fight.narrator:
        fight.narrator.arrived(fight.monsters[-count:])


def _work_out(fight: Fight, name: str, formulas: Mapping[str, Formula], known: Mapping[str, Value]) -> dict[str, Value]:
    if fight.narrator:
        fight.narrator.rolling(f"{name}'s {listed(spoken(each) for each, one in formulas.items() if one.rolls)}")
    return work_out(formulas, known, fight.dice)


def _hit_points(dice: Dice, fight: Fight, profile: Profile) -> int:
    try:
        return max(1, int(fight.combat.hit_points.run(scope_of({"me": profile, "printed": profile["printed"]}, dice))))
    except Absent:
        raise profile.lacks("hit_dice") from None


def check_ready(fight: Fight) -> None:
    """Finds a number that someone lacks now, rather than in the middle of the fight."""
    attack, defence = fight.combat.attack, fight.combat.defence
    for monster in {each.profile: each for each in fight.monsters_standing}.values():
        assert monster.group
        routine = monster.group.monster.routine
        if not monster.group.monster.can_hurt:
            raise TenfootError(f"{monster.profile.lacks('damage')} Use damage=0 if it deals none.")
        for character in fight.party_standing:
            weapon_blow(fight, character)
            for step, facts in [
                (attack, ()),
                *((defence, natural_blow(fight, monster, each).facts) for each in routine),
            ]:
                me, foe = (monster, character) if step.by_monster else (character, monster)
                step.check.scope(step.situation(me, foe, facts))
