"""The journal: one entry for each command, with its dice, its events and what it changed."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from tenfoot.campaign.records import Change
from tenfoot.campaign.store import pack, unpack
from tenfoot.engine.events import Event

FIRST = 1  # the entry that made the campaign, which cannot be undone

# An entry is "done"; "undone", and can be redone; or "dropped", as something else was done after the undo.
_WHERE = {
    "all": "",
    # Named outright, or SQLite walks the index by status and reads every entry that players may not see.
    "public": "INDEXED BY journal_for_players WHERE public AND status = 'done'",
    "done": "WHERE status = 'done'",
}


@dataclass(frozen=True)
class Entry:
    id: int
    command: dict[str, Any]
    events: list[Event]
    faces: list[int]
    origin: str | None
    changes: list[Change]
    withheld: list[Event]
    time: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    status: str = "done"

    @property
    def secret(self) -> bool:
        """Whether it holds a secret roll. `withheld` is what the players hear if that is revealed."""
        return bool(self.withheld)


class Journal:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def next_id(self) -> int:
        return int(self._db.execute("SELECT coalesce(max(id), 0) + 1 FROM journal").fetchone()[0])

    def append(self, entry: Entry) -> None:
        body = {name: value for name, value in vars(entry).items() if name not in ("id", "status")}
        body |= {name: [vars(event) for event in body[name]] for name in ("events", "withheld")}
        public = any(event.public for event in entry.events)
        self._db.execute("UPDATE journal SET status = 'dropped' WHERE status = 'undone'")
        self._db.execute("INSERT INTO journal VALUES (?, ?, ?, ?)", (entry.id, entry.status, public, pack(body)))

    def mark(self, entry: Entry, status: str) -> None:
        self._db.execute("UPDATE journal SET status = ? WHERE id = ?", (status, entry.id))

    def get(self, number: int) -> Entry | None:
        return next(self._select("WHERE id = ?", number), None) if 0 < number < 2**63 else None

    def latest(self, which: str = "all") -> Iterator[Entry]:
        """Newest first, read only as far as they are wanted."""
        return self._select(f"{_WHERE[which]} ORDER BY id DESC")

    def to_undo(self) -> Entry | None:
        return next(self._select("WHERE status = 'done' AND id > ? ORDER BY id DESC LIMIT 1", FIRST), None)

    def to_redo(self) -> Entry | None:
        return next(self._select("WHERE status = 'undone' ORDER BY id LIMIT 1"), None)

    def _select(self, clauses: str, *values: object) -> Iterator[Entry]:
        for number, status, packed in self._db.execute(f"SELECT id, status, body FROM journal {clauses}", values):
            body = unpack(packed)
            body |= {name: [Event(**event) for event in body[name]] for name in ("events", "withheld")}
            yield Entry(id=number, status=status, **body)
