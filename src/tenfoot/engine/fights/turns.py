"""Taking turns in a live fight, where the referee may have anyone act at any time."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import takewhile

from tenfoot.dice.sources import Dice
from tenfoot.engine import events
from tenfoot.engine.conditions import can_harm, put_out
from tenfoot.engine.fights.actions.attacking import Attack, ways_to_attack, why_no_target
from tenfoot.engine.fights.attacks import (
    Targeting,
    acts_instead,
    attack_routine,
    attacks_a_round,
    strike,
)
from tenfoot.engine.fights.rounds import advance, begin_turn, monster_turn
from tenfoot.engine.inability import why_unable
from tenfoot.engine.play import Play
from tenfoot.engine.world import FLED, Creature, Fight
from tenfoot.errors import Advice, TenfootError
from tenfoot.formula.definitions import formula
from tenfoot.formula.faults import Faults, Place, Written
from tenfoot.formula.values import NUMBER
from tenfoot.rulebook.fights.damage import Weapon, fixed
from tenfoot.rulebook.fights.steps import Tweaks
from tenfoot.words import choose, find


def current(fight: Fight) -> Creature | None:
    return fight.waiting[0] if fight.waiting and not fight.result else None


def free_to_act(play: Play) -> list[Creature]:
    """Whose turn it is. Under side initiative, that is also every character who could just as well go first."""
    combat, first = play.game.combat, current(play.fight)
    if first is None or first.is_monster or not combat.order.by_side:
        return [first] if first else []
    side = [each for each in takewhile(lambda each: not each.is_monster, play.fight.waiting) if not each.out]
    precedence = {each: combat.precedence.given(me=each) if combat.precedence else 0 for each in side}
    # The order was set as the round began, so one who has since been slowed is as free as those who follow them.
    soonest = max(precedence.values(), default=0)
    while side and precedence[side[-1]] < soonest:
        side.pop()
    return [each for each in side if each is first or _can_go_early(each)]


def _can_go_early(character: Creature) -> bool:
    """Not if a condition does something as their turn starts, as they must see the result before they choose.

    A secret condition does not count, or their having to wait would give it away.
    """
    known = (held.condition for held in character.conditions if held.known)
    return not any("act" in each.section.cannot or "my turn" in each.triggers for each in known)


def check_under_way(fight: Fight) -> None:
    if fight.result:
        raise TenfootError("The fight is decided.", Advice.ADD_OR_END_FIGHT)
    if fight.round == 0:
        raise TenfootError("No monster has been seen yet.", Advice.REVEAL_MONSTERS)


def check_able(actor: Creature, deed: str) -> None:
    if unable := why_unable(actor, deed):
        raise TenfootError(unable, Advice.ANYWAY)


def take_turn(play: Play, actor: Creature) -> bool:
    """Uses up the actor's turn, even out of order, and says whether its start left them able to use it."""
    fight = play.fight
    if actor in fight.waiting or actor in fight.biding:
        # One who could not act before it started has been let off that by the referee.
        was_able = "act" not in actor.cannot
        is_able = begin_turn(play, actor)
        (fight.biding if actor in fight.biding else fight.waiting).remove(actor)
        if was_able and not is_able:
            return False
    elif fight.round:
        play.tell(events.ActedAgain, actor)
    return not actor.out


def pass_turn(play: Play, actor: Creature) -> None:
    take_turn(play, actor)
    play.tell(events.TurnEnded, actor)


def flee(play: Play, actor: Creature) -> bool:
    """Takes the actor out of the fight alive, unless a rule holds them back. Says whether they have left."""
    play.fire("I would flee", actor)
    if not (actor.out or "flee" in actor.cannot):
        put_out(play, actor, FLED)
    return bool(actor.out)


def spend_turn_fleeing(play: Play, actor: Creature) -> None:
    """Flees, unless a character loses their turn as it starts. One whom a rule holds back has used their turn."""
    is_due = actor in play.fight.waiting
    if is_due and not actor.is_monster:
        if take_turn(play, actor):
            flee(play, actor)
    elif not flee(play, actor) and is_due:
        take_turn(play, actor)


def reveal(play: Play, monster: Creature) -> None:
    fight = play.fight
    was_lurking, monster.lurking = monster.lurking, False
    if monster in fight.biding:
        fight.biding.remove(monster)
        fight.waiting.appendleft(monster)
    if was_lurking and monster.seen:
        play.tell(events.SeenAgain, monster)


def character_attacks(
    play: Play, attacker: Creature, target: Creature | None, given: Mapping[str, str], tweaks: Tweaks, *, anyway: bool
) -> None:
    fight, damage = play.fight, play.game.combat.damage
    action, named = Attack(play, attacker, blind=False), [target] if target else []
    action.allow(named, anyway=anyway)
    target = action.aimed(named)
    assert target
    damage.check_kind(given.get("kind", ""), target)
    if take_turn(play, attacker):
        weapon = _overridden(play, damage.weapon, given)
        for _ in range(attacks_a_round(play.game, attacker.profile)):
            if not attacker.out and (victim := action.pick(fight.monsters_standing) if target.out else target):
                strike(play, attacker, victim, weapon, tweaks)
        for ability in target.left_out:
            if ability.when_attacked:
                play.tell(events.LeftToReferee, target, ability.text)


def party_attacks(play: Play, foes: list[Creature], tweaks: Tweaks, only: Collection[Creature] = ()) -> None:
    """Plays characters' turns until the last monster in sight falls, or the turn is a monster's or not one of `only`.

    Each attacks the first of `foes` that they can harm, or else any monster. A character who cannot attack passes.
    """
    fight = play.fight
    had_a_foe = fight.foe_in_sight
    while (actor := advance(play, fight)) and not actor.group and (fight.foe_in_sight or not had_a_foe):
        if only and actor not in only:
            return
        action = Attack(play, actor, blind=False)
        named = (each for each in foes if not each.out and can_harm(actor, each))
        target = next(named, None) or action.pick(fight.monsters_standing)
        if target and not action.why_barred():
            character_attacks(play, actor, target, {}, tweaks, anyway=False)
        elif why_unable(actor, "attack") or not fight.foe_in_sight:
            pass_turn(play, actor)
        elif take_turn(play, actor):
            play.tell(events.StoodBy, actor, target is None)


def monster_attacks(
    play: Play, monster: Creature, using: str | None, targeting: Targeting, given: Mapping[str, str], tweaks: Tweaks
) -> None:
    assert monster.group
    ways = ways_to_attack(monster)
    picked = find("attack", using, ways) if using else None
    if using and not picked:
        if take_turn(play, monster):
            acts_instead(play, monster, targeting, chosen=choose("attack", using, ways))
        return
    attacks = [picked] if picked else monster.group.monster.routine
    attacks = [replace(each, weapon=_overridden(play, each.weapon, given)) for each in attacks]
    if take_turn(play, monster):
        # The referee has overruled whatever held it back.
        monster.cannot -= {"attack"}
        attack_routine(play, play.fight, monster, attacks, targeting, tweaks)


def aimed_at(attacker: Creature, target: Creature, otherwise: Targeting) -> Targeting:
    if refusal := why_no_target(attacker, target):
        raise TenfootError(*refusal)
    return lambda dice, standing: otherwise(dice, standing) if target.out else target


def aimed_among(play: Play, targets: list[Creature], targeting: Targeting) -> Targeting:
    """Picks among those of `targets` who can be reached, or among all if none of them can."""

    def pick(dice: Dice, reachable: list[Creature]) -> Creature:
        wanted = [each for each in reachable if each in targets] or reachable
        play.rolling("the target ({})", wanted)
        return targeting(dice, wanted)

    return pick if targets else targeting


def _overridden(play: Play, weapon: Weapon, given: Mapping[str, str]) -> Weapon:
    if text := given.get("damage"):
        faults = Faults()
        weapon = replace(
            weapon, damage=formula(Written(text, Place("damage")), play.game.rules.language_for(faults), NUMBER)
        )
        faults.stop_if_any()
    return replace(weapon, kind=fixed(given["kind"])) if "kind" in given else weapon


def monsters_turn(play: Play, targeting: Targeting) -> None:
    while (actor := advance(play, play.fight)) and actor.group:
        monster_turn(play, play.fight, actor, targeting)
        play.fight.waiting.popleft()


def cue_spell(play: Play) -> None:
    fight = play.fight
    for each in fight.party_standing + fight.monsters_standing:
        if each.lurking and "a spell is cast" in each.triggers:
            reveal(play, each)
        if "a spell is cast" in each.listens and not (each.out or each.lurking):
            play.fire("a spell is cast", each)
