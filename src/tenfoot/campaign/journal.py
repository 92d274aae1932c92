"""The journal: one entry for each command, with its dice, what was told of it and what it changed."""

import sqlite3
from collections.abc import Iterator
from dataclasses import field
from datetime import UTC, datetime
from typing import Any

from tenfoot.campaign.packing import pack, unpack
from tenfoot.campaign.records import Change
from tenfoot.campaign.search import index_terms
from tenfoot.frozen import frozen
from tenfoot.text.tellings import Telling, records_of

FIRST = 1  # the entry that made the campaign, which cannot be undone

# An entry is "done"; "undone", and can be redone; or "dropped", as something else was changed after the undo.
# `moved` counts up as entries are done, undone and redone, so the highest of each status is the next to move.
SCHEMA = [
    "CREATE TABLE journal (id INTEGER PRIMARY KEY, status TEXT NOT NULL, moved INTEGER NOT NULL, "
    "public INTEGER NOT NULL, body BLOB NOT NULL)",
    "CREATE INDEX journal_by_status ON journal (status, moved)",
    "CREATE INDEX journal_for_players ON journal (id) WHERE public AND status = 'done'",
    "CREATE VIRTUAL TABLE search USING fts5 (terms, content = '', columnsize = 0, detail = none, tokenize = ascii)",
]

_FOR_PLAYERS = "public AND status = 'done'"


@frozen
class Entry:
    id: int
    command: dict[str, Any]
    events: list[Telling]
    faces: list[int]
    origin: str | None
    changes: list[Change]
    withheld: list[Telling]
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

    @property
    def moves(self) -> int:
        """A counter that goes up with every command, undo and redo."""
        latest = "SELECT coalesce(max(moved), 0) FROM journal WHERE status = ?"
        return max(int(self._db.execute(latest, (status,)).fetchone()[0]) for status in ("done", "undone"))

    def append(self, entry: Entry, moved: int | None = None) -> None:
        body = {name: value for name, value in vars(entry).items() if name not in ("id", "status")}
        body |= {name: records_of(body[name]) for name in ("events", "withheld")}
        row = entry.id, entry.status, moved or self.moves + 1, any(each.public for each in entry.events), pack(body)
        self._db.execute("INSERT INTO journal VALUES (?, ?, ?, ?, ?)", row)
        terms = index_terms(entry.events, entry.command.get("on"), secret=entry.secret)
        self._db.execute("INSERT INTO search (rowid, terms) VALUES (?, ?)", (entry.id, terms))

    def drop_undone(self) -> int:
        """Makes the undone entries impossible to redo, and returns how many there were."""
        return self._db.execute("UPDATE journal SET status = 'dropped' WHERE status = 'undone'").rowcount

    def mark(self, entry: Entry, status: str) -> None:
        self._db.execute("UPDATE journal SET status = ?, moved = ? WHERE id = ?", (status, self.moves + 1, entry.id))

    def get(self, number: int) -> Entry | None:
        return next(self._select("WHERE id = ?", number), None) if 0 < number < 2**63 else None

    def latest(self, query: str = "", *, for_players: bool = False) -> Iterator[Entry]:
        """The entries, newest first and read lazily. `query`, from `search.query`, filters them."""
        if query:
            public = f"AND {_FOR_PLAYERS}" if for_players else ""
            matching = f"JOIN search ON search.rowid = id WHERE search MATCH ? {public} ORDER BY search.rowid DESC"
            return self._select(matching, query)
        # Named outright, or SQLite walks the index by status and reads every entry that players may not see.
        public = f"INDEXED BY journal_for_players WHERE {_FOR_PLAYERS}" if for_players else ""
        return self._select(f"{public} ORDER BY id DESC")

    def to_undo(self) -> Entry | None:
        entry = next(self._select("WHERE status = 'done' ORDER BY moved DESC LIMIT 1"), None)
        return entry if entry and entry.id != FIRST else None

    def to_redo(self) -> Entry | None:
        return next(self._select("WHERE status = 'undone' ORDER BY moved DESC LIMIT 1"), None)

    def _select(self, clauses: str, *values: object) -> Iterator[Entry]:
        for number, status, packed in self._db.execute(f"SELECT id, status, body FROM journal {clauses}", values):
            body = unpack(packed)
            body |= {name: list(map(Telling.of_record, body[name])) for name in ("events", "withheld")}
            body["changes"] = [Change(*each) for each in body["changes"]]
            yield Entry(id=number, status=status, **body)
