"""The campaign's one SQLite file: making it, opening it, and keeping it whole."""

import os
import re
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from tenfoot.campaign import book_index, bundled_fixes, journal, remote_invitations, waiting
from tenfoot.errors import Advice, TenfootError
from tenfoot.files import drafted

FORMAT = 3
APPLICATION_ID = int.from_bytes(b"10ft")
WAIT_SECONDS = 30
WAIT_FOR_THE_DISK = "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;"
# A full check reads every page, so it is made only where that is quick. Every value has its own checksum too.
_CHECKED_IN_FULL = 8_000_000

_NEW_IN_FORMAT_3 = [*remote_invitations.SCHEMA, *book_index.SCHEMA]
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE state (kind TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (kind, key));
{"; ".join([*journal.SCHEMA, *waiting.SCHEMA, *bundled_fixes.SCHEMA, *_NEW_IN_FORMAT_3])};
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


class Store:
    """A campaign's SQLite file. Each transaction has its own connection, so threads and programs can share it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.kept_copy: Path | None = None

    @classmethod
    def open(cls, path: Path) -> "Store":
        try:
            size = path.stat().st_size
        except FileNotFoundError:
            raise TenfootError(f"There is no campaign at {path}.", Advice.NEW_CAMPAIGN) from None
        except OSError as error:
            raise TenfootError(f"Cannot open {path}: {error.strerror}.") from None
        store = cls(path)
        with store.transaction() as db:
            if size <= _CHECKED_IN_FULL:
                store._check_whole(db)
        return store

    @classmethod
    def create(cls, path: Path, fill: Callable[["Store"], None]) -> "Store":
        """Builds the campaign aside and then moves it into place, so that a failure leaves nothing behind."""
        try:
            if path.exists():
                raise FileExistsError
            with drafted(path) as file:
                draft = cls(file)
                with draft._reported(), closing(sqlite3.connect(draft.path)) as db:
                    db.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
                fill(draft)
                # SQLite would play a deleted campaign's leftover journal into this one.
                if not path.exists():
                    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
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
        with self._reported(), self._connected() as db:
            if self._format(db) < FORMAT:
                self._migrate(db)
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield db
            db.execute("COMMIT")

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        # SQLite wants a Windows share as part of the path, not as the URI's host.
        address = re.sub("^file://(?=[^/])", "file:////", self.path.resolve().as_uri()) + "?mode=rw"
        with closing(sqlite3.connect(address, timeout=WAIT_SECONDS, isolation_level=None, uri=True)) as db:
            db.executescript(f"{WAIT_FOR_THE_DISK} PRAGMA trusted_schema = OFF;")
            yield db

    def _format(self, db: sqlite3.Connection) -> int:
        if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise self._trouble("is not a Tenfoot campaign")
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if not 1 <= version <= FORMAT:
            raise self._trouble("comes from a newer Tenfoot. Upgrade to open it" if version > FORMAT else _DAMAGED)
        return version

    def _check_whole(self, db: sqlite3.Connection) -> None:
        if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise self._trouble(_DAMAGED)

    def _migrate(self, db: sqlite3.Connection) -> None:
        """Backs up the file and upgrades its format in one transaction, unless another program just has."""
        from tenfoot.campaign.migration import from_format_1

        db.execute("BEGIN IMMEDIATE")
        if (version := self._format(db)) == FORMAT:
            db.execute("COMMIT")
            return
        self._check_whole(db)
        copy = self._keep_copy(version)
        try:
            # Format 3 only adds to what a campaign may hold, so the records of format 2 stand as they are.
            if version == 1:
                from_format_1(db)
            for statement in _NEW_IN_FORMAT_3:
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {FORMAT}")
            db.execute("COMMIT")
        except BaseException as error:
            # Ctrl-C can land just after the commit, and then the copy is all that is left of the old format.
            if db.in_transaction or isinstance(error, sqlite3.Error):
                copy.unlink()
            raise
        self.kept_copy = copy

    def _keep_copy(self, version: int) -> Path:
        """Backs up the file and returns the path, which avoids .tenfoot so as not to look like a second campaign."""
        names = (f"{self.path.name}.format-{version}{f'-{number}' if number > 1 else ''}" for number in count(1))
        copy = next(path for path in map(self.path.with_name, names) if not path.exists())
        try:
            with drafted(copy) as draft:
                # It holds the referee's secrets, so it is private until it has the original's permissions.
                draft.chmod(0o600)
                # Through SQLite, because closing the file in any other way would drop this process's lock on it.
                with self._connected() as source, closing(sqlite3.connect(draft)) as target:
                    # A draft that fails is deleted, so it needs no journal, which would be left behind.
                    target.execute("PRAGMA journal_mode = OFF")
                    source.backup(target)
                shutil.copymode(self.path, draft)
        except OSError as error:
            why = f"must be upgraded to open, but no copy of it can be kept in its folder: {error.strerror}"
            raise self._trouble(why) from None
        return copy

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, zlib.error, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorname", "")
            if code == "SQLITE_CANTOPEN" and not os.path.lexists(self.path):
                raise self._trouble("has been moved, renamed or deleted. Put it back, or open it anew") from error
            raise self._trouble(
                next((why for name, why in _TROUBLES.items() if code.startswith(name)), _DAMAGED)
            ) from error

    def _trouble(self, what: str) -> "StoreError":
        return StoreError(f"{self.path.name} {what}. Nothing was changed.")


class StoreError(TenfootError):
    """The trouble is with the file, not with what was asked."""
