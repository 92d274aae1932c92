"""The course of a fight: its opening, its rounds and its turns."""

from collections import deque
from collections.abc import Iterable

from tenfoot.engine.fights.arrivals import arrive, enlist, muster
from tenfoot.engine.fights.attacks import Targeting, attack_routine
from tenfoot.engine.world import Creature, Fight
from tenfoot.engine.wounds import gain
from tenfoot.rulebook.groups import Group
from tenfoot.rulebook.profiles import Profile
from tenfoot.rulebook.triggers import fire


def assemble(
    fight: Fight,
    party: Iterable[Profile],
    groups: Iterable[Group],
    *,
    caught: list[str] | None = None,
    hidden: bool = False,
) -> None:
    for character in party:
        enlist(fight, character)
    if caught is not None:
        fight.caught = [each for each in fight.party if each.name in caught]
    muster(fight, groups, lurking=hidden, opening=True)


def advance(fight: Fight) -> Creature | None:
    """Plays whatever happens by itself, and gives whose turn it then is. Seeing a monster opens the fight."""
    if fight.unseen:
        _sight(fight)
    waiting = fight.waiting
    while waiting and fight.party_standing and (fight.monsters_standing or fight.arriving):
        creature = waiting[0]
        if creature.lurking:
            fight.biding.append(creature)
        elif fight.narrator and not (creature.group or creature.out or fight.foe_in_sight):
            # The turn starts only when it is taken, or the players would see that the fight is not over.
            return creature
        elif begin_turn(fight, creature):
            return creature
        waiting.popleft()
    return None


def begin_turn(fight: Fight, creature: Creature) -> bool:
    """Whether the creature can still act, once whatever starts its turn has happened."""
    if creature.out:
        return False
    if not creature.turn_begun and "act" not in creature.cannot:
        creature.turn_begun = True
        if creature.conditions or "my turn" in creature.abilities:
            fire(fight, "my turn", creature)
    if fight.narrator and "act" in creature.cannot:
        fight.narrator.loses_turn(creature)
    return not creature.out and "act" not in creature.cannot


def monster_turn(fight: Fight, monster: Creature, targeting: Targeting) -> None:
    assert monster.group
    if fight.narrator:
        fight.narrator.monster_acts(monster)
    attack_routine(fight, monster, monster.group.monster.routine, targeting)


def end_round(fight: Fight) -> None:
    for creature in fight.party_standing + fight.monsters_standing:
        if (creature.conditions or "round ends" in creature.abilities) and not (creature.out or creature.lurking):
            fire(fight, "round ends", creature)
        creature.attackers.clear()
    while fight.arriving:
        arrive(fight, *fight.arriving.pop(0))
    if fight.unseen:
        _sight(fight)


def begin_round(fight: Fight) -> None:
    fight.round += 1
    if fight.narrator:
        fight.narrator.round_begins(fight.round)
    fight.order = fight.combat.initiative.order(fight)
    fight.waiting, fight.biding = deque(fight.order), []
    for creature in fight.order:
        creature.turn_begun = False


def _sight(fight: Fight) -> None:
    sighted = [each for each in fight.unseen if not (each.lurking or each.out or "be seen" in each.cannot)]
    if not sighted:
        return
    if fight.narrator:
        _renumber(fight, sighted)
    for monster in sighted:
        monster.seen = True
    fight.unseen = [each for each in fight.unseen if not each.seen]
    if fight.narrator:
        fight.narrator.sighted(sighted, opens=fight.round == 0)
    if fight.round == 0 and fight.ambush:
        _surprise(fight, sighted)
    for creature in (fight.party if fight.round == 0 else []) + [each for each in sighted if each.opening]:
        if creature.abilities and not creature.out:
            fire(fight, "fight starts", creature)
    if fight.round == 0 and not fight.result:
        begin_round(fight)


def _renumber(fight: Fight, sighted: list[Creature]) -> None:
    """Those who come into view take the lowest numbers, or a gap would give away one still hidden."""
    renamed = {}
    for kind in dict.fromkeys(each.profile["name"] for each in sighted):
        alike = [each for each in fight.unseen if each.profile["name"] == kind]
        names = sorted((each.name for each in alike), key=lambda name: (len(name), name))
        for creature, name in zip(sorted(alike, key=lambda each: each not in sighted), names, strict=True):
            if creature.name != name:
                renamed[creature.name], creature.name = name, name
    if renamed and fight.narrator:
        fight.narrator.renamed(renamed)


def _surprise(fight: Fight, monsters: list[Creature]) -> None:
    step = fight.combat.step("surprise")
    ambusher = step.pick("monster", monsters)
    for character in list(fight.party_standing):
        if not step.party_prevails(fight, character, ambusher):
            gain(fight, character, fight.combat.condition(fight.combat.surprised))
