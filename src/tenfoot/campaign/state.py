"""The campaign as one command or one view finds it."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from tenfoot.campaign.book_index import StoredBooks
from tenfoot.campaign.journal import Journal
from tenfoot.campaign.packing import unpack
from tenfoot.campaign.records import Records
from tenfoot.campaign.stored_tables import OwnTables
from tenfoot.dice.sources import Dice
from tenfoot.engine import serialising
from tenfoot.engine.characters import sheet_of
from tenfoot.engine.events import Event, WentOut
from tenfoot.engine.witness import Recorder
from tenfoot.engine.world import DEAD, Creature, Fight, World
from tenfoot.formula.values import NO_DICE
from tenfoot.rulebook.characters.idle_values import idle_values
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book
from tenfoot.text.events import told
from tenfoot.text.tellings import Telling
from tenfoot.things.lexicon import Lexicon
from tenfoot.words import find

if TYPE_CHECKING:
    from tenfoot.engine.interpreter import Interpreter

RESULTS = {"win": "The party has won.", "loss": "Nobody in the party is left standing."}


class CampaignState:
    """The campaign within one transaction. Read `world` freely, but change it through `play` so that it is saved."""

    def __init__(self, db: sqlite3.Connection, dice: Dice = NO_DICE, *, by_player: bool = False) -> None:
        self.db, self.dice = db, dice
        # A player acts on what they know, and pays for a wrong guess: a refusal would tell them a secret.
        self.by_player = by_player
        self.records, self.journal = Records(db), Journal(db)
        self.events: list[Telling] = []
        # What the players will hear if this command's secret roll is revealed.
        self.withheld: list[Telling] = []
        # Said to the referee now, and not logged.
        self.notices: list[str] = []
        # Whether the command gets an entry in the journal. One that finds nothing to do clears this.
        self.is_step = True
        # Added to the command's fields in the journal, such as the obstacle that it turned out to be at.
        self.particulars: dict[str, Any] = {}
        self._saved: serialising.Records = {}
        self._decided: str | None = None

    @cached_property
    def entry(self) -> int:
        """The number that this command's entry will have."""
        return self.journal.next_id()

    @property
    def revision(self) -> int:
        """Goes up with every change that a page could show."""
        return int(self.db.execute("SELECT number FROM revision").fetchone()[0])

    @cached_property
    def rules(self) -> Rules:
        return _rules(StoredBooks.of(self.db), self.records.packed("rules", "settings"))

    @cached_property
    def game(self) -> Game:
        imported = self.db.execute("SELECT value FROM state WHERE kind = 'monster' ORDER BY key")
        return _game(self.rules, tuple(value for [value] in imported))

    @cached_property
    def tables(self) -> OwnTables:
        return OwnTables(self.records)

    @cached_property
    def world(self) -> World:
        world = serialising.restore(self.game, {kind: self.records.all(kind) for kind in serialising.KINDS}, self.dice)
        world.tables = self.tables
        return world

    def world_under(self, game: Game) -> World:
        """The characters, the party's counts and the time as other rules see them, with no fight."""
        kinds = ["character", "clock", "party", "encounter", "pile", *(["animal"] if game.has_animals else [])]
        records = {kind: self.records.all(kind) for kind in kinds}
        for saved in records["character"].values():
            saved["sheet"] = game.rules.sheets.revalidated(saved["sheet"])
        return serialising.restore(game, records, self.dice)

    @cached_property
    def witness(self) -> Recorder:
        return Recorder(self.dice, self._hear, self.entry)

    @cached_property
    def play(self) -> "Interpreter":
        from tenfoot.engine.interpreter import Interpreter

        world = self.world
        self._saved, self._decided = self._saved or serialising.save(world), world.fight.result if world.fight else None
        return Interpreter(world, self.dice, self.witness)

    @property
    def lexicon(self) -> Lexicon:
        """The rules' words for things, such as their coins."""
        return self.rules.sheets.wardrobe.lexicon

    @property
    def characters(self) -> list[Creature]:
        return self.world.characters

    @property
    def party(self) -> list[Creature]:
        return self.world.party

    def new_id(self) -> str:
        """An id for a new character. Ids are never reused, and sort in the order that characters joined."""
        return f"{self.entry:09}.{len(self.characters):06}"

    def character(self, name: str) -> Creature:
        return find("character", name, {each.name: each for each in self.characters})

    @contextmanager
    def fighting(self) -> Iterator[Fight]:
        """Wraps a fight command: yields the fight, then advances it. Players hear nothing until a monster is seen."""
        from tenfoot.engine.fights.rounds import advance

        fight, start = self.play.fight, len(self.events)
        self.witness.screened = not fight.is_open
        try:
            yield fight
            advance(self.play, fight)
        finally:
            self.witness.screened = False
            if not fight.is_open:
                self.events[start:] = [each.unheard() for each in self.events[start:]]

    def rules_changed(self) -> "Interpreter":
        """Reloads the rules and the world after the books, settings or monsters changed, and returns the new `play`."""
        for cached in ("rules", "game", "world", "play"):
            vars(self).pop(cached, None)
        # What a new book adds as the world is taken up must be saved too.
        self._saved = {kind: self.records.all(kind) for kind in serialising.KINDS}
        return self.play

    def save_world(self) -> None:
        """Plays any fight on to whoever must next decide something, and saves what has changed."""
        if "play" not in vars(self):
            return
        self.witness.tell_unreported_dice()
        if fight := self.world.fight:
            with self.fighting():
                pass
            if fight.result and fight.result != self._decided:
                # The players learn this when the referee ends the fight: silence must not hint at a hidden monster.
                self.confide(RESULTS[fight.result])
        for character in self.characters:
            self.notices += self._new_notices(character)
        for kind, now in serialising.save(self.world).items():
            was = self._saved[kind]
            for key in {**was, **now}:
                if was.get(key) != now.get(key):
                    self.records.put(kind, key, now.get(key))

    def _new_notices(self, character: Creature) -> list[str]:
        sheets, was = self.rules.sheets, self._saved["character"].get(character.id, {}).get("sheet", {})
        if was == (now := sheet_of(character)) or character.is_lost:
            return []
        old = list(sheets.notices.said(sheets.profile(was), secrets=True)) if was else []
        new = [each for each in sheets.notices.said(character.usual, secrets=True) if each not in old]
        written = {name: value for name, value in now.items() if name == "name" or was.get(name) != value}
        return [*new, *idle_values(self.rules, written)]

    def use_books(self, books: Sequence[Book]) -> None:
        self.records.put("rules", "books", [book.as_record() for book in books])

    def announce(self, text: str, *about: Creature) -> None:
        """Logs a sentence for everyone."""
        self.events.append(Telling(text, text, about=_ids(about)))

    def confide(self, text: str, *about: Creature) -> None:
        """Logs a sentence for the referee alone."""
        self.events.append(Telling(text, about=_ids(about)))

    def withhold(self, telling: Telling, instead: str = "") -> None:
        """Logs a secret. The players hear only `instead`, until it is revealed."""
        self.withheld += [telling] if telling.public else []
        self.events.append(telling.unheard(instead))

    def _hear(self, event: Event) -> None:
        if telling := told(event, self.rules.calendar):
            # A character's death is no secret, whatever roll brought it.
            is_a_death = isinstance(event, WentOut) and event.how == DEAD and not event.who.is_monster
            self.withhold(telling) if event.secret and not is_a_death else self.events.append(telling)


def _ids(creatures: Sequence[Creature]) -> tuple[str, ...]:
    return tuple(each.id for each in creatures if not each.is_monster)


@lru_cache(maxsize=8)
def _rules(books: StoredBooks, settings: bytes) -> Rules:
    return Rules(books.read(), unpack(settings), sound=True)


@lru_cache(maxsize=8)
def _game(rules: Rules, imported: tuple[bytes, ...]) -> Game:
    return Game(rules, {record["name"]: record["fields"] for record in map(unpack, imported)})
