"""The campaign as one command or one view finds it."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from tenfoot.campaign.journal import Journal
from tenfoot.campaign.records import Records
from tenfoot.campaign.store import unpack
from tenfoot.dice.sources import Dice
from tenfoot.engine.events import Event
from tenfoot.formula.values import NO_DICE
from tenfoot.rulebook.books import Book
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.sheets import Sheet
from tenfoot.words import find


@dataclass(frozen=True)
class Character:
    """`id` outlasts a change of name, and is never used again."""

    id: str
    sheet: Sheet
    retired: bool = False

    @property
    def name(self) -> str:
        return str(self.sheet["name"])

    @property
    def standing(self) -> bool:
        return not self.retired and self.sheet.get("hp") != 0


class CampaignState:
    def __init__(self, db: sqlite3.Connection, dice: Dice = NO_DICE) -> None:
        self.db, self.dice = db, dice
        self.records, self.journal = Records(db), Journal(db)
        self.events: list[Event] = []
        self.withheld: list[Event] = []
        # Said to the referee now, and not logged.
        self.notices: list[str] = []
        self.is_step = True
        # Journalled with the command: what it turned out to be about, where its own fields do not say.
        self.particulars: dict[str, Any] = {}

    @cached_property
    def entry(self) -> int:
        """The number that this command's entry will have."""
        return self.journal.next_id()

    @property
    def revision(self) -> int:
        """Goes up with every change, undo and redo included."""
        return int(self.db.execute("SELECT number FROM revision").fetchone()[0])

    @property
    def rules(self) -> Rules:
        return _rules(self.records.packed("rules", "books"), self.records.packed("rules", "settings"))

    @property
    def game(self) -> Game:
        imported = self.db.execute("SELECT value FROM state WHERE kind = 'monster' ORDER BY key")
        return _game(self.rules, tuple(value for [value] in imported))

    @property
    def turn(self) -> int:
        return int(self.records.get("clock", "turn", 1))

    @property
    def characters(self) -> list[Character]:
        return [Character(key, **record) for key, record in self.records.all("character").items()]

    @property
    def party(self) -> list[Character]:
        return [each for each in self.characters if not each.retired]

    def character(self, name: str) -> Character:
        return find("character", name, {each.name: each for each in self.characters})

    def save(self, character: Character) -> None:
        self.records.put("character", character.id, {"sheet": character.sheet, "retired": character.retired})

    def use_books(self, books: Sequence[Book]) -> None:
        stored = [{"name": book.name, "text": book.text, "path": book.path and str(book.path)} for book in books]
        self.records.put("rules", "books", stored)

    def announce(self, text: str) -> None:
        self.events.append(Event.open(text))

    def confide(self, text: str) -> None:
        self.events.append(Event(text))

    def withhold(self, event: Event, instead: str = "") -> None:
        """Logs a secret. The players hear only `instead`, until it is revealed."""
        self.withheld.append(event)
        self.events.append(event.unheard(instead))


class Command(BaseModel):
    """Something to do to a campaign. `do` names it, in the journal and in the JSON API."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, coerce_numbers_to_str=True)

    def apply(self, state: CampaignState) -> dict[str, Any] | None:
        """Changes the table, and may give back facts for a program to read."""
        raise NotImplementedError

    def for_journal(self) -> dict[str, Any]:
        return {"do": vars(self)["do"]} | self.model_dump(mode="json", exclude_defaults=True)


@lru_cache(maxsize=4)
def _rules(books: bytes, settings: bytes) -> Rules:
    stored = [Book.of(book["name"], book["text"], book["path"] and Path(book["path"])) for book in unpack(books)]
    return Rules(stored, unpack(settings))


@lru_cache(maxsize=2)
def _game(rules: Rules, imported: tuple[bytes, ...]) -> Game:
    return Game(rules, {record["name"]: record["fields"] for record in map(unpack, imported)})
