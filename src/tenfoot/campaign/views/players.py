"""What a player sees. Each type here lists what may be shown; nothing is a referee's view with parts removed."""

from collections.abc import Iterable
from dataclasses import dataclass

from tenfoot.campaign.battle import load_fight
from tenfoot.campaign.journal import Entry
from tenfoot.campaign.state import CampaignState, Character
from tenfoot.campaign.views.characters import CharacterView
from tenfoot.campaign.views.fights import in_order
from tenfoot.campaign.views.log import Line, LogFilter
from tenfoot.engine.events import Event
from tenfoot.engine.fights import turns as live
from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError


@dataclass(frozen=True)
class PlayerEntry:
    """It has no number, because a gap in the numbers would show that something was hidden."""

    time: str
    lines: list[Line]
    origin: str | None


def player_log(state: CampaignState, wanted: LogFilter = LogFilter()) -> list[PlayerEntry]:
    if wanted.on or wanted.secret:
        raise TenfootError("A player's log cannot be filtered by obstacle or by secrecy.")
    entries = map(_player_entry, state.journal.latest("public"))
    return wanted.page_of(each for each in entries if wanted.passes(each.lines))


def heard(events: Iterable[Event]) -> list[Line]:
    return [Line(event.public, event.public_check) for event in events if event.public]


def _player_entry(entry: Entry) -> PlayerEntry:
    lines = heard(entry.events)
    rolled_openly = any(line.check and line.check["dice"] for line in lines)
    return PlayerEntry(entry.time, lines, entry.origin if rolled_openly else None)


def player_sheet(state: CampaignState, character: Character, seat: Character) -> CharacterView:
    """A player sees the whole of their own sheet, and of the others only the name and summary."""
    sheets, own = state.rules.sheets, character.id == seat.id
    return CharacterView(
        character.name,
        sheets.summary(character.sheet),
        character.retired,
        sheets.filled(character.sheet) if own else {},
        sheets.worked_out(character.sheet) if own else {},
        [each["name"] for each in state.records.all("companion").values() if each["master"] == character.id],
    )


@dataclass(frozen=True)
class SeenCreature:
    name: str
    side: str
    out: str | None
    conditions: list[str]
    hp: int | None
    max_hp: int | None


@dataclass(frozen=True)
class PlayerFight:
    round: int
    turn: str | None
    creatures: list[SeenCreature]


def player_fight(state: CampaignState) -> PlayerFight | None:
    """None until a monster has been seen, just as when there is no fight at all."""
    fight = load_fight(state)
    if fight is None or fight.round == 0:
        return None
    actor = live.current(fight)
    turn = actor.name if actor and fight.foe_in_sight and not actor.hidden else None
    return PlayerFight(fight.round, turn, [_seen(each) for each in in_order(fight) if not (each.group and each.hidden)])


def _seen(creature: Creature) -> SeenCreature:
    hp, most = (None, None) if creature.group else (creature.hp, creature.max_hp)
    known = [each.condition.name for each in creature.conditions if each.known]
    return SeenCreature(creature.name, creature.profile["side"], creature.out, known, hp, most)
