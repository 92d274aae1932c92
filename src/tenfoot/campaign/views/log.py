"""The referee's log, and filters on any log."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from tenfoot.campaign.journal import Entry
from tenfoot.campaign.renames import linked_character
from tenfoot.campaign.search import confirms, query
from tenfoot.campaign.state import CampaignState
from tenfoot.errors import TenfootError
from tenfoot.frozen import frozen

PAGE = 50


@frozen
class Line:
    """One thing that happened. A roll also has `check`, its parts laid out for drawing."""

    text: str
    check: dict[str, Any] | None


@frozen
class LogEntry:
    """A journal entry as the referee's log shows it. It is `heard` if the players were told any of it."""

    id: int
    time: str
    kind: str
    lines: list[Line]
    dice: list[int]
    origin: str | None
    secret: bool
    revealed: bool
    undone: bool
    heard: bool


@frozen
class LogFilter:
    """`search` is words in any order. `limit` is the size of a page, or None for everything. Page 1 is the latest."""

    who: str | None = None
    on: str | None = None
    search: str | None = None
    rolls: bool = False
    secret: bool = False
    limit: int | None = PAGE
    page: int = 1

    def entries(self, state: CampaignState, *, for_players: bool = False) -> list[Entry]:
        """The page that is wanted, oldest first."""
        if not (1 <= self.page <= 10**9 and 1 <= (self.limit or 1) <= 10**9) or self.limit == 0:
            raise TenfootError("Pages, and their sizes, start at 1.")
        start = (self.page - 1) * (self.limit or 0)
        return list(islice(self._matching(state, for_players), start, self.limit and start + self.limit))[::-1]

    def _matching(self, state: CampaignState, for_players: bool) -> Iterator[Entry]:
        about, words = linked_character(state, self.who).id if self.who else "", self.search or ""
        terms = query(
            words=words, about=about, obstacle=self.on or "", rolls=self.rolls, secret=self.secret, heard=for_players
        )
        for entry in state.journal.latest(terms, for_players=for_players):
            if confirms(words, " ".join(each.public if for_players else each.text for each in entry.events)):
                yield entry


def log(state: CampaignState, wanted: LogFilter = LogFilter()) -> list[LogEntry]:
    return [_log_entry(state, each) for each in wanted.entries(state)]


def _log_entry(state: CampaignState, entry: Entry) -> LogEntry:
    lines, heard = [Line(each.text, each.check) for each in entry.events], any(each.public for each in entry.events)
    revealed = entry.secret and bool(state.records.get("revealed", str(entry.id)))
    kind, undone = entry.command["do"], entry.status != "done"
    return LogEntry(entry.id, entry.time, kind, lines, entry.faces, entry.origin, entry.secret, revealed, undone, heard)
