"""Hit points. All damage comes by way of `land`, in a fight or out of one."""

from typing import Any

from tenfoot.engine import events
from tenfoot.engine.blows import Blow, Wound
from tenfoot.engine.conditions import put_out, review, revive
from tenfoot.engine.play import Play
from tenfoot.engine.pure_calls import Context
from tenfoot.engine.world import DEAD, Creature
from tenfoot.rulebook.profiles import HAS_UNNAMED, Profile


def hurt(play: Play, target: Creature, amount: int, kind: str = "") -> None:
    """Damage that comes from no attack."""
    if amount <= 0 or target.out == DEAD:
        return
    if not target.max_hp:
        raise target.profile.lacks("hp")
    wound = play.evaluate(target, None, (_wound, amount, kind))
    land(play, target, Blow(wound=wound, amount=wound.taken))


def _wound(at: Context, amount: int, kind: str) -> Wound:
    damage = at.game.combat.damage if at.game.has_fights else None
    taken, kind = (damage.taken(at.me, amount, kind), damage.parts(kind)[0]) if damage else (amount, kind)
    return Wound(dealt=amount, taken=taken, kind=kind, rolled=at.witness.thrown())


def land(play: Play, target: Creature, blow: Blow, attacker: Creature | None = None) -> None:
    """Applies a blow to its target and plays the rules that it sets off, which may change it."""
    if "I would be hurt" in target.listens and blow.amount:
        blow.deal(blow.amount, target.hp)
        play.fire("I would be hurt", target, {"blow": blow, "attacker": attacker})
        if target.out == DEAD:
            return
    hp, amount = target.hp, blow.amount
    target.hp, target.was_hit = hp - amount if hp > amount else 0, True
    play.tell(_wounded, target, blow, attacker.usual if attacker else None)
    if amount >= hp and amount:
        blow.left_over = amount - hp
        put_out(play, target, DEAD, {"blow": blow, "attacker": attacker})
        blow.fatal = target.out == DEAD
    elif amount and "I am hurt" in target.listens:
        play.fire("I am hurt", target, {"blow": blow, "attacker": attacker})
    if "my hp changes" in target.listens:
        announce_change(play, target, "hp", hp, target.hp)
    if play.reviews or target.conditions:
        review(play, target)


def _wounded(target: events.Who, blow: Blow, attacker: Profile | None, **told: Any) -> events.Wounded:
    wound, veiled = blow.wound, attacker is not None and attacker[HAS_UNNAMED]
    return events.Wounded(target, wound.dealt, blow.amount, wound.kind, wound.rolled, veiled, **told)


def announce_change(play: Play, creature: Creature, field: str, was: Any, now: Any) -> None:
    """Plays the rules that wait for this field to change, such as those under "my STR changes"."""
    if (trigger := f"my {field} changes") in creature.listens and was != now and creature.out != DEAD:
        by = now - was if type(was) is type(now) is int else 0
        play.fire(trigger, creature, {"change": {"was": now if was is None else was, "now": now, "by": by}})


def heal(play: Play, target: Creature, amount: int) -> None:
    if target.hp and "be healed" in target.cannot:
        play.tell(events.Unaffected, target, "healing")
        return
    gained = min(max(amount, 0), target["max_hp"] - target.hp)
    target.hp += gained
    play.tell(events.Healed, target, gained)
    if gained and target.hp == gained:
        revive(play, target)
    announce_change(play, target, "hp", target.hp - gained, target.hp)
    review(play, target)


def follow_hit_points(play: Play, creature: Creature, before: int | None) -> None:
    """Kills or revives a creature whose hit points were just set directly. `before` is None if it had none at all."""
    if creature.max_hp and not creature.hp and before != 0:
        put_out(play, creature, DEAD)
    elif creature.hp and not before:
        revive(play, creature)
