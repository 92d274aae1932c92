"""An evening in about ten lines."""

from datetime import datetime
from textwrap import shorten

from tenfoot.campaign.views.recap import Recap
from tenfoot.export.document import Lines, Section, paragraph, section
from tenfoot.export.results.log import day_in_words
from tenfoot.text.lines import LabelledLine
from tenfoot.words import counted, listed, one_or_more

_LISTED = 12
_NOTE_LENGTH = 300


def recap_section(recap: Recap) -> Section:
    """Each subject has one line, however long the evening."""
    began = datetime.fromisoformat(recap.began).astimezone()
    time = [counted(number, unit) for number, unit in ((recap.days, "day"), (recap.turns, "turn")) if number]
    subjects = {
        "Went": _went(recap, listed(time) if time else ""),
        "Fought": _fought(recap),
        "Died": _sentences(_some(recap.dead), _some(recap.raised, "died and came back")),
        "Joined": _sentences(_some(recap.joined)),
        "Took": _sentences(f"{recap.treasure:,.0f} {recap.unit} in all" if recap.treasure else "", _some(recap.found)),
        "Earned": _earned(recap),
        "Notes": _notes(recap.notes),
        "Secret notes": _notes(recap.secret_notes),
    }
    lines = Lines("points", [LabelledLine(name, words) for name, words in subjects.items() if words])
    return section(day_in_words(began), lines or paragraph("Nothing has happened yet."))


def _went(recap: Recap, time: str) -> str:
    if not recap.rooms:
        return f"{time} passed." if time else ""
    where = counted(len(recap.rooms), "room")
    where += f" of {recap.adventure}" if recap.adventure else ""
    where += f", in {time}" if time else ""
    return f"{where}: {_some(recap.rooms)}." if all(recap.rooms) else f"{where}."


def _fought(recap: Recap) -> str:
    monsters = _some([one_or_more(count, name) for name, count in recap.fought.items()])
    return monsters and f"{monsters}, in {counted(recap.fights, 'fight')}. {recap.slain or 'None'} slain."


def _earned(recap: Recap) -> str:
    alike = len(set(recap.xp.values())) == 1 and len(recap.xp) > 1
    xp = f"{max(recap.xp.values()):,} XP each" if alike else _some([f"{n} {xp:,} XP" for n, xp in recap.xp.items()])
    return _sentences(xp, _some([f"{name} is level {level}" for name, level in recap.levels.items()]))


def _notes(notes: list[str]) -> str:
    shown = [shorten(each, _NOTE_LENGTH, placeholder=" …") for each in notes[-_LISTED:]]
    return " · ".join(shown + ([f"{len(notes) - _LISTED} more are in the log."] if len(notes) > _LISTED else []))


def _some(items: list[str], ending: str = "") -> str:
    more = [f"{len(items) - _LISTED} more"] if len(items) > _LISTED + 1 else items[_LISTED:]
    return f"{listed(items[:_LISTED] + more)} {ending}".strip() if items else ""


def _sentences(*parts: str) -> str:
    return " ".join(f"{part[:1].upper()}{part[1:]}." for part in parts if part)
