"""The log as Markdown."""

import re
from collections.abc import Iterable

from tenfoot.campaign.views.for_players import PlayerEntry
from tenfoot.campaign.views.log import LogEntry
from tenfoot.export.output_files import MAKER
from tenfoot.export.renderers.markdown import escaped
from tenfoot.export.results.log import log_row

# How the title of the players' log ends.
PLAYERS_COPY = ": the log, for the players"


def log_as_markdown(campaign_name: str, entries: Iterable[LogEntry | PlayerEntry], *, for_players: bool) -> str:
    title = campaign_name + (PLAYERS_COPY if for_players else ": the log, for the referee")
    lines, day = [f"<!-- {MAKER} -->", f"# {escaped(title)}"], None
    for row in map(log_row, entries):
        if row.day != day:
            day = row.day
            lines += ["", f"## {day}", ""]
        number = f" ({row.number})" if row.number else ""
        marks = f" *({row.marks})*" if row.marks else ""
        first, *rest = [escaped(part) for line in row.lines for part in re.split("\n+", line.text)] or [""]
        lines += [f"- **{row.time}**{number}{marks} {first}", *(f"  - {part}" for part in rest)]
    return "\n".join(lines) + "\n"
