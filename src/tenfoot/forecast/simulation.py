"""Plays fights with fixed tactics, and counts how they end."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tenfoot.dice.sources import Dice, Rolled
from tenfoot.engine import saving
from tenfoot.engine.cache import Cache
from tenfoot.engine.changes import join
from tenfoot.engine.conditions import attach
from tenfoot.engine.fights.arrivals import check_ready, enlist, muster
from tenfoot.engine.fights.attacks import TARGETING, first_harmable, strike
from tenfoot.engine.fights.rounds import advance, begin_round, begin_turn, end_round, monster_turn
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.world import DEAD, Creature, Fight, Held, World
from tenfoot.errors import TenfootError
from tenfoot.formula.values import Value
from tenfoot.rulebook.books import Book
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.groups import Group
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.sheets import Sheet
from tenfoot.tables.random_table import RandomTable
from tenfoot.words import choose, find

MAX_ROUNDS = 100


@dataclass(frozen=True)
class Encounter:
    """A fight to forecast, as plain data, so that another process can play it too."""

    books: Sequence[tuple[str, str]]
    settings: Mapping[str, Value]
    imported: Mapping[str, Mapping[str, Any]]
    world: saving.Records
    monsters: Sequence[str]
    targets: str = "random"
    ambush: bool = False
    caught: list[str] | None = None
    tables: Mapping[str, RandomTable] = field(default_factory=dict)

    @classmethod
    def of(cls, world: World, monsters: Sequence[str], **tactics: Any) -> "Encounter":
        game = world.game
        books = [(book.name, book.text) for book in game.rules.books]
        saved = saving.save(replace(world, fight=None))
        return cls(books, game.rules.chosen, game.imported, saved, monsters, **tactics)

    def game(self) -> Game:
        return Game(Rules([Book.of(name, text) for name, text in self.books], self.settings), self.imported)


def world_of(game: Game, party: Iterable[Sheet]) -> World:
    """For a party that is in no campaign."""
    play = Interpreter(World(game), Rolled(0))
    for number, sheet in enumerate(party):
        join(play, f"c{number:04}", sheet)
    return play.world


@dataclass
class Tally:
    fights: int = 0
    wins: int = 0
    losses: int = 0
    rounds: int = 0
    deaths: dict[str, int] = field(default_factory=dict)
    hp_lost: dict[str, int] = field(default_factory=dict)

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.wins += other.wins
        self.losses += other.losses
        self.rounds += other.rounds
        for mine, theirs in ((self.deaths, other.deaths), (self.hp_lost, other.hp_lost)):
            mine.update({name: mine.get(name, 0) + count for name, count in theirs.items()})


class Simulation:
    def __init__(self, encounter: Encounter, game: Game | None = None, cache: Cache | None = None) -> None:
        self.encounter, self.game, self._cache = encounter, game or encounter.game(), cache or Cache()
        self._world = saving.restore(self.game, encounter.world)
        self.party = [each for each in self._world.characters if each.standing]
        if not self.party:
            raise TenfootError("Nobody in the party is standing, so there is no fight to forecast.")
        self.groups = [_for_forecast(Group.read(each, self.game.bestiary)) for each in Group.wanted(encounter.monsters)]
        if not self.groups:
            raise TenfootError("Name the monsters to fight.")
        self._targeting = find("way to pick targets", encounter.targets, TARGETING)
        names = [each.name for each in self._world.characters]
        self._caught = encounter.caught and [choose("character", name, names) for name in encounter.caught]
        check_ready(self._assembled(Rolled(0)))

    def _assembled(self, dice: Dice) -> Interpreter:
        start, fight = self._world, Fight(self.encounter.ambush)
        world = World(self.game, [], fight, dict(start.counts), start.turn, start.day, tables=self.encounter.tables)
        for character in self.party:
            enlist(fight, _afresh(character, world))
        if self._caught is not None:
            fight.caught = [each for each in fight.party if each.name in self._caught]
        muster(play := Interpreter(world, dice, cache=self._cache), self.groups, opening=True)
        return play

    def play(self, dice: Dice) -> World:
        play, weapon = self._assembled(dice), self.game.combat.damage.weapon
        fight = play.fight
        while True:
            dice.thrown = 0
            while actor := advance(play, fight):
                if actor.group:
                    monster_turn(play, fight, actor, self._targeting)
                elif (actor.turn_begun and not actor.cannot) or _may_attack(play, actor):
                    target = first_harmable(play, fight, actor)
                    if target:
                        strike(play, actor, target, weapon)
                fight.waiting.popleft()
            if not fight.result:
                end_round(play, fight)
            if fight.result or fight.round >= MAX_ROUNDS:
                return play.world
            begin_round(play, fight)

    def tally(self, seed: str, fights: int) -> Tally:
        dice = Rolled(seed)
        dice.throws = None
        names = [each.name for each in self.party]
        tally = Tally(fights, deaths=dict.fromkeys(names, 0), hp_lost=dict.fromkeys(names, 0))
        for _ in range(fights):
            fight = self.play(dice).fight
            assert fight
            result = fight.result
            tally.wins += result == "win"
            tally.losses += result == "loss"
            tally.rounds += fight.round
            for before, after in zip(self.party, fight.party, strict=True):
                tally.deaths[before.name] += after.out == DEAD or (bool(after.conditions) and _is_doomed(after, result))
                tally.hp_lost[before.name] += before.hp - after.hp
        return tally


def _is_doomed(character: Creature, result: str | None) -> bool:
    fatal = any(held.condition.section.fatal for held in character.conditions)
    return fatal or (result == "loss" and character.helpless and not character.out)


def _may_attack(play: Interpreter, character: Creature) -> bool:
    return begin_turn(play, character) and "attack" not in character.cannot


def _afresh(character: Creature, world: World) -> Creature:
    """A copy in a new world, with the conditions that outlast a fight."""
    copy = Creature(character.id, character.name, character.usual, character.hp, character.max_hp, character.triggers)
    copy.sheet, copy.standing_orders = character.sheet, character.standing_orders
    world.characters.append(copy)
    for held in character.conditions:
        if held.left is not None:
            attach(world, Held(held.condition, copy, None, dict(held.counts), held.left))
    return copy


def _for_forecast(group: Group) -> Group:
    unsaid = {name: value for name, value in group.monster.in_forecast.items() if name not in group.named_inputs}
    return replace(group, inputs=group.inputs | unsaid)
