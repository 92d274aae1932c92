"""The referee's log, and filters on any log."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from tenfoot.campaign.journal import Entry
from tenfoot.campaign.state import CampaignState
from tenfoot.errors import TenfootError
from tenfoot.words import key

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


def log(state: CampaignState, wanted: LogFilter = LogFilter()) -> list[LogEntry]:
    entries = (
        each
        for each in state.journal.latest()
        if (each.secret or not wanted.secret)
        and (wanted.on is None or key(each.command.get("on", "")) == key(wanted.on))
    )
    return wanted.page_of(shown_ for each in entries if wanted.passes((shown_ := _log_entry(state, each)).lines))


def _log_entry(state: CampaignState, entry: Entry) -> LogEntry:
    lines = [Line(event.text, event.check) for event in entry.events]
    revealed = entry.secret and bool(state.records.get("revealed", str(entry.id)))
    kind, undone = entry.command["do"], entry.status != "done"
    return LogEntry(entry.id, entry.time, kind, lines, entry.faces, entry.origin, entry.secret, revealed, undone)
