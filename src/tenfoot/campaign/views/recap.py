"""The latest evening, gathered from what its entries changed."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import takewhile
from typing import Any, NamedTuple

from tenfoot.campaign.adventure.stored import ADVENTURE, StoredAdventure
from tenfoot.campaign.journal import Entry
from tenfoot.campaign.records import changed
from tenfoot.campaign.state import CampaignState
from tenfoot.engine.world import DEAD, IN_A_ROOM, IN_THE_OPEN
from tenfoot.rulebook.monsters.room_ties import HOME, as_met
from tenfoot.things.stacks import as_seen, read_all
from tenfoot.things.thing import Thing

# An evening is over when nothing has been logged for this long.
BREAK = timedelta(hours=6)

_NOTE = "Note: "


@dataclass
class Recap:
    """`rooms` are titles for the referee, and blank for the players, who see no key.

    `fought` counts each kind of monster, and `slain` those that died. `found` are the things taken that are not money.
    """

    began: str
    days: int = 0
    turns: int = 0
    adventure: str = ""
    rooms: list[str] = field(default_factory=list)
    fights: int = 0
    fought: dict[str, int] = field(default_factory=dict)
    slain: int = 0
    dead: list[str] = field(default_factory=list)
    raised: list[str] = field(default_factory=list)
    joined: list[str] = field(default_factory=list)
    treasure: float = 0
    unit: str = ""
    found: list[str] = field(default_factory=list)
    xp: dict[str, int] = field(default_factory=dict)
    levels: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    secret_notes: list[str] = field(default_factory=list)


def recap(state: CampaignState, *, for_players: bool) -> Recap:
    entries = _evening(state, for_players)
    made = Recap(began=entries[0].time, unit=state.lexicon.unit)
    _count_time(made, entries)
    _list_rooms(made, state, entries, for_players)
    _count_fights(made, state, entries, for_players)
    _list_fates(made, state, entries)
    heard = [entry for entry in entries if not for_players or any(each.public for each in entry.events)]
    _count_winnings(made, state, heard, for_players)
    for line in (line for entry in heard if entry.command["do"] in ("note", "note-room") for line in entry.events):
        if line.public or not for_players:
            (made.notes if line.public else made.secret_notes).append(line.text.replace(_NOTE, "", 1))
    return made


def _evening(state: CampaignState, for_players: bool) -> list[Entry]:
    """Its entries, oldest first. For players it is timed by those that they heard, so no secret moves its start."""
    first: Entry | None = None
    for entry in state.journal.latest(for_players=for_players):
        if entry.status == "done":
            if first and datetime.fromisoformat(first.time) - datetime.fromisoformat(entry.time) > BREAK:
                break
            first = entry
    assert first
    since = takewhile(lambda entry: entry.id >= first.id, state.journal.latest())
    return [entry for entry in since if entry.status == "done"][::-1]


def _history(state: CampaignState, entries: list[Entry], kind: str) -> list[tuple[Entry, str, Any, Any]]:
    """Each change to records of a kind, oldest first, with the key and the whole record before and after."""
    now, history = dict[str, Any](), []
    for entry in reversed(entries):
        for change in (each for each in entry.changes if each.kind == kind):
            after = now[change.key] if change.key in now else state.records.get(kind, change.key)
            now[change.key] = changed(after, change, backwards=True)
            history.append((entry, change.key, now[change.key], after))
    return history[::-1]


def _count_time(made: Recap, entries: list[Entry]) -> None:
    for entry in entries:
        passed = {name: (now or 1) - (was or 1) for kind, name, was, now, _ in entry.changes if kind == "clock"}
        made.days += passed.get("day", 0)
        made.turns += 0 if passed.get("day") else passed.get("turn", 0)


def _list_rooms(made: Recap, state: CampaignState, entries: list[Entry], for_players: bool) -> None:
    if (adventure := StoredAdventure.if_any(state)) is None:
        return
    moves = [(was, now) for _, name, was, now in _history(state, entries, ADVENTURE) if name == "party"]
    since = max((place + 1 for place, (_, now) in enumerate(moves) if now is None), default=0)
    keys = (now["room"] for was, now in moves[since:] if now["room"] not in (None, was and was["room"]))
    rooms = [room for room in map(adventure.keyed, dict.fromkeys(keys)) if room and not room.corridor]
    made.rooms = ["" if for_players else room.called for room in rooms]
    # A title can give away as much as a room's name.
    made.adventure = adventure.name if rooms and not for_players else ""


class _Group(NamedTuple):
    """Monsters of one kind, from one room or from none."""

    kind: str
    home: str | None


def _group_of(fighter: dict[str, Any]) -> _Group:
    kind, given = fighter["monster"]
    return _Group(as_met(kind), given.get(HOME))


def _has_fought_before(fighter: dict[str, Any]) -> bool:
    """A survivor is called for with the hit points that it has left, as in hp=2/5."""
    _, given = fighter["monster"]
    return "/" in str(given.get("hp", ""))


def _count_fights(made: Recap, state: CampaignState, entries: list[Entry], for_players: bool) -> None:
    """A fight that is still on is counted as it stands. A monster that is fought again is counted once."""
    survivors = Counter[_Group]()
    ends = [[was for kind, _, was, now, _ in entry.changes if kind == "fighter" and now is None] for entry in entries]
    for fighters in [*ends, list(state.records.all("fighter").values())]:
        if monsters := [each for each in fighters if "monster" in each and each["seen"]]:
            made.fights += 1
            groups = Counter(map(_group_of, monsters))
            returning = survivors & Counter(_group_of(each) for each in monsters if _has_fought_before(each))
            for group, count in (groups - returning).items():
                made.fought[group.kind] = made.fought.get(group.kind, 0) + count
            survivors += Counter(_group_of(each) for each in monsters if each["out"] != DEAD)
            survivors -= returning
            made.slain += sum(each["out"] == DEAD and not (for_players and each["lurking"]) for each in monsters)


def _list_fates(made: Recap, state: CampaignState, entries: list[Entry]) -> None:
    """A death is told to all, whatever roll brought it."""
    characters, history = {each.id: each for each in state.characters}, _history(state, entries, "character")
    died = {id: None for _, id, was, now in history if was and now and now.get("out") == DEAD != was.get("out")}
    fell = {id: None for _, id, was, now in history if was and now and now.get("out") != was.get("out")}
    new = {id for _, id, was, _ in history if was is None}
    made.joined = [each.name for id, each in characters.items() if id in new]
    for character in (characters[id] for id in fell if id in characters):
        if character.id in died:
            (made.dead if character.out == DEAD else made.raised).append(character.name)
        elif character.is_lost and all(held.known for held in character.conditions if held.condition.section.fatal):
            made.dead.append(f"{character.name} ({character.out})")


def _count_winnings(made: Recap, state: CampaignState, entries: list[Entry], for_players: bool) -> None:
    sheets, names = state.rules.sheets, {each.id: each.name for each in state.characters}
    taken: list[Thing] = []
    for entry in entries:
        sheet_changes = [
            (names[id], was["sheet"], now["sheet"])
            for kind, id, was, now, _ in entry.changes
            if kind == "character" and id in names and was and now and "sheet" in was
        ]
        for name, was, now in sheet_changes:
            if entry.command["do"] == "award" and (xp := now.get(sheets.roles.xp, 0) - was.get(sheets.roles.xp, 0)):
                made.xp[name] = made.xp.get(name, 0) + xp
            if entry.command["do"] == "level-up":
                made.levels[name] = now[sheets.roles.level]
        if any(was.get(sheets.roles.gear) != now.get(sheets.roles.gear) for _, was, now in sheet_changes):
            taken += _picked_up(state, entry)
    taken = list(as_seen(taken)) if for_players else taken
    made.treasure = float(sum((each.value for each in taken), Fraction(0)))
    made.found = list(dict.fromkeys(each.words for each in taken if not each.is_coin))


def _picked_up(state: CampaignState, entry: Entry) -> list[Thing]:
    """What an entry took from before the party."""
    if entry.command["do"] not in ("take-treasure", "check"):
        return []
    lexicon, taken = state.lexicon, []
    for kind, name, was, now, _ in entry.changes:
        if kind == "pile" and name in (IN_THE_OPEN, IN_A_ROOM):
            left = Counter[Any]()
            for each in read_all(now or (), lexicon):
                left[each.identity] += each.count
            for each in read_all(was or (), lexicon):
                stays = min(each.count, left[each.identity])
                left[each.identity] -= stays
                taken += [each.changed(count=each.count - stays)] if each.count > stays else []
    return taken
