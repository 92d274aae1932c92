"""What a player sees. Each type here lists what may be shown; nothing is a referee's view with parts removed."""

from collections.abc import Iterable

from tenfoot.campaign.journal import Entry
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.views.fights import in_order
from tenfoot.campaign.views.log import Line, LogFilter
from tenfoot.engine.fights import turns
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError
from tenfoot.formula.values import NO_DICE
from tenfoot.frozen import frozen
from tenfoot.text.tellings import Telling


@frozen
class PlayerEntry:
    """A log entry for players. It has no number, because a gap in the numbers would show that something was hidden."""

    time: str
    lines: list[Line]
    origin: str | None


def player_log(state: CampaignState, wanted: LogFilter = LogFilter()) -> list[PlayerEntry]:
    if wanted.on or wanted.secret:
        raise TenfootError("A player's log cannot be filtered by obstacle or by secrecy.")
    return list(map(player_entry, wanted.entries(state, for_players=True)))


def heard(events: Iterable[Telling]) -> list[Line]:
    return [Line(event.public, event.public_check) for event in events if event.public]


def player_entry(entry: Entry) -> PlayerEntry:
    lines = heard(entry.events)
    rolled_openly = any(line.check and line.check["dice"] for line in lines)
    return PlayerEntry(entry.time, lines, entry.origin if rolled_openly else None)


@frozen
class SeenCreature:
    name: str
    side: str
    out: str | None
    conditions: list[str]
    hp: int | None
    max_hp: int | None


@frozen
class PlayerFight:
    """`turn` is whoever is next in the list, and `may_act` all who can act now."""

    round: int
    turn: str | None
    may_act: list[str]
    creatures: list[SeenCreature]


def player_fight(state: CampaignState) -> PlayerFight | None:
    """The fight as players see it. None until a monster has been seen, just as when there is no fight at all."""
    fight = state.world.fight
    if fight is None or fight.round == 0:
        return None
    in_sight = [each for each in in_order(fight) if not (each.group and each.hidden)]
    free = turns.free_to_act(Interpreter(state.world, NO_DICE)) if fight.foe_in_sight else []
    may_act = [each.name for each in free if each in in_sight]
    return PlayerFight(fight.round, next(iter(may_act), None), may_act, list(map(_seen, in_sight)))


def _seen(creature: Creature) -> SeenCreature:
    hp, most = (None, None) if creature.group else (creature.hp, creature.max_hp)
    known = [each.condition.name for each in creature.conditions if each.known]
    return SeenCreature(creature.name, creature.profile["side"], creature.out, known, hp, most)
