"""The stages of an expedition: fights, and waits or days of travel between them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from tenfoot.errors import TenfootError
from tenfoot.frozen import frozen
from tenfoot.rulebook.effects.durations import Calendar
from tenfoot.rulebook.monsters.bestiary import Bestiary
from tenfoot.rulebook.monsters.groups import Group
from tenfoot.words import counted, listed, quoted

MAX_STAGES = 50
MAX_WAIT = 1000
_MINUTES_IN_A_DAY = 24 * 60
_WAIT = re.compile(
    r"(?:(rest)|wait)?(?:ing)?\s*(?:for )?(-?[0-9]{1,9}|an?|one) ?"
    r"(min(?:ute)?|turn|h(?:ou)?r|day|week)s?(?: (?:of )?(rest)(?:ing)?)?",
    re.IGNORECASE,
)
_TRAVEL = re.compile(
    r"(?=.*\b(?:travel|(?:in|on|by|through|across)\b))"
    r"(?:travel(?:l?ing)? (?:for )?)?(?P<count>[0-9]{1,9}|an?|one) ?(?P<unit>day|week)s?"
    r"(?: (?:of )?(?:travel|(?P<rest>rest)))?(?: (?:in|on|by|through|across)(?: the)?)?(?P<ways>(?: [\w=-]+)*)",
    re.IGNORECASE,
)


@frozen
class Wait:
    count: int
    unit: str
    resting: bool
    # For days of travel: the words that say how, such as "forest" and "forced".
    ways: tuple[str, ...] | None = None

    def __str__(self) -> str:
        if self.ways is None:
            return counted(self.count, self.unit) + " of rest" * self.resting
        how = f" ({', '.join(self.ways)})" if self.ways else ""
        return f"{counted(self.count, self.unit)} of {'rest' if self.resting else 'travel'}{how}"


@frozen
class Battle:
    groups: Sequence[Group]

    @classmethod
    def read(cls, typed: Sequence[str], bestiary: Bestiary) -> "Battle":
        groups = [_for_forecast(Group.read(each, bestiary)) for each in Group.wanted(typed)]
        if not groups:
            raise TenfootError("Name the monsters to fight.")
        return cls(groups)

    def __str__(self) -> str:
        return listed(each.in_words for each in self.groups)


Stage = Wait | Battle


def read_stages(first: Sequence[str], later: Sequence[str], bestiary: Bestiary) -> list[Stage]:
    if len(later) >= MAX_STAGES:
        raise TenfootError(f"An expedition can have at most {MAX_STAGES} stages.")
    first = [kind for each in first for kind in _kinds(each, bestiary)]
    return [_stage(each, bestiary) for each in [first, *(_kinds(each, bestiary) for each in later)]]


def is_a_wait(typed: str) -> bool:
    words = " ".join(typed.replace(",", " ").split())
    return bool(_WAIT.fullmatch(words) or _TRAVEL.fullmatch(words))


def _stage(typed: Sequence[str], bestiary: Bestiary) -> Stage:
    words, calendar = " ".join(" ".join(typed).split()), bestiary.rules.calendar
    if wait := _WAIT.fullmatch(words):
        return Wait(*_length(wait[2], wait[3], words, calendar), resting=bool(wait[1] or wait[4]))
    if days := _TRAVEL.fullmatch(words):
        length = _length(days["count"], days["unit"], words, calendar)
        return Wait(*length, resting=bool(days["rest"]), ways=tuple(days["ways"].split()))
    return Battle.read(typed, bestiary)


def _length(number: str, unit: str, words: str, calendar: Calendar) -> tuple[int, str]:
    count, unit = _in_turns_or_days(int(number) if number[-1].isdecimal() else 1, unit.lower(), calendar)
    if not 1 <= count <= MAX_WAIT:
        raise TenfootError(f"A wait is from 1 to {MAX_WAIT:,} turns or days, not {quoted(words)}.")
    return count, unit


def _in_turns_or_days(count: int, unit: str, calendar: Calendar) -> tuple[int, str]:
    """A part of a turn counts as a whole one."""
    if unit in ("turn", "day"):
        return count, unit
    if unit == "week":
        return count * 7, "day"
    minutes = count if unit.startswith("min") else count * 60
    return ceil(minutes * calendar.turns_in_a_day / _MINUTES_IN_A_DAY), "turn"


def _kinds(typed: str, bestiary: Bestiary) -> list[str]:
    """As in "3 orcs and an ogre", unless that is all one monster's name."""
    if bestiary.named(re.sub(r"^\s*(?:\S*\d\S*|an?|one)\s+|\s+\w+=[^\s,]*", "", typed)):
        return [typed]
    return [each for each in re.split(r"\s*(?:, (?:and )?|(?<=[^\W\d]),(?=\d)| and | \+ | & )", typed) if each.strip()]


def _for_forecast(group: Group) -> Group:
    unsaid = {name: value for name, value in group.monster.in_forecast.items() if name not in group.named_inputs}
    return replace(group, inputs=group.inputs | unsaid)
