"""Commands that have stopped for a die or a choice. They are kept in the file, so any interface can resume them."""

import sqlite3
from itertools import takewhile
from typing import Any

from tenfoot.campaign.packing import pack, unpack
from tenfoot.dice.answers import Answer, Question, Script
from tenfoot.errors import Advice, TenfootError
from tenfoot.frozen import frozen
from tenfoot.text.tellings import Telling, records_of

MAX_WAITING = 50

SCHEMA = ["CREATE TABLE waiting (id INTEGER PRIMARY KEY, body BLOB NOT NULL)"]


@frozen
class Waiting:
    """A paused command. `giver` is the id of the seat that gave it. What happened `so_far` is not yet journalled."""

    id: int | None
    giver: str
    command: dict[str, Any]
    script: Script
    question: Question
    so_far: list[Telling]

    @property
    def phone(self) -> str | None:
        """The character whose player has been asked."""
        return self.script.phone_for(self.question)

    @property
    def number(self) -> int:
        """Which die of one roll is wanted, from 1: the second die of a roll with advantage is 2."""
        return 1 + len(list(takewhile(lambda each: each.question == self.question, reversed(self.script.settled))))


def waiting(db: sqlite3.Connection) -> list[Waiting]:
    """The commands that are waiting, newest first."""
    return [_read(id, unpack(body)) for id, body in db.execute("SELECT id, body FROM waiting ORDER BY id DESC")]


def keep(db: sqlite3.Connection, kept: Waiting) -> None:
    if kept.id is None and db.execute("SELECT count(*) FROM waiting").fetchone()[0] >= MAX_WAITING:
        raise TenfootError(f"{MAX_WAITING} things are waiting for an answer already.", Advice.ANSWER_OR_CANCEL)
    body = [kept.giver, kept.command, vars(kept.script), kept.question, records_of(kept.so_far)]
    db.execute("INSERT OR REPLACE INTO waiting VALUES (?, ?)", (kept.id, pack(body)))


def forget(db: sqlite3.Connection, done: Waiting) -> None:
    db.execute("DELETE FROM waiting WHERE id = ?", (done.id,))


def _read(id: int, body: list[Any]) -> Waiting:
    giver, command, script, question, so_far = body
    script = {name: tuple(value) if isinstance(value, list) else value for name, value in script.items()}
    script["settled"] = tuple(Answer(Question(*asked), value, how) for asked, value, how in script["settled"])
    return Waiting(id, giver, command, Script(**script), Question(*question), list(map(Telling.of_record, so_far)))
