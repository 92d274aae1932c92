"""An entry of the log, for the referee or for the players."""

from datetime import date, datetime

from tenfoot.campaign.views.for_players import PlayerEntry
from tenfoot.campaign.views.log import Line, LogEntry
from tenfoot.export.rows import Tag
from tenfoot.frozen import frozen
from tenfoot.text.merged_lines import merge_alike

NO_ENTRIES = "Nothing in the log matches."
_DICE = {"entered": "real dice", "seeded": "seeded dice"}


@frozen
class LogRow:
    """Only the referee's have a `number`. `day` and `time` are local."""

    number: int | None
    day: str
    time: str
    tags: list[Tag]
    lines: list[Line]

    @property
    def marks(self) -> str:
        return ", ".join(tag.text for tag in self.tags)


def log_row(entry: LogEntry | PlayerEntry) -> LogRow:
    when = datetime.fromisoformat(entry.time).astimezone()
    return LogRow(
        number=entry.id if isinstance(entry, LogEntry) else None,
        day=day_in_words(when),
        time=f"{when:%H:%M}",
        tags=_tags(entry),
        lines=merge_alike(entry.lines),
    )


def day_in_words(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def _tags(entry: LogEntry | PlayerEntry) -> list[Tag]:
    """What a reader should know about an entry besides its text."""
    tags = [Tag(_DICE[entry.origin])] if entry.origin in _DICE else []
    if isinstance(entry, LogEntry):
        tags += [Tag("revealed") if entry.revealed else Tag("secret", "secret")] if entry.secret else []
        tags += [Tag("open") if entry.heard else Tag("private", "secret")] if entry.kind == "note" else []
        tags += [Tag("undone")] if entry.undone else []
    return tags
