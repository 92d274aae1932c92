"""An open campaign. Every interface gives its commands here, each as one transaction and one step of undo."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tenfoot.campaign import running, waiting
from tenfoot.campaign.book_index import StoredBooks
from tenfoot.campaign.bundled_fixes import untold_mends
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.journal import Entry
from tenfoot.campaign.packing import pack, unpack
from tenfoot.campaign.replies import Reply
from tenfoot.campaign.seat_links import REFEREE, Seat
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.store import Store
from tenfoot.campaign.undoing import undo_or_redo
from tenfoot.dice.answers import Script, Scripted
from tenfoot.dice.sources import Dice
from tenfoot.errors import TenfootError
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.source.books import games_brought
from tenfoot.words import listed

if TYPE_CHECKING:
    from tenfoot.rulebook.characters.party_files import Member

RECEIPTS_KEPT = 2000

Act = Callable[[CampaignState], Reply]


class Campaign:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.path = store.path

    @classmethod
    def open(cls, path: Path | str) -> "Campaign":
        return cls(Store.open(Path(path)))

    @classmethod
    def create(cls, path: Path | str, game: Game, party: Sequence["Member"] = ()) -> "Campaign":
        from tenfoot.campaign.party_members import resume_all
        from tenfoot.engine.changes import join

        def fill(store: Store) -> None:
            with store.transaction(write=True) as db:
                state = CampaignState(db, Scripted(Script()))
                state.use_books(game.rules.books)
                state.records.put("rules", "settings", game.rules.chosen)
                for member in party:
                    join(state.play, state.new_id(), member.sheet)
                resume_all(state, party)
                state.save_world()
                names = f", with {listed(each.name for each in state.party)}" if state.party else ""
                state.events.clear()
                state.announce(f"The campaign begins{names}.", *state.characters)
                for sentence in games_brought(game.rules.books):
                    state.announce(sentence)
                state.journal.append(Entry(state.entry, {"do": "new"}, state.events, [], None, [], []))
                StoredBooks.of(db).keep_indexed()

        return cls(Store.create(Path(path), fill))

    @property
    def kept_copy(self) -> Path | None:
        """The path of the backup, if opening the file has just upgraded its format."""
        return self._store.kept_copy

    def as_bytes(self) -> bytes:
        """A copy of the whole file, as it is between two commands."""
        with self._store.transaction() as db:
            return db.serialize()

    @contextmanager
    def look(self) -> Iterator[CampaignState]:
        """A read-only snapshot of the campaign, for the length of the `with` block."""
        with self._store.transaction() as db:
            db.execute("PRAGMA query_only = ON")
            yield CampaignState(db)

    @contextmanager
    def outside_journal(self) -> Iterator[CampaignState]:
        """For writing what is no part of the game, and so is neither logged nor undone."""
        with self._store.transaction(write=True) as db:
            yield CampaignState(db)

    def run(
        self, command: Command, dice: Dice | None = None, waits_for: running.WaitsFor = running.only_choices
    ) -> Reply:
        """Gives a command as the referee."""
        return self.write(
            lambda state: running.give(state.db, command, dice or Scripted(Script()), REFEREE.id, waits_for)
        )

    def answer(self, answer: int | None) -> Reply:
        """Answers the newest command that is waiting: with a face, or yes or no. With None, Tenfoot rolls the die."""

        def act(state: CampaignState) -> Reply:
            paused = _newest(state.db)
            return running.resume(state.db, paused, paused.script.answering(paused.question, answer))

        return self.write(act)

    def cancel(self) -> Reply:
        """Drops the newest command that is waiting."""
        return self.write(lambda state: running.cancel(state.db, _newest(state.db)))

    def undo(self, steps: int = 1) -> Reply:
        return self.write(lambda state: undo_or_redo(state, steps, backwards=True))

    def redo(self, steps: int = 1) -> Reply:
        return self.write(lambda state: undo_or_redo(state, steps, backwards=False))

    def write(self, act: Act, *, seat: Seat = REFEREE, once: str | None = None) -> Reply:
        """Runs `act` in one transaction. `once` is an idempotency key: a repeat with it gets the first reply again."""
        with self._store.transaction(write=True) as db:
            if receipt := once and db.execute("SELECT reply FROM receipts WHERE key = ?", (once,)).fetchone():
                return Reply.of_record(unpack(receipt[0]))
            changes = db.total_changes
            reply = act(CampaignState(db))
            if db.total_changes > changes:
                db.execute("UPDATE revision SET number = number + 1")
                StoredBooks.of(db).keep_indexed()
            if seat.is_referee and not reply.waiting:
                reply.notices.extend(untold_mends(CampaignState(db)))
            if once:
                kept = (once, pack(reply.as_record()))
                number = db.execute("INSERT INTO receipts (key, reply) VALUES (?, ?)", kept).lastrowid
                db.execute("DELETE FROM receipts WHERE id <= ? - ?", (number, RECEIPTS_KEPT))
            return reply


def _newest(db: sqlite3.Connection) -> waiting.Waiting:
    if not (paused := waiting.waiting(db)):
        raise TenfootError("Nothing is waiting for an answer.")
    return paused[0]
