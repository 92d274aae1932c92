"""Giving and ending conditions, and putting creatures out of action and back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from tenfoot.engine import events
from tenfoot.engine.play import Play
from tenfoot.engine.world import DEAD, ActiveCondition, Creature, World
from tenfoot.formula.formula import Formula, work_out
from tenfoot.formula.values import NO_DICE, Absent, scope_of
from tenfoot.rulebook.effects.conditions import LEVELS, Condition
from tenfoot.rulebook.effects.durations import FOR_GOOD, is_until
from tenfoot.rulebook.fights.damage import kinds_of
from tenfoot.rulebook.profiles import Modifier, Profile, Someone
from tenfoot.words import key

MAX_LEVELS = 1000
_FREE: frozenset[str] = frozenset()


class _Added(NamedTuple):
    """An amount that a condition adds to one of its bearer's numbers."""

    by: ActiveCondition
    to: str
    amount: int


def gain(
    play: Play,
    bearer: Creature,
    condition: Condition,
    giver: Creature | None = None,
    rounds: float | None = None,
    *,
    secret: bool = False,
    levels: int = 1,
    by_thing: bool = False,
    openly_timed: bool | None = None,
) -> bool:
    """Gives `bearer` a condition, and says whether it was newly given or its duration changed.

    If the bearer already has it, the longer duration wins, or for a fatal condition the shorter. One that stacks
    also gains `levels`. One that is given `by_thing` takes the place of any other, and lasts just as it is told to.
    """
    section, source = condition.section, giver if giver and condition.tied_to_source else None
    lasting, stacks = rounds is not None or condition.lasts or condition.holds_while, section.stacks
    if levels < 1:
        return False
    if (bearer.out and not (lasting or section.puts_out)) or (source and source.out and section.ends_with_source):
        return False
    if bearer.usual.memoised(_is_immune_to, condition):
        play.tell(events.Unaffected, bearer, section.counts_as[0])
        return False
    held = None
    for other in bearer.conditions:
        if other.condition is condition and other.source is source:
            held = other
        elif section.takes_up and section.takes_up == other.condition.section.takes_up:
            return False
    if held and (held.by_thing or by_thing):
        return by_thing and _tie_to_thing(play, held, rounds, secret=secret)
    if held and not (lasting or stacks):
        return False
    counts = held.counts if held else work_out(condition.keeps, {"me": bearer}, play.dice) if condition.keeps else {}
    if stacks:
        counts[LEVELS] = min(MAX_LEVELS, levels + (held.levels if held else 0))
    if rounds is None and lasting:
        rounds = usual_rounds(play, bearer, condition, counts)
    now, was = rounds or 0, (held.left or 0) if held else None
    renewed = was is None or (now < was if section.fatal else now > was)
    if held is None:
        held = ActiveCondition(condition, bearer, source, counts, rounds, secret or play.witness.secret)
        held.secret, held.by_thing = secret if by_thing else held.secret, by_thing
        held.unseen_giver = giver if giver and not giver.seen else None
        attach(play.world, held)
        if "defend" in condition.cannot and (fight := play.world.fight):
            fight.stand_down(bearer)
    if renewed:
        held.left, play.world.timed = rounds, play.world.timed or rounds is not None
        held.openly_timed = openly_timed
        play.tell(_gained, bearer, source, held)
    if stacks:
        set_levels(play, held, held.levels, quietly=was is None and held.levels == 1)
    if section.puts_out:
        put_out(play, bearer, condition.name)
    for rule in condition.triggers.get("it is gained", ()) if was is None or stacks else ():
        if held in bearer.conditions:
            play.run(rule, bearer, {}, held)
    _review_after(play, held)
    return renewed or stacks


def _gained(bearer: events.Who, source: events.Who | None, held: ActiveCondition, **told: Any) -> events.Gained:
    condition, section = held.condition, held.condition.section
    is_open_ended = held.left == FOR_GOOD and (held.by_thing or is_until(section.lasts))
    rounds = None if is_open_ended or condition.holds_while else held.left
    return events.Gained(bearer, condition.name, section.about, source, rounds, held.known, section.worded, **told)


def _review_after(play: Play, changed: ActiveCondition) -> None:
    """Another condition's `while` can read a number that this one adds to.

    One that has a `while` itself sets off no review, as two such could start and end each other for ever.
    """
    if play.reviews and changed.condition.numbers and not changed.condition.holds_while:
        review(play, changed.bearer)


def _tie_to_thing(play: Play, held: ActiveCondition, rounds: float | None, *, secret: bool) -> bool:
    """A condition that the players already knew of stays known. Says whether there is news of it."""
    was_known, was_left = held.known, held.left or 0
    held.secret = secret and (held.by_thing or not was_known)
    held.left, held.by_thing, held.openly_timed = rounds, True, None
    if is_news := (held.known and not was_known) or was_left < (rounds or 0) < FOR_GOOD:
        play.tell(_gained, held.bearer, None, held)
    return is_news


def set_levels(play: Play, held: ActiveCondition, levels: int, *, quietly: bool = False) -> None:
    """For a condition that stacks. It ends at 0."""
    if levels < 1:
        end(play, held)
    else:
        held.counts[LEVELS] = min(MAX_LEVELS, levels)
        recount(held.bearer)
        if not quietly:
            play.tell(events.Stacked, held.bearer, held.condition.name, held.levels, held.known)
    review(play, held.bearer)


def is_immune(creature: Someone, *to: str) -> bool:
    return not set(map(key, to)).isdisjoint(map(key, kinds_of(creature, "immune")))


def _is_immune_to(profile: Profile, condition: Condition) -> bool:
    return is_immune(profile, *condition.section.counts_as)


def usual_rounds(play: Play, bearer: Creature, condition: Condition, counts: dict[str, Any]) -> float:
    if condition.lasts is None:
        return FOR_GOOD
    play.rolling("how long {} is {}", bearer, condition.name, logged=True)
    rounds: float = condition.lasts.run(scope_of(counts | {"me": bearer}, play.dice))
    return rounds


def attach(world: World, held: ActiveCondition) -> None:
    held.bearer.conditions += (held,)
    world.timed = world.timed or held.left is not None
    recount(held.bearer)
    if held.source:
        held.source.inflicted += (held,)
        recount(held.source)


def end(play: Play, held: ActiveCondition, *, quietly: bool = False) -> None:
    bearer, name = held.bearer, held.condition.name
    if held not in bearer.conditions:
        return
    bearer.conditions = tuple([each for each in bearer.conditions if each is not held])
    recount(bearer)
    untie(held)
    if bearer.fighting and "defend" in held.condition.cannot:
        play.fight.take_stock()
    if not quietly and bearer.out != DEAD and (held.left is not None or not bearer.out):
        play.tell(events.Lost, bearer, name, held.known, held.condition.section.worded)
    if bearer.out == name:
        revive(play, bearer)
    _review_after(play, held)


def untie(held: ActiveCondition) -> None:
    """Removes a condition from its source's `inflicted`, which lifts any limits that it put on the source."""
    if held.source:
        held.source.inflicted = tuple([each for each in held.source.inflicted if each is not held])
        recount(held.source)


def recount(creature: Creature) -> None:
    """Works out afresh all that follows from a creature's conditions."""
    cannot, listens, modified = _FREE, creature.triggers, False
    for held in creature.conditions:
        condition = held.condition
        cannot = cannot | condition.cannot if cannot else condition.cannot
        listens = {**listens, **condition.triggers} if condition.triggers else listens
        modified = modified or bool(condition.numbers or condition.modifiers)
    for held in creature.inflicted:
        cannot = cannot.union(held.condition.section.source_cannot)
    creature.cannot, creature.listens = cannot, listens
    # What conditions add is worked out starting from the creature as it is without them.
    creature.profile = creature.usual
    if modified:
        creature.profile = _with_conditions(creature)


def profile_if(creature: Creature, usual: Profile, conditions: Sequence[ActiveCondition]) -> Profile:
    """What its numbers would be, were they `usual` before conditions, and had it only these `conditions`."""
    double = copy(creature)
    double.usual = double.profile = usual
    double.conditions = tuple(replace(held, bearer=double) for held in conditions)
    return _with_conditions(double)


def _with_conditions(creature: Creature) -> Profile:
    """Each amount reads the creature as its other conditions leave it, so a doubled speed follows a lighter load."""
    added = _additions(creature, [])
    # Each pass settles one more link in a chain of amounts that depend on each other.
    for _ in range(len({each.to for each in added}) - 1):
        before, added = added, _additions(creature, added)
        if added == before:
            break
    modifiers = tuple(
        Modifier(*aim, _amount_among(added, held, each) * _times(held, each), held.condition.name)
        for held in creature.conditions
        for aim, each in held.condition.modifiers.items()
    )
    return creature.usual.under(_totals(added), modifiers)


def _additions(creature: Creature, before: Sequence[_Added]) -> list[_Added]:
    """What each condition adds to each number, given what was added to the other numbers `before`.

    Amounts that read their own number come last, and each reads what the rest left, so two halvings give a quarter.
    """
    added, relative = list[_Added](), list[_Added]()
    for held in creature.conditions:
        for to, adds in held.condition.numbers.items():
            alone = _Added(held, to, _amount_among(before, held, adds, to) * _times(held, adds))
            (relative if to in held.condition.relative else added).append(alone)
    for held, to, _ in sorted(relative, key=_gains_first):
        adds, others = held.condition.numbers[to], _totals_seen(before, held, to)
        start = others[to] = _totals(added)[to]
        for _ in range(_times(held, adds)):
            others[to] += _amount_under(others, held, adds)
        added.append(_Added(held, to, others[to] - start))
    return added


def _gains_first(added: _Added) -> tuple[bool, int, str]:
    """An order that owes nothing to which condition came first. A speed that is raised to 240 is then halved."""
    return added.amount < 0, -abs(added.amount), added.by.condition.name


def _totals(added: Iterable[_Added]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for each in added:
        totals[each.to] += each.amount
    return totals


def _totals_seen(added: Sequence[_Added], held: ActiveCondition, to: str) -> Counter[str]:
    """What other conditions have `added` to numbers other than the one that an amount goes `to`."""
    return _totals(each for each in added if each.by is not held and each.to != to)


def _amount_among(added: Sequence[_Added], held: ActiveCondition, adds: Formula, to: str = "") -> int:
    if not (added and adds.footprint.reads("me")):
        return _amount(held, adds)
    return _amount_under(_totals_seen(added, held, to), held, adds)


def _amount_under(totals: Counter[str], held: ActiveCondition, adds: Formula) -> int:
    bearer = held.bearer
    bearer.profile = bearer.usual.under(totals, ())
    try:
        return _amount(held, adds)
    finally:
        bearer.profile = bearer.usual


def _amount(held: ActiveCondition, adds: Formula) -> int:
    """One who lacks what the formula reads gets nothing."""
    try:
        amount: int = adds.run(scope_of({"me": held.bearer, **held.counts}, NO_DICE))
    except Absent:
        return 0
    return amount


def _times(held: ActiveCondition, adds: Formula) -> int:
    """An amount is added once for each level, unless its formula counts the levels itself."""
    return held.levels if held.condition.section.stacks and not adds.footprint.reads(LEVELS) else 1


def review(play: Play, creature: Creature) -> None:
    """Starts and ends the conditions that hold while something is true of a creature."""
    for active in creature.conditions:
        if active.condition.follows_hit_points:
            recount(creature)
    for condition in play.game.standing_conditions:
        assert condition.holds_while
        try:
            holds = condition.holds_while.run(scope_of({"me": creature}, NO_DICE))
        except Absent:
            holds = False
        held = next((each for each in creature.conditions if each.condition is condition), None)
        if holds and not held and creature.out != DEAD:
            gain(play, creature, condition)
        elif held and not holds:
            end(play, held)


def put_out(
    play: Play, creature: Creature, how: str, others: dict[str, Any] | None = None, *, falls: bool = True
) -> None:
    """Takes a creature out of action. `how` is "dead", or a word such as "fled" for one that is still alive.

    A death plays "I fall" if it `falls`.
    """
    if how == DEAD or key(how) == DEAD:
        how, creature.hp = DEAD, 0
    was, creature.out = creature.out, how
    if creature.falling or was == how:
        return
    if not creature.group:
        creature.fate = attacker.kind if (attacker := others and others["attacker"]) else play.cause
    if fight := play.world.fight:
        fight.stand_down(creature)
    if how == DEAD and falls and "I fall" in creature.listens:
        creature.falling = True
        play.fire("I fall", creature, others)
        creature.falling = False
    if not creature.out:
        return
    if not (creature.conditions and any(held.condition.name == creature.out for held in creature.conditions)):
        play.tell(events.WentOut, creature, creature.out)
    for held in creature.conditions + creature.inflicted:
        if _ends_as_it_goes_out(held, creature):
            end(play, held)


def _ends_as_it_goes_out(held: ActiveCondition, creature: Creature) -> bool:
    if held.bearer is not creature:
        return held.condition.section.ends_with_source
    if held.condition.name == creature.out or held.by_thing:
        return False
    return held.left is None or (creature.out == DEAD and (held.left != FOR_GOOD or held.condition.section.puts_out))


def revive(play: Play, creature: Creature) -> None:
    """Brings back a creature that was out, with at least 1 hit point."""
    if not creature.out:
        return
    creature.out, creature.hp = None, max(creature.hp, min(1, creature.max_hp))
    if creature.fighting:
        play.fight.take_stock()
    for held in creature.conditions:
        if held.condition.section.puts_out:
            end(play, held)
    if not creature.falling:
        play.tell(events.CameBack, creature)
        review(play, creature)


def stand(play: Play, creature: Creature) -> None:
    """Keeps on its feet, at 0 hit points, a creature that is falling. The next blow makes it fall again."""
    if creature.falling and creature.out:
        creature.out = None
        if creature.fighting:
            play.fight.take_stock()
        play.tell(events.StayedStanding, creature)


def can_harm(attacker: Creature, target: Creature) -> bool:
    if "be hit" in target.cannot:
        return False
    return "harm its source" not in attacker.cannot or not any(
        each.source is target and "harm its source" in each.condition.cannot for each in attacker.conditions
    )
