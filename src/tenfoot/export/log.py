"""The log as Markdown."""

import re
from collections.abc import Iterable
from datetime import datetime

from tenfoot.campaign.views.for_players import PlayerEntry
from tenfoot.campaign.views.log import LogEntry
from tenfoot.export.output_files import MAKER
from tenfoot.export.renderers.markdown import escaped

# How the title of the players' log ends.
PLAYERS_COPY = ": the log, for the players"
_DICE = {"entered": "real dice", "seeded": "seeded dice"}


def tags(entry: LogEntry | PlayerEntry) -> list[str]:
    """What a reader should know about an entry besides its text."""
    marks = [_DICE[entry.origin]] if entry.origin in _DICE else []
    if isinstance(entry, LogEntry):
        marks += ["revealed" if entry.revealed else "secret"] if entry.secret else []
        marks += ["open" if entry.heard else "private"] if entry.kind == "note" else []
        marks += ["undone"] if entry.undone else []
    return marks


def local_time(entry: LogEntry | PlayerEntry) -> datetime:
    return datetime.fromisoformat(entry.time).astimezone()


def log_as_markdown(campaign_name: str, entries: Iterable[LogEntry | PlayerEntry], *, for_players: bool) -> str:
    title = campaign_name + (PLAYERS_COPY if for_players else ": the log, for the referee")
    lines, day = [f"<!-- {MAKER} -->", f"# {escaped(title)}"], None
    for entry in entries:
        time = local_time(entry)
        if time.date() != day:
            day = time.date()
            lines += ["", f"## {day}", ""]
        number = f" ({entry.id})" if isinstance(entry, LogEntry) else ""
        marks = f" *({', '.join(tags(entry))})*" if tags(entry) else ""
        first, *rest = [escaped(part) for line in entry.lines for part in re.split("\n+", line.text)] or [""]
        lines += [f"- **{time:%H:%M}**{number}{marks} {first}", *(f"  - {part}" for part in rest)]
    return "\n".join(lines) + "\n"
