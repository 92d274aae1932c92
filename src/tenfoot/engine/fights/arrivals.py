"""Creatures joining a fight."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache, lru_cache

from tenfoot.engine import events
from tenfoot.engine.conditions import review
from tenfoot.engine.encounters import meet
from tenfoot.engine.play import Play
from tenfoot.engine.pure_calls import Context
from tenfoot.engine.world import Creature, Fight
from tenfoot.errors import TenfootError
from tenfoot.formula.formula import Formula, work_out
from tenfoot.formula.values import NO_DICE, Absent, Value, scope_of
from tenfoot.readers.abilities.left_out import left_out_of
from tenfoot.rulebook.fights.damage import wielding
from tenfoot.rulebook.monsters.groups import MAX_CREATURES, Group, kept_group
from tenfoot.rulebook.monsters.room_ties import as_met
from tenfoot.rulebook.profiles import RANK, SUPPLY_IT
from tenfoot.words import listed, match, spoken


def enlist(fight: Fight, character: Creature) -> None:
    if not character.max_hp:
        raise character.profile.lacks("hp")
    character.fighting, character.was_hit = True, False
    character.initiative = None
    character.hardest_blow, character.hp_at_start = 0, character.hp
    fight.party.append(character)
    fight.party_standing.append(character)
    if character.usual[RANK] != fight.party[0].usual[RANK]:
        fight.ranked = True
    if character.cannot:
        fight.take_stock()


def muster(play: Play, groups: Iterable[Group], *, lurking: bool = False, opening: bool = False) -> None:
    """Rolls how many there are of each group, and brings them in."""
    for group in groups:
        play.rolling("the number of {}", group.monster.name)
        arrive(play, group, max(1, play.dice.total(group.count.tree)), lurking=lurking, opening=opening)


def summon(play: Play, caller: Creature | None, count: int, name: str | None, rule: str) -> None:
    """Calls monsters, which join the fight at the end of the round, or outside a fight become an encounter.

    With no `name`, they are of the caller's kind, with any numbers that the referee supplied for it.
    """
    if name is None and not (caller and caller.group):
        raise TenfootError(f"{rule}: Say which monster to summon.")
    supplied = caller.group.supplied if caller and caller.group and name is None else {}
    group = kept_group(play.game.bestiary, name or (caller.kind if caller else ""), *supplied.items())
    if count > 0:
        if fight := play.world.fight:
            _check_room(fight, group, count, f", called by {rule},")
            fight.arriving.append((group, count))
        play.tell(events.Summoned, caller, group.monster.name, count, fight is not None)
        if not fight:
            meet(play, [f"{count} {group.monster.name}"])


def _check_room(fight: Fight, group: Group, count: int, cause: str = "") -> None:
    if len(fight.party) + len(fight.monsters) + count + sum(more for _, more in fight.arriving) > MAX_CREATURES:
        raise TenfootError(
            f"{count:,} more {group.monster.name}{cause} would pass the limit of {MAX_CREATURES:,} creatures."
        )


def arrive(play: Play, group: Group, count: int, *, lurking: bool = False, opening: bool = False) -> None:
    fight, monster = play.fight, group.monster
    _check_room(fight, group, count)
    fight.morale_seen_at = 0
    triggers, taken = play.game.monster_triggers(monster), tuple([each.name for each in play.world.characters])
    unsettled = {name: monster.rolls[name] for name in group.unsettled} if monster.rolls else {}
    # Counts that its numbers depend on must be known before its hit points are.
    shaped_by_counts = not monster.shaping.isdisjoint(monster.keeps)
    alike, rolls = None if unsettled or shaped_by_counts else group.profile(), []
    kind, left_out = as_met(monster.name), left_out_of(monster)
    names, fight.numbered[kind] = _next_names(kind, count, taken, after=fight.numbered.get(kind, 0))
    for name in names:
        rolls.append(_work_out(play, name, unsettled, {}) if unsettled else {})
        counts = group.inputs | rolls[-1]
        if shaped_by_counts:
            counts |= _work_out(play, name, monster.keeps, counts)
        creature = Creature(_id(len(fight.monsters)), name, alike or group.profile(counts), 1, 1, triggers)
        creature.group, creature.warded, creature.left_out = group, monster.is_warded, left_out
        creature.fighting = True
        creature.lurking, creature.seen, creature.opening = lurking, False, opening
        play.rolling("{}'s hit points", name)
        if group.wounded:
            hp, creature.max_hp = group.wounded[(len(rolls) - 1) % len(group.wounded)]
        elif group.hp:
            hp = creature.max_hp = group.hp
        else:
            listed_for_it = _from_the_list(play, creature) if monster.hp_of_each else None
            hp = creature.max_hp = listed_for_it or play.evaluate(creature, None, (_hit_points,))
        creature.hp = creature.hp_at_start = hp
        if monster.keeps and not shaped_by_counts:
            counts |= _work_out(play, name, monster.keeps, counts)
        creature.counts = counts
        fight.monsters.append(creature)
        fight.monsters_standing.append(creature)
        fight.unseen.append(creature)
        if play.reviews:
            review(play, creature)
        if "I arrive" in creature.listens:
            play.fire("I arrive", creature)
    play.tell(events.Arrived, fight.monsters[-count:], rolls, lurking)


@cache
def _id(number: int) -> str:
    return f"m{number:04}"


@lru_cache(maxsize=256)
def _next_names(kind: str, count: int, taken: tuple[str, ...], *, after: int) -> tuple[tuple[str, ...], int]:
    """So many names, such as "Goblin" and "Goblin 2", and the last one's number. A character's name is skipped."""
    names: list[str] = []
    number = after
    while len(names) < count:
        number += 1
        name = kind if number == 1 and not match(kind, taken) else f"{kind} {number}"
        if not match(name, taken):
            names.append(name)
    return tuple(names), number


def _work_out(play: Play, name: str, formulas: Mapping[str, Formula], known: Mapping[str, Value]) -> dict[str, Value]:
    play.rolling("{}'s {}", name, listed(spoken(each) for each, one in formulas.items() if one.rolls))
    return work_out(formulas, known, play.dice)


def _from_the_list(play: Play, monster: Creature) -> int:
    """Its hit points, as if the next of those that are listed for its kind were the only ones printed."""
    assert monster.group
    each, printed = monster.group.monster.hp_of_each, copy(monster["printed"])
    earlier = sum(other.group is monster.group for other in play.fight.monsters)
    printed["hp"] = each[earlier % len(each)]
    return max(1, int(play.game.combat.hit_points.run(scope_of({"me": monster, "printed": printed}, play.dice))))


def _hit_points(at: Context) -> int:
    hit_points = at.game.combat.hit_points
    try:
        return max(1, int(hit_points.run(scope_of({"me": at.me, "printed": at.me["printed"]}, at.dice))))
    except Absent:
        name = at.me["name"]
        raise Absent(f'{name} has no hit dice. {SUPPLY_IT} "{name} hit_dice=...".') from None


def check_ready(play: Play) -> None:
    """Raises now, and not in mid-fight, if a creature lacks a number that attacking or defending needs."""
    fight, combat = play.fight, play.game.combat
    for monster in {each.profile: each for each in fight.monsters_standing}.values():
        assert monster.group
        if not monster.group.monster.can_hurt:
            raise TenfootError(f"{monster.profile.lacks('damage')} Use damage=0 if it deals none.")
        bonuses = [each.weapon.bonus for each in monster.group.monster.routine]
        facts = [(("attack_bonus", each.run(wielding(monster, NO_DICE))),) if each else () for each in bonuses]
        for character in fight.party_standing:
            combat.damage.weapon.kind.run(wielding(character, NO_DICE))
            for step, known in [(combat.attack, ()), *((combat.defence, each) for each in facts)]:
                me, foe = (monster, character) if step.by_monster else (character, monster)
                step.check.scope(step.situation(me, foe, play.world, known))
