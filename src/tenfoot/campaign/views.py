"""What the referee sees."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from tenfoot.campaign.battle import RESULTS, load_fight
from tenfoot.campaign.journal import Entry
from tenfoot.campaign.table import Character, Table
from tenfoot.errors import TenfootError
from tenfoot.fight import live
from tenfoot.fight.state import Affliction, Creature, Fight
from tenfoot.rules.sheets import Sheet
from tenfoot.rules.values import shown
from tenfoot.words import key, listed, spoken

T = TypeVar("T")
PAGE = 50


@dataclass(frozen=True)
class Line:
    """One thing that happened. A roll also has `check`, its parts laid out for drawing."""

    text: str
    check: dict[str, Any] | None


@dataclass(frozen=True)
class LogEntry:
    id: int
    time: str
    kind: str
    lines: list[Line]
    dice: list[int]
    origin: str | None
    secret: bool
    revealed: bool
    undone: bool


@dataclass(frozen=True)
class LogFilter:
    """`limit` is the size of a page, or None for everything. Page 1 is the latest."""

    who: str | None = None
    on: str | None = None
    search: str | None = None
    rolls: bool = False
    secret: bool = False
    limit: int | None = PAGE
    page: int = 1

    def passes(self, lines: list[Line]) -> bool:
        if self.rolls and not any(line.check for line in lines):
            return False
        if not (self.who or self.search):
            return True
        text = key(" ".join(line.text for line in lines))
        words = "".join(letter if letter.isalnum() else "-" for letter in text)
        name = "".join(letter if letter.isalnum() else "-" for letter in key(self.who or ""))
        return key(self.search or "") in text and (not name or f"-{name}-" in f"-{words}-")

    def page_of(self, newest_first: Iterable[T]) -> list[T]:
        if not (1 <= self.page <= 10**9 and 1 <= (self.limit or 1) <= 10**9) or self.limit == 0:
            raise TenfootError("Pages, and their sizes, start at 1.")
        start = (self.page - 1) * (self.limit or 0)
        return list(islice(newest_first, start, self.limit and start + self.limit))[::-1]


def log(table: Table, wanted: LogFilter = LogFilter()) -> list[LogEntry]:
    entries = (
        each
        for each in table.journal.latest()
        if (each.secret or not wanted.secret)
        and (wanted.on is None or key(each.command.get("on", "")) == key(wanted.on))
    )
    return wanted.page_of(shown_ for each in entries if wanted.passes((shown_ := _log_entry(table, each)).lines))


def _log_entry(table: Table, entry: Entry) -> LogEntry:
    lines = [Line(event.text, event.check) for event in entry.events]
    revealed = entry.secret and bool(table.state.get("revealed", str(entry.id)))
    kind, undone = entry.command["do"], entry.status != "done"
    return LogEntry(entry.id, entry.time, kind, lines, entry.faces, entry.origin, entry.secret, revealed, undone)


@dataclass(frozen=True)
class CharacterView:
    name: str
    summary: str
    retired: bool
    sheet: Sheet
    worked_out: Sheet
    companions: list[str]

    def as_json(self) -> dict[str, Any]:
        return self.sheet | {
            name: value for name, value in vars(self).items() if name != "sheet" and name not in self.sheet
        }


def character_view(table: Table, character: Character) -> CharacterView:
    sheets = table.rules.sheets
    companions = [
        each["name"] + "".join(f", {spoken(name)} {shown(value)}" for name, value in each["rolled"].items())
        for each in table.state.all("companion").values()
        if each["master"] == character.id
    ]
    sheet = character.sheet
    return CharacterView(
        character.name,
        sheets.summary(sheet),
        character.retired,
        sheets.filled(sheet),
        sheets.worked_out(sheet),
        companions,
    )


@dataclass(frozen=True)
class CreatureView:
    name: str
    side: str
    hp: int
    max_hp: int
    out: str | None
    hidden: bool
    acted: bool
    conditions: list[str]
    numbers: dict[str, str]
    attacks: list[str]


@dataclass(frozen=True)
class FightView:
    """`due` is what comes next: reveal, character, monsters, round or end. `reminders` add to it, in words."""

    round: int
    turn: str | None
    due: str
    result: str | None
    reminders: list[str]
    morale_suggested: bool
    creatures: list[CreatureView]
    abilities: dict[str, str]


def fight_view(table: Table) -> FightView | None:
    fight = load_fight(table)
    if fight is None:
        return None
    actor = live.current(fight)
    due = (
        "end"
        if fight.result
        else "reveal"
        if fight.round == 0
        else "round"
        if not actor
        else "monsters"
        if actor.group
        else "character"
    )
    sections = {each.group.monster.name: each.group.monster.section for each in fight.monsters_standing if each.group}
    to_act = {*fight.waiting, *fight.biding}
    creatures = [_creature_view(fight, each, acted=fight.round > 0 and each not in to_act) for each in in_order(fight)]
    abilities = {
        name: words for name, each in sections.items() if (words := each.ability or each.special or each.about)
    }
    morale = live.morale_is_due(fight)
    return FightView(
        fight.round,
        actor.name if actor else None,
        due,
        fight.result,
        _reminders(fight, morale),
        morale,
        creatures,
        abilities,
    )


def in_order(fight: Fight) -> list[Creature]:
    return list(dict.fromkeys(fight.order + fight.creatures))


def _reminders(fight: Fight, morale: bool) -> list[str]:
    reminders = [RESULTS[fight.result]] if fight.result else []
    reminders += ["The monsters' morale is in question."] if morale else []
    reminders += [f"{count} more {group.monster.name} at the end of the round." for group, count in fight.arriving]
    if lurking := [each.name for each in fight.monsters_standing if each.lurking]:
        reminders.append(f"Hidden, and doing nothing until revealed: {listed(lurking)}.")
    return reminders


def _creature_view(fight: Fight, creature: Creature, *, acted: bool) -> CreatureView:
    numbers = {spoken(name): shown(value) for name, value in creature.values.items() if type(value) is not bool}
    attacks = []
    if creature.group:
        attacks = [each.written.name for each in creature.group.monster.attacks]
        numbers = {
            name: value for name in fight.combat.rules.conversion.shows[:2] if (value := _number(creature, name))
        } | numbers
    conditions = [_affliction(each) for each in creature.conditions]
    side = creature.profile["side"]
    return CreatureView(
        creature.name,
        side,
        creature.hp,
        creature.max_hp,
        creature.out,
        creature.hidden,
        acted,
        conditions,
        numbers,
        attacks,
    )


def _number(creature: Creature, name: str) -> str | None:
    try:
        return shown(creature[name])
    except TenfootError:
        return None


def _affliction(affliction: Affliction) -> str:
    source = affliction.source
    details = [source.name] if source and source is not affliction.bearer else []
    details += [f"{spoken(name)} {shown(value)}" for name, value in affliction.values.items()]
    details += ["secret"] if affliction.secret else []
    return affliction.condition.name + (f" ({', '.join(details)})" if details else "")
