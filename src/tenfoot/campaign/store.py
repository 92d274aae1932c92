"""The campaign's one SQLite file: making it, opening it, and keeping it whole."""

import json
import re
import sqlite3
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from tenfoot.errors import TenfootError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"10ft")
WAIT_SECONDS = 30
# A full check reads every page, so it is made only where that is quick. Every value has its own checksum too.
_CHECKED_IN_FULL = 8_000_000

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE state (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (kind, key));
CREATE TABLE journal (id INTEGER PRIMARY KEY, status TEXT NOT NULL, public INTEGER NOT NULL, body BLOB NOT NULL);
CREATE INDEX journal_by_status ON journal (status, id);
CREATE INDEX journal_for_players ON journal (id) WHERE public AND status = 'done';
CREATE TABLE revision (number INTEGER NOT NULL);
INSERT INTO revision VALUES (0);
CREATE TABLE receipts (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, reply BLOB NOT NULL);
CREATE TABLE links (seat TEXT PRIMARY KEY, token TEXT NOT NULL UNIQUE);
"""

_TROUBLES = {
    "SQLITE_NOTADB": "is not a Tenfoot campaign, or is damaged",
    "SQLITE_FULL": "could not be saved, because the disk is full",
    "SQLITE_READONLY": "is read-only, or its folder is",
    "SQLITE_BUSY": "is being held by another program",
    "SQLITE_CANTOPEN": "cannot be opened, or its folder cannot be written to",
    "SQLITE_IOERR": "could not be read or saved. The disk may be full or disconnected",
    "SQLITE_TOOBIG": "cannot hold anything so large",
}
_DAMAGED = "is damaged. Go back to a copy of it"


def pack(value: object) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode())


def unpack(packed: bytes) -> Any:
    if not isinstance(packed, bytes):
        raise zlib.error("not a blob")
    return json.loads(zlib.decompress(packed))


class Store:
    """Each transaction has its own connection, so threads and other programs can share the file."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def open(cls, path: Path) -> "Store":
        try:
            size = path.stat().st_size
        except FileNotFoundError:
            raise TenfootError(f"There is no campaign at {path}. `tenfoot new` makes one.") from None
        except OSError as error:
            raise TenfootError(f"Cannot open {path}: {error.strerror}.") from None
        store = cls(path)
        with store.transaction() as db:
            if size <= _CHECKED_IN_FULL and db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise store._trouble(_DAMAGED)
        return store

    @classmethod
    def create(cls, path: Path, fill: Callable[["Store"], None]) -> "Store":
        """Builds the campaign aside and then moves it into place, so that a failure leaves nothing behind."""
        try:
            if path.exists():
                raise FileExistsError
            with tempfile.TemporaryDirectory(dir=path.parent) as folder:
                draft = cls(Path(folder, path.name))
                with draft._reported(), closing(sqlite3.connect(draft.path)) as db:
                    db.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
                fill(draft)
                path.touch(exist_ok=False)
                # SQLite would play a deleted campaign's leftover journal into this one.
                path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
                draft.path.replace(path)
        except FileExistsError:
            raise TenfootError(f"{path} already exists, and was left alone. Choose another name.") from None
        except OSError as error:
            raise TenfootError(f"Cannot make {path}: {error.strerror}.") from None
        store = cls(path)
        # A commit also syncs the folder, which makes the move survive a power cut.
        with store.transaction(write=True) as db:
            db.execute("UPDATE revision SET number = 1")
        return store

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """Commits if the block ends well, and is on disk by the time that it returns."""
        # SQLite wants a Windows share as part of the path, not as the URI's host.
        address = re.sub("^file://(?=[^/])", "file:////", self.path.resolve().as_uri()) + "?mode=rw"
        with (
            self._reported(),
            closing(sqlite3.connect(address, timeout=WAIT_SECONDS, isolation_level=None, uri=True)) as db,
        ):
            self._check_format(db)
            db.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA trusted_schema = OFF;")
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield db
            db.execute("COMMIT")

    def _check_format(self, db: sqlite3.Connection) -> None:
        if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise self._trouble("is not a Tenfoot campaign")
        [version] = db.execute("PRAGMA user_version").fetchone()
        if version != FORMAT:
            raise self._trouble("comes from a newer Tenfoot. Upgrade to open it" if version > FORMAT else _DAMAGED)

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, zlib.error, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorname", "")
            raise self._trouble(
                next((why for name, why in _TROUBLES.items() if code.startswith(name)), _DAMAGED)
            ) from error

    def _trouble(self, what: str) -> "StoreError":
        return StoreError(f"{self.path.name} {what}. Nothing was changed.")


class StoreError(TenfootError):
    """The trouble is with the file, not with what was asked."""
