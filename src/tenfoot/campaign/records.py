"""What is true of the campaign now, as records by kind and key, and the changes made to them."""

import sqlite3
from typing import Any, NamedTuple

from tenfoot.campaign.packing import pack, unpack

_AFTER_EVERYTHING = "\U0010ffff"


class Change(NamedTuple):
    """What one record `was`, and is `now`. If it is `partial`, those hold only the fields that differ."""

    kind: str
    key: str
    was: Any
    now: Any
    partial: bool


class Records:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self._before: dict[tuple[str, str], Any] = {}

    def packed(self, kind: str, key: str) -> bytes | None:
        row = self.db.execute("SELECT value FROM state WHERE kind = ? AND key = ?", (kind, key)).fetchone()
        return row[0] if row else None

    def get(self, kind: str, key: str, default: Any = None) -> Any:
        packed = self.packed(kind, key)
        return default if packed is None else unpack(packed)

    def all(self, kind: str, prefix: str = "") -> dict[str, Any]:
        query = "SELECT key, value FROM state WHERE kind = ? AND key >= ? AND key < ? ORDER BY key"
        return {key: unpack(value) for key, value in self.db.execute(query, (kind, prefix, prefix + _AFTER_EVERYTHING))}

    def newest_keys(self, kind: str) -> list[str]:
        # A record is written afresh at each change, so the newest has the highest row.
        return [key for [key] in self.db.execute("SELECT key FROM state WHERE kind = ? ORDER BY rowid DESC", (kind,))]

    def keys_around(self, kind: str, key: str, reach: int) -> list[str]:
        sides = ("key < ? ORDER BY key DESC", "key > ? ORDER BY key")
        queries = (f"SELECT key FROM state WHERE kind = ? AND {side} LIMIT ?" for side in sides)
        return [found for query in queries for [found] in self.db.execute(query, (kind, key, reach))]

    def put(self, kind: str, key: str, value: Any) -> None:
        """Stores a record, or deletes it if `value` is None. The old value is remembered for `changes`."""
        was = self.packed(kind, key)
        now = None if value is None else pack(value)
        if now == was:
            return
        self._before.setdefault((kind, key), was and unpack(was))
        if now is None:
            self.db.execute("DELETE FROM state WHERE kind = ? AND key = ?", (kind, key))
        else:
            self.db.execute("INSERT OR REPLACE INTO state VALUES (?, ?, ?)", (kind, key, now))

    def changes(self) -> list[Change]:
        changes = (change_between(kind, key, was, self.get(kind, key)) for (kind, key), was in self._before.items())
        return [change for change in changes if change.was != change.now]

    def apply(self, changes: list[Change], *, backwards: bool) -> None:
        for change in changes:
            self.put(change.kind, change.key, changed(self.get(change.kind, change.key), change, backwards=backwards))


def change_between(kind: str, key: str, was: Any, now: Any) -> Change:
    partial = isinstance(was, dict) and isinstance(now, dict) and list(was) == list(now)
    if partial:
        differing = [name for name in was if repr(was[name]) != repr(now[name])]
        was, now = ({name: record[name] for name in differing} for record in (was, now))
    return Change(kind, key, was, now, partial)


def changed(record: Any, change: Change, *, backwards: bool) -> Any:
    """The record after a change, or with `backwards` before it."""
    value = change.was if backwards else change.now
    return record | value if change.partial else value
