"""What a player sees. Each type here lists what may be shown; nothing is a referee's view with parts removed."""

from collections.abc import Iterable
from dataclasses import dataclass

from tenfoot.campaign.battle import load_fight
from tenfoot.campaign.fight_views import in_order
from tenfoot.campaign.journal import Entry
from tenfoot.campaign.logs import Line, LogFilter
from tenfoot.campaign.table import Character, Table
from tenfoot.campaign.views import CharacterView
from tenfoot.errors import TenfootError
from tenfoot.fight import live
from tenfoot.fight.state import Creature
from tenfoot.rules.events import Event


@dataclass(frozen=True)
class PlayerEntry:
    """It has no number, because a gap in the numbers would show that something was hidden."""

    time: str
    lines: list[Line]
    origin: str | None


def player_log(table: Table, wanted: LogFilter = LogFilter()) -> list[PlayerEntry]:
    if wanted.on or wanted.secret:
        raise TenfootError("A player's log cannot be filtered by obstacle or by secrecy.")
    entries = map(_player_entry, table.journal.latest("public"))
    return wanted.page_of(each for each in entries if wanted.passes(each.lines))


def heard(events: Iterable[Event]) -> list[Line]:
    return [Line(event.public, event.public_check) for event in events if event.public]


def _player_entry(entry: Entry) -> PlayerEntry:
    lines = heard(entry.events)
    rolled_openly = any(line.check and line.check["dice"] for line in lines)
    return PlayerEntry(entry.time, lines, entry.origin if rolled_openly else None)


def player_sheet(table: Table, character: Character, seat: Character) -> CharacterView:
    """A player sees the whole of their own sheet, and of the others only the name and summary."""
    sheets, own = table.rules.sheets, character.id == seat.id
    return CharacterView(
        character.name,
        sheets.summary(character.sheet),
        character.retired,
        sheets.filled(character.sheet) if own else {},
        sheets.worked_out(character.sheet) if own else {},
        [each["name"] for each in table.state.all("companion").values() if each["master"] == character.id],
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


def player_fight(table: Table) -> PlayerFight | None:
    """None until a monster has been seen, just as when there is no fight at all."""
    fight = load_fight(table)
    if fight is None or fight.round == 0:
        return None
    actor = live.current(fight)
    turn = actor.name if actor and fight.foe_in_sight and not actor.hidden else None
    return PlayerFight(fight.round, turn, [_seen(each) for each in in_order(fight) if not (each.group and each.hidden)])


def _seen(creature: Creature) -> SeenCreature:
    hp, most = (None, None) if creature.group else (creature.hp, creature.max_hp)
    known = [each.condition.name for each in creature.conditions if each.known]
    return SeenCreature(creature.name, creature.profile["side"], creature.out, known, hp, most)
