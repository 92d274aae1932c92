"""How things stand: the time, what the rules keep an eye on, and what is about to run out."""

from tenfoot.campaign.state import CampaignState
from tenfoot.engine import travel
from tenfoot.engine.clock import dooms
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.world import ActiveCondition, World
from tenfoot.formula.values import NO_DICE, Scope, Value
from tenfoot.frozen import frozen
from tenfoot.rulebook.effects.conditions import Condition
from tenfoot.rulebook.effects.durations import FOR_GOOD
from tenfoot.words import listed, match


@frozen
class Timer:
    """A condition that is running out. `left` is the time in words, and `ending` means that this is its last turn."""

    who: str
    name: str
    left: str
    ending: bool


@frozen
class AtHand:
    monsters: list[str]
    facts: dict[str, Value]


@frozen
class Status:
    """For each word that is `watched`, such as light, the condition that will give it for longest, if any does."""

    day: int
    turn: int
    on_the_road: bool
    watched: dict[str, Timer | None]
    remarks: list[str]
    marching: list[list[str]]


@frozen
class RefereeStatus(Status):
    """The status, plus timers (soonest first), the encounter at hand, and the checks that the remarks call for."""

    running_out: list[Timer]
    encounter: AtHand | None
    checks_due: list[str]


def open_status(state: CampaignState) -> Status:
    """The status as the players may know it."""
    world = state.world
    return Status(
        day=world.day,
        turn=world.turn,
        on_the_road=any(not state.rules.party.fields[name].ask.secret for name in _counts_of_the_road(world)),
        watched=_watched(state, [held for held in _timed(state) if held.known]),
        remarks=_remarks(state, secrets=False),
        marching=world.marching_order,
    )


def status(state: CampaignState) -> RefereeStatus:
    world, timed = state.world, _timed(state)
    running_out = [held for held in timed if held.left != FOR_GOOD]
    return RefereeStatus(
        day=world.day,
        turn=world.turn,
        on_the_road=bool(_counts_of_the_road(world)),
        watched=_watched(state, timed),
        remarks=[*doom_warnings(world), *_remarks(state, secrets=True)],
        marching=world.marching_order,
        running_out=[_timer(state, held.left or 0, held.bearer.name, held.condition) for held in running_out],
        encounter=AtHand(list(world.at_hand), dict(world.met)) if world.at_hand else None,
        checks_due=state.game.status.checks_due(_scope(state)),
    )


def doom_warnings(world: World) -> list[str]:
    """For the referee, a sentence on each character who will be lost unless they are cured."""
    calendar = world.game.rules.calendar
    return [
        f"{held.bearer.name} {held.condition.section.worded} {held.condition.name}, "
        f"and has {calendar.in_words(held.left or 0)} left for a cure."
        for held in dooms(world)
    ]


def _counts_of_the_road(world: World) -> list[str]:
    """Those of the party's counts, such as its terrain, that are set only while it travels."""
    return list(travel.remembered(world)) if world.game.has_travel else []


def _timed(state: CampaignState) -> list[ActiveCondition]:
    timed = (held for each in state.party for held in each.conditions if held.left is not None)
    return sorted(timed, key=lambda held: held.left or 0)


def _watched(state: CampaignState, timed: list[ActiveCondition]) -> dict[str, Timer | None]:
    calendar, giving = state.rules.calendar, [(held.left or 0, held.bearer.name, held.condition) for held in timed]
    for thing, glow in state.world.lights_lying:
        giving.append(
            (thing.turns_left * calendar.rounds_in_a_turn if thing.turns_left else FOR_GOOD, "the party", glow)
        )
    longest_first = sorted(giving, key=lambda each: each[0])[::-1]
    return {
        word: next((_timer(state, *each) for each in longest_first if match(word, each[2].section.counts_as)), None)
        for word in state.rules.party.watches
    }


def _timer(state: CampaignState, left: float, who: str, condition: Condition) -> Timer:
    calendar = state.rules.calendar
    words = "" if left == FOR_GOOD else calendar.in_words(left)
    return Timer(who, condition.name, words, left <= calendar.rounds_in_a_turn)


def _remarks(state: CampaignState, *, secrets: bool) -> list[str]:
    kept = [f"Animals: {listed(each.name for each in state.world.animals.values())}."] if state.world.animals else []
    return [*state.game.status.said(_scope(state), secrets=secrets), *kept]


def _scope(state: CampaignState) -> Scope:
    return Interpreter(state.world, NO_DICE).scope("status", None)
