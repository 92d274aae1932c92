"""The course of a fight: its opening, its rounds and turns, and its end."""

from collections.abc import Sequence
from typing import Any

from tenfoot.engine import events
from tenfoot.engine.characters import sheet_of, write
from tenfoot.engine.checks_in_play import party_prevails
from tenfoot.engine.clock import run_down, timers
from tenfoot.engine.conditions import end, gain, review, untie
from tenfoot.engine.fights.arrivals import arrive
from tenfoot.engine.fights.attacks import Targeting, acts_instead, attack_routine
from tenfoot.engine.fights.initiative import turn_order
from tenfoot.engine.fights.morale import take_tests_due
from tenfoot.engine.play import Play
from tenfoot.engine.world import FLED, ActiveCondition, Creature, Fight
from tenfoot.formula.values import NO_DICE, Absent, scope_of
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.monsters.room_ties import as_met
from tenfoot.rulebook.profiles import Profile


def advance(play: Play, fight: Fight) -> Creature | None:
    """Plays whatever happens by itself, and gives whose turn it then is. Seeing a monster opens the fight."""
    if fight.unseen:
        _sight(play, fight)
    waiting = fight.waiting
    while waiting and fight.party_standing and (fight.monsters_standing or fight.arriving):
        creature = waiting[0]
        if creature.lurking:
            fight.biding.append(creature)
        elif creature.out:
            pass
        elif creature.group and not creature.turn_begun and fight.morale_seen_at != len(fight.monsters_standing):
            take_tests_due(play, fight)
            continue
        elif not (creature.cannot or "my turn" in creature.listens):
            creature.turn_begun = True
            return creature
        elif not (creature.group or fight.foe_in_sight):
            # The turn starts only when it is taken, or the players would see that the fight is not over.
            return creature
        elif "act" in creature.cannot and not fight.foe_in_sight:
            # For the same reason, nothing is said of a helpless monster's lost turn.
            pass
        elif begin_turn(play, creature):
            return creature
        waiting.popleft()
    return None


def begin_turn(play: Play, creature: Creature) -> bool:
    """Starts a creature's turn, playing its "my turn" rules once, and says whether it can then act."""
    if creature.out:
        return False
    if not creature.turn_begun and "act" not in creature.cannot:
        creature.turn_begun = True
        if "my turn" in creature.listens:
            play.fire("my turn", creature)
    if "act" not in creature.cannot:
        return not creature.out
    play.tell(_turn_lost, creature, creature.conditions)
    return False


def _turn_lost(creature: events.Who, conditions: Sequence[ActiveCondition], **told: Any) -> events.TurnLost:
    causes = [held for held in conditions if "act" in held.condition.cannot]
    return events.TurnLost(
        creature, [held.condition.name for held in causes], all(held.known for held in causes), **told
    )


def monster_turn(play: Play, fight: Fight, monster: Creature, targeting: Targeting) -> None:
    assert monster.group
    if "attack" in monster.cannot:
        play.tell(events.HeldBack, monster)
    for ability in monster.left_out:
        if not (ability.attack or ability.when_attacked):
            play.tell(events.LeftToReferee, monster, ability.text)
    if not ("I would attack" in monster.listens and acts_instead(play, monster, targeting)):
        attack_routine(play, fight, monster, monster.group.monster.routine, targeting)


def end_round(play: Play, fight: Fight) -> None:
    play.dice.turn_to("end of round", fight.round)
    running = timers(play) if play.world.timed else None
    # Of those who are out, only the condition that keeps them so feels the round pass.
    lying = [(e, held) for e in fight.creatures if e.out for held in e.conditions if held.condition.name == e.out]
    if "round ends" in play.game.clock_triggers:
        play.fire("round ends", None)
    for creature in fight.party_standing + fight.monsters_standing:
        if "round ends" in creature.listens and not (creature.out or creature.lurking):
            play.fire("round ends", creature)
        creature.attackers.clear()
        creature.was_hit, creature.hardest_blow = False, 0
    for creature in fight.helpless:
        creature.was_hit, creature.hardest_blow = False, 0
        if "round ends" in creature.listens:
            play.fire_conditions("round ends", creature, {})
    for creature, held in lying:
        for rule in held.condition.triggers.get("round ends", ()):
            if creature.out == held.condition.name and fight.round % rule.every == 0:
                play.run(rule, creature, {}, held)
    if running:
        run_down(play, running, 1)
    while fight.arriving:
        arrive(play, *fight.arriving.pop(0))
    if fight.unseen:
        _sight(play, fight)


def begin_round(play: Play, fight: Fight) -> None:
    fight.round += 1
    play.dice.turn_to("initiative", fight.round)
    play.tell(events.RoundBegan, fight.round)
    fight.order = turn_order(play, fight)
    fight.waiting.clear()
    fight.waiting.extend(fight.order)
    fight.biding = []
    for creature in fight.order:
        creature.turn_begun = False


def reward(game: Game, fight: Fight) -> int:
    """The XP that the beaten are worth."""
    return sum([each.usual.memoised(xp_for, game) for each in fight.beaten]) if game.combat.reward else 0


def xp_for(monster: Profile, game: Game) -> int:
    worth = game.combat.reward
    try:
        return int(worth.run(scope_of({"me": monster, "printed": monster["printed"]}, NO_DICE))) if worth else 0
    except Absent:
        return 0


def finish(play: Play) -> None:
    """Ends the fight, and all that lasts only as long as one. One who left it unharmed rejoins the party."""
    fight = play.fight
    was_open = fight.is_open
    for creature in (None, *fight.party_standing, *fight.monsters_standing, *fight.helpless) if was_open else ():
        play.fire("fight ends", creature)
    for character in play.world.characters:
        for held in character.conditions:
            if _ends_with(fight, held, was_open):
                end(play, held, quietly=True)
            elif held.source and held.source.is_monster:
                untie(held)
                held.source = None
            held.unseen_giver = None
    play.world.fight = None
    for character in fight.party:
        character.fighting = character.was_hit = False
        if (character.hp or character.out == FLED) and character.out not in character["conditions"]:
            character.out = None
        if character.for_now:
            write(play.game, character, sheet_of(character), {})
            review(play, character)


def _ends_with(fight: Fight, held: ActiveCondition, was_open: bool) -> bool:
    """Whether a character's condition ends with the fight.

    If the players never saw the fight, only conditions given by its monsters end.
    """
    by_monster = held.source is not None and held.source.is_monster
    if held.unseen_giver and not held.unseen_giver.seen and held.left is None:
        return True
    return (by_monster and held.condition.section.ends_with_source) or (
        held.left is None and held.bearer in fight.party and (was_open or by_monster)
    )


def _sight(play: Play, fight: Fight) -> None:
    sighted = [each for each in fight.unseen if not (each.lurking or each.out or "be seen" in each.cannot)]
    if not sighted:
        return
    if len(sighted) < len(fight.unseen):
        _renumber(play, fight, sighted)
    for monster in sighted:
        monster.seen = True
    fight.unseen, fight.morale_seen_at = [each for each in fight.unseen if not each.seen], 0
    opens = fight.round == 0
    play.tell(events.Sighted, sighted, opens)
    if opens and fight.ambush:
        _surprise(play, fight, sighted)
    if opens and play.game.clock_triggers:
        play.fire("fight starts", None)
    for creature in (fight.party if opens else []) + [each for each in sighted if each.opening]:
        if "fight starts" in creature.listens and not creature.out:
            play.fire("fight starts", creature)
    if opens and not fight.result:
        begin_round(play, fight)


def _renumber(play: Play, fight: Fight, sighted: list[Creature]) -> None:
    """Gives the lowest numbers to monsters that come into view, as a gap would give away one still hidden."""
    renamed = {}
    for kind in dict.fromkeys(as_met(each.kind) for each in sighted):
        alike = [each for each in fight.unseen if as_met(each.kind) == kind]
        names = sorted((each.name for each in alike), key=lambda name: (len(name), name))
        for creature, name in zip(sorted(alike, key=lambda each: each not in sighted), names, strict=True):
            if creature.name != name:
                renamed[creature.name], creature.name = name, name
    if renamed:
        play.tell(events.Renumbered, renamed)


def _surprise(play: Play, fight: Fight, monsters: list[Creature]) -> None:
    combat = play.game.combat
    step = combat.step("surprise")
    ambusher = step.pick("monster", monsters)
    party = list(fight.party_standing)
    for side in [party] if step.for_all and party else [[each] for each in party]:
        # If the [encounter] rolls were made, they already settled surprise for the whole party.
        if (step.for_all and fight.met) or not party_prevails(play, step, step.pick("character", side), ambusher):
            for character in side:
                gain(play, character, play.game.condition(combat.surprised))
