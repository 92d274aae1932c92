"""Time passing, by rounds, turns and days."""

from collections.abc import Callable, Iterable

from tenfoot.engine import events
from tenfoot.engine.conditions import end
from tenfoot.engine.play import Play
from tenfoot.engine.things import flames, treasure
from tenfoot.engine.world import DEAD, ActiveCondition, Creature, World
from tenfoot.errors import TenfootError
from tenfoot.rulebook.effects.conditions import Condition
from tenfoot.rulebook.effects.durations import FOR_GOOD
from tenfoot.rulebook.effects.effects import Lose, PutOut

MAX_AT_ONCE = 10_000

Timers = list[tuple[ActiveCondition, float]]


def pass_turns(play: Play, count: int, *, resting: bool = False) -> None:
    """Advances the clock by `count` turns, playing the rules for each. Stops early if monsters are met."""
    world, calendar, passed = play.world, play.game.rules.calendar, 0
    told: set[ActiveCondition] = set()
    for passed in _steps(play, count, "turn", resting):  # noqa: B007 (it is how far this gets that is wanted)
        running = timers(play)
        tell_of_lost_rounds(play, running, told)
        _announce(play, "I rest a turn" if resting else None, "turn ends")
        run_down(play, running, calendar.rounds_in["turn"])
        _burn(play, 1)
        world.turn, world.turns_today = world.turn + 1, world.turns_today + 1
        if world.turns_today >= calendar.turns_in_a_day:
            treasure.leave(play)
            _announce(play, None, "day ends")
            world.day, world.turns_today = world.day + 1, 0
    play.tell(events.TimePassed, "turn", passed, resting, world.turn, world.day)


def pass_days(
    play: Play, count: int, *, resting: bool = False, as_each_starts: Callable[[], None] | None = None
) -> None:
    """Advances the clock by `count` days. No "turn ends" rule is played, and the turn number goes up by only one."""
    world, first = play.world, play.world.day
    told: set[ActiveCondition] = set()
    with play.witness.summing():
        for _ in _steps(play, count, "day", resting):
            running = timers(play)
            tell_of_lost_rounds(play, running, told)
            treasure.leave(play)
            if as_each_starts:
                as_each_starts()
            if world.animals:
                from tenfoot.engine.animals import hand_out

                hand_out(play)
            _announce(play, "I rest a day" if resting else None, "day ends")
            run_down(play, running, play.game.rules.calendar.rounds_in["day"])
            _burn(play, play.game.rules.calendar.turns_in_a_day)
            world.day, world.turns_today = world.day + 1, 0
    world.turn += 1
    play.tell(events.TimePassed, "day", world.day - first, resting, world.turn, world.day)


def timers(play: Play) -> Timers:
    """Each timed condition with its rounds left, for `run_down`.

    Call this before playing a round, turn or day's rules, so that conditions which those give lose no time yet.
    """
    return [
        (held, held.left)
        for creature in (play.world.creatures if play.world.timed else ())
        if creature.conditions
        for held in creature.conditions
        if not (held.left is None or held.by_thing)
    ]


def acts_only_in_a_fight(condition: Condition) -> bool:
    """Whether it does something as each round ends, and its rules say nothing of what happens after a fight."""
    triggers = condition.triggers
    acts = any(rule.footprint.changes - {Lose} for rule in triggers.get("round ends", ()))
    return acts and "fight ends" not in triggers and "turn ends" not in triggers


def tell_of_lost_rounds(play: Play, running: Timers, told: set[ActiveCondition]) -> None:
    """Tells the referee of each condition whose rounds will not be played, unless it is among those `told` of."""
    for held, left in running:
        condition = held.condition
        if "round ends" not in condition.triggers or held in told:
            continue
        told.add(held)
        if acts_only_in_a_fight(condition) and _feels_time(held.bearer):
            rounds = None if left == FOR_GOOD else left
            with play.witness.secretly():
                play.tell(events.RoundsNotPlayed, held.bearer, condition.name, condition.section.worded, rounds)


def run_down(play: Play, running: Timers, rounds: int) -> None:
    """Takes `rounds` off each of these conditions that has been neither renewed nor ended since `timers`."""
    turn = play.game.rules.calendar.rounds_in_a_turn
    for held, left in running:
        if held.left == left and held in held.bearer.conditions:
            held.left = left - rounds
            if held.left <= 0:
                _run_out(play, held)
            elif held.left <= turn < left:
                _fire(play, held, "it is running out")


def _run_out(play: Play, held: ActiveCondition) -> None:
    """Ends a condition whose time is up, and plays its "it runs out" rules.

    If those go on to do something, as poison does, the log says that it ran its course, and not that it is gone.
    """
    condition, bearer = held.condition, held.bearer
    rules = condition.triggers.get("it runs out", ())
    if bearer.out == condition.name and any(PutOut in rule.footprint.changes for rule in rules):
        # The rules come first, so that the bearer does not wake only to be put out again.
        _fire(play, held, "it runs out")
        end(play, held)
        return
    leads_on = any(rule.deeds for rule in rules) and bearer.out != condition.name
    if leads_on and bearer.out != DEAD:
        play.tell(events.RanItsCourse, bearer, condition.name, held.known, condition.section.worded)
    end(play, held, quietly=leads_on)
    _fire(play, held, "it runs out")


def dooms(world: World) -> list[ActiveCondition]:
    """The fatal conditions that are running out on characters who could yet be saved, soonest first."""
    running = (held for each in world.party if each.out != DEAD for held in each.conditions)
    fatal = (held for held in running if held.condition.section.fatal and held.left not in (None, FOR_GOOD))
    return sorted(fatal, key=lambda held: held.left or 0)


def _burn(play: Play, turns: int) -> None:
    for held, trigger in flames.burn(play, turns):
        _fire(play, held, trigger)


def _fire(play: Play, held: ActiveCondition, trigger: str) -> None:
    for rule in held.condition.triggers.get(trigger, ()):
        if held.bearer.out != DEAD:
            play.run(rule, held.bearer, {}, held)


def _steps(play: Play, count: int, unit: str, resting: bool) -> Iterable[int]:
    """Counts from 1 to `count`, and stops early once monsters are met or a rule stops time."""
    if not 1 <= count <= MAX_AT_ONCE:
        raise TenfootError(f"The number of {unit}s must be from 1 to {MAX_AT_ONCE:,}, not {count:,}.")
    play.resting, play.stops_time = resting, False
    for step in range(1, count + 1):
        play.spent = set()
        yield step
        if play.has_met or play.stops_time:
            break
    play.resting, play.spent = False, None


def _announce(play: Play, of_rest: str | None, trigger: str) -> None:
    """Plays the trigger `of_rest` for each character, and then `trigger` for the clock and for every creature."""
    present = [each for each in play.world.creatures if _feels_time(each)]
    if of_rest:
        for character in (each for each in present if not each.is_monster):
            play.fire(of_rest, character)
    play.fire(trigger, None)
    for creature in present:
        if trigger in creature.listens and _feels_time(creature):
            play.fire(trigger, creature)


def _feels_time(creature: Creature) -> bool:
    return not (creature.out == DEAD or creature.retired or creature.lurking or (creature.out and creature.is_monster))
