"""What is to be forecast."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from typing import Any

from tenfoot.dice.sources import Rolled
from tenfoot.engine import serialising
from tenfoot.engine.changes import join
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.party_file_members import resume
from tenfoot.engine.world import World
from tenfoot.formula.values import Value
from tenfoot.frozen import frozen
from tenfoot.random_tables.table import RandomTable
from tenfoot.rulebook.characters.party_files import Member
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book


@frozen
class Scenario:
    """It is plain data, so that another process can play it too.

    `then` are the later stages. The party will `turn_back` at that percentage of its hit points.
    `met` is what was rolled of the first monsters, if they have been met already.
    """

    books: Sequence[tuple[str, str]]
    settings: Mapping[str, Value]
    imported: Mapping[str, Mapping[str, Any]]
    world: serialising.Records
    monsters: Sequence[str]
    targets: str = "random"
    ambush: bool = False
    caught: list[str] | None = None
    tables: Mapping[str, RandomTable] = field(default_factory=dict)
    tactics: str | None = None
    then: Sequence[str] = ()
    turn_back: int | None = None
    met: Mapping[str, Value] = field(default_factory=dict)

    @classmethod
    def of(cls, world: World, monsters: Sequence[str], **how: Any) -> "Scenario":
        game = world.game
        books = [(book.name, book.text) for book in game.rules.books]
        saved = serialising.save(replace(world, fight=None, at_hand=()))
        return cls(books, game.rules.chosen, game.imported, saved, monsters, **how)

    def game(self) -> Game:
        books = [Book.sound(name, text) for name, text in self.books]
        return Game(Rules(books, self.settings, sound=True), self.imported)


def id_by_place(place: int) -> str:
    return f"c{place:04}"


def world_of(game: Game, party: Iterable[Member]) -> World:
    """For a party that is in no campaign."""
    play = Interpreter(World(game), Rolled(0))
    joined = [(join(play, id_by_place(place), each.sheet), each.in_play) for place, each in enumerate(party)]
    for character, in_play in joined:
        if in_play:
            resume(play, character, in_play)
    return play.world
