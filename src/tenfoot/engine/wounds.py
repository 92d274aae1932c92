"""What can happen to a creature: damage, healing, conditions, and going out of the fight."""

from tenfoot.engine.world import Affliction, Creature, Fight
from tenfoot.formula.formula import work_out
from tenfoot.rulebook.triggers import Condition, fire
from tenfoot.words import key


def hurt(fight: Fight, target: Creature, amount: int, kind: str = "") -> None:
    """Damage that comes from no attack. Resistance and vulnerability still count."""
    if amount > 0 and not target.out:
        wound(fight, target, amount, fight.combat.damage.taken(target, amount, kind), kind)


def wound(fight: Fight, target: Creature, amount: int, taken: int, kind: str) -> None:
    target.hp = max(0, target.hp - taken)
    if fight.narrator:
        fight.narrator.wounded(target, amount, taken, kind)
    if target.hp == 0:
        put_out(fight, target, "dead")
    elif taken and (target.conditions or "I am hurt" in target.abilities):
        fire(fight, "I am hurt", target)


def heal(fight: Fight, target: Creature, amount: int) -> None:
    gained = min(max(amount, 0), target.max_hp - target.hp)
    target.hp += gained
    if fight.narrator:
        fight.narrator.healed(target, gained)
    if gained and target.hp == gained:
        revive(fight, target)


def revive(fight: Fight, creature: Creature) -> None:
    """Puts a creature back in the fight, if it was out."""
    if creature.out:
        creature.out = None
        fight.take_stock()


def put_out(fight: Fight, creature: Creature, how: str) -> None:
    """`how` is "dead", or any other word for one who has left the fight alive."""
    if key(how) == "dead":
        how, creature.hp = "dead", 0
    if creature.out:
        # An ability, or the referee, has another word for how it went out.
        creature.out = how
        return
    creature.out = how
    fight.standing(creature).remove(creature)
    if how == "dead":
        fire(fight, "I fall", creature)
    if not creature.out:
        return
    if fight.narrator:
        fight.narrator.went_out(creature)
    for affliction in creature.conditions + creature.inflicted:
        if affliction.bearer is creature or affliction.condition.section.ends_with_source:
            end(fight, affliction)


def gain(
    fight: Fight, bearer: Creature, condition: Condition, source: Creature | None = None, *, secret: bool = False
) -> bool:
    source = source if condition.tied_to_source else None
    if bearer.out or (source and source.out and condition.section.ends_with_source):
        return False
    room = condition.section.takes_up
    for other in bearer.conditions:
        if (other.condition is condition and other.source is source) or (
            room and room == other.condition.section.takes_up
        ):
            return False
    counts = work_out(condition.keeps, {}, fight.dice) if condition.keeps else {}
    affliction = Affliction(condition, bearer, source, counts, secret)
    if fight.narrator:
        fight.narrator.gains(affliction)
    attach(affliction)
    return True


def attach(affliction: Affliction) -> None:
    affliction.bearer.conditions.append(affliction)
    if affliction.source:
        affliction.source.inflicted.append(affliction)
    _recount(affliction)


def end(fight: Fight, affliction: Affliction) -> None:
    if affliction not in affliction.bearer.conditions:
        return
    affliction.bearer.conditions.remove(affliction)
    if affliction.source:
        affliction.source.inflicted.remove(affliction)
    _recount(affliction)
    if fight.narrator and not affliction.bearer.out:
        fight.narrator.loses(affliction)


def _recount(affliction: Affliction) -> None:
    for creature in filter(None, (affliction.bearer, affliction.source)):
        creature.cannot = frozenset()
        for each in creature.conditions:
            creature.cannot = creature.cannot.union(each.condition.section.cannot)
        for each in creature.inflicted:
            creature.cannot = creature.cannot.union(each.condition.section.source_cannot)


def can_harm(attacker: Creature, target: Creature) -> bool:
    if "be hit" in target.cannot:
        return False
    return "harm its source" not in attacker.cannot or not any(
        each.source is target and "harm its source" in each.condition.section.cannot for each in attacker.conditions
    )
