"""A campaign: commands go in, each as one transaction and one step of undo."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tenfoot.campaign.journal import Entry
from tenfoot.campaign.state import CampaignState, Character, Command
from tenfoot.campaign.store import Store, pack, unpack
from tenfoot.dice.sources import Dice, Rolled
from tenfoot.engine.events import Event
from tenfoot.errors import TenfootError
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.sheets import Sheet
from tenfoot.words import listed

RECEIPTS_KEPT = 2000


@dataclass(frozen=True)
class Reply:
    """What the referee is told. `entry` is None when nothing was logged."""

    entry: int | None
    events: list[Event]
    notices: list[str] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        told = {"entry": self.entry, "events": [event.text for event in self.events], "notices": self.notices}
        return self.facts | told


class Stale(TenfootError):
    """The command was given from a view that no longer holds."""


Guard = Callable[[CampaignState], None]


class Campaign:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.path = store.path

    @classmethod
    def open(cls, path: Path | str) -> "Campaign":
        return cls(Store.open(Path(path)))

    @classmethod
    def create(cls, path: Path | str, game: Game, party: Iterable[Sheet] = ()) -> "Campaign":
        def fill(store: Store) -> None:
            with store.transaction(write=True) as db:
                state = CampaignState(db)
                state.use_books(game.rules.books)
                state.records.put("rules", "settings", game.rules.chosen)
                for place, sheet in enumerate(party):
                    state.save(Character(f"{state.entry:09}.{place:03}", sheet))
                names = [each.name for each in state.characters]
                state.announce(f"The campaign begins{f', with {listed(names)}' if names else ''}.")
                state.journal.append(Entry(state.entry, {"do": "new"}, state.events, [], None, [], []))

        return cls(Store.create(Path(path), fill))

    @contextmanager
    def look(self) -> Iterator[CampaignState]:
        """The campaign at one moment, for reading."""
        with self._store.transaction() as db:
            db.execute("PRAGMA query_only = ON")
            yield CampaignState(db)

    @contextmanager
    def outside_journal(self) -> Iterator[CampaignState]:
        """For writing what is no part of the game, and so is neither logged nor undone."""
        with self._store.transaction(write=True) as db:
            yield CampaignState(db)

    def run(
        self, command: Command, dice: Dice | None = None, *, once: str | None = None, guard: Guard | None = None
    ) -> Reply:
        """`once` names the request, so that a repeat gets the first reply. `guard` may refuse it first."""

        try:
            command.model_dump_json()
        except ValueError:
            raise TenfootError("That holds something that is not text. Type it again.") from None

        def act(state: CampaignState) -> Reply:
            facts = command.apply(state) or {}
            state.dice.finish()
            if state.is_step:
                faces = state.dice.faces
                origin = state.dice.origin if faces else None
                changes, record = state.records.changes(), command.for_journal() | state.particulars
                state.journal.append(Entry(state.entry, record, state.events, faces, origin, changes, state.withheld))
            return Reply(state.entry if state.is_step else None, state.events, state.notices, facts)

        return self._write(act, dice or Rolled(), once, guard)

    def undo(self, steps: int = 1, *, once: str | None = None, guard: Guard | None = None) -> Reply:
        return self._write(lambda state: _travel(state, steps, backwards=True), Rolled(), once, guard)

    def redo(self, steps: int = 1, *, once: str | None = None, guard: Guard | None = None) -> Reply:
        return self._write(lambda state: _travel(state, steps, backwards=False), Rolled(), once, guard)

    def _write(self, act: Callable[[CampaignState], Reply], dice: Dice, once: str | None, guard: Guard | None) -> Reply:
        with self._store.transaction(write=True) as db:
            if receipt := once and db.execute("SELECT reply FROM receipts WHERE key = ?", (once,)).fetchone():
                return _replayed(unpack(receipt[0]))
            state = CampaignState(db, dice)
            if guard:
                guard(state)
            reply = act(state)
            if state.is_step:
                db.execute("UPDATE revision SET number = number + 1")
            if once:
                kept = vars(reply) | {"events": [vars(event) for event in reply.events]}
                number = db.execute("INSERT INTO receipts (key, reply) VALUES (?, ?)", (once, pack(kept))).lastrowid
                db.execute("DELETE FROM receipts WHERE id <= ? - ?", (number, RECEIPTS_KEPT))
            return reply


def _replayed(kept: Mapping[str, Any]) -> Reply:
    return Reply(kept["entry"], [Event(**event) for event in kept["events"]], kept["notices"], kept["facts"])


def _travel(state: CampaignState, steps: int, *, backwards: bool) -> Reply:
    verb, done = ("undo", "Undid") if backwards else ("redo", "Redid")
    if steps < 1:
        raise TenfootError(f"The number of steps to {verb} starts at 1.")
    numbers: list[int] = []
    for _ in range(steps):
        entry = state.journal.to_undo() if backwards else state.journal.to_redo()
        if entry is None:
            raise TenfootError(
                f"There is nothing to {verb}." if not numbers else f"There are only {len(numbers)} to {verb}."
            )
        before = {each.id: each.sheet.get("hp") for each in state.characters}
        state.records.apply(entry.changes, backwards=backwards)
        state.journal.mark(entry, "undone" if backwards else "done")
        numbers.append(entry.id)
        state.confide(f"{done} entry {entry.id}:")
        state.events += [Event(f"  {event.text}") for event in entry.events]
        for each in state.characters:
            if before.get(each.id, hp := each.sheet.get("hp")) != hp and hp is not None:
                state.confide(f"{each.name} now has {hp} hp.")
    return Reply(None, state.events, facts={"undone" if backwards else "redone": numbers})
