"""Plays fights with fixed tactics, and counts how they end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tenfoot.dice.sources import Dice, Rolled
from tenfoot.engine.cache import Memo
from tenfoot.engine.fights.arrivals import check_ready
from tenfoot.engine.fights.attacks import TARGETING, first_harmable, strike, weapon_blow
from tenfoot.engine.fights.rounds import advance, assemble, begin_round, end_round, monster_turn
from tenfoot.engine.world import Fight
from tenfoot.errors import TenfootError
from tenfoot.formula.values import Value
from tenfoot.rulebook.books import Book
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.groups import Group
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.sheets import Sheet
from tenfoot.words import choose, find

MAX_ROUNDS = 100


@dataclass(frozen=True)
class Encounter:
    """A fight to forecast, as plain data, so that another process can play it too."""

    books: Sequence[tuple[str, str]]
    settings: Mapping[str, Value]
    imported: Mapping[str, Mapping[str, Any]]
    party: Sequence[Sheet]
    monsters: Sequence[str]
    targets: str = "random"
    ambush: bool = False
    caught: list[str] | None = None

    @classmethod
    def of(cls, game: Game, party: Sequence[Sheet], monsters: Sequence[str], **tactics: Any) -> "Encounter":
        books = [(book.name, book.text) for book in game.rules.books]
        return cls(books, game.rules.chosen, game.imported, party, monsters, **tactics)

    def game(self) -> Game:
        return Game(Rules([Book.of(name, text) for name, text in self.books], self.settings), self.imported)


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
    def __init__(self, encounter: Encounter, game: Game | None = None) -> None:
        self.encounter, self.game = encounter, game or encounter.game()
        if not encounter.monsters:
            raise TenfootError("Name the monsters to fight.")
        profiles = [self.game.rules.sheets.profile(sheet) for sheet in encounter.party]
        self.party = [profile for profile in profiles if profile["hp"] > 0]
        if not self.party:
            raise TenfootError("Nobody in the party is standing, so there is no fight to forecast.")
        self.groups = [_for_forecast(Group.read(each, self.game.bestiary)) for each in encounter.monsters]
        self._targeting = find("way to pick targets", encounter.targets, TARGETING)
        names = [sheet["name"] for sheet in encounter.party]
        self._caught = encounter.caught and [choose("character", name, names) for name in encounter.caught]
        self._memo = Memo()
        check_ready(self._assembled(Rolled(0)))

    def _assembled(self, dice: Dice) -> Fight:
        fight = Fight(self.game.combat, dice, memo=self._memo, ambush=self.encounter.ambush)
        assemble(fight, self.party, self.groups, caught=self._caught)
        return fight

    def play(self, dice: Dice) -> Fight:
        fight = self._assembled(dice)
        while True:
            dice.thrown = 0
            while actor := advance(fight):
                if actor.group:
                    monster_turn(fight, actor, self._targeting)
                elif "attack" not in actor.cannot and (target := first_harmable(fight, actor)):
                    strike(fight, actor, target, weapon_blow(fight, actor))
                fight.waiting.popleft()
            if not fight.result:
                end_round(fight)
            if fight.result or fight.round >= MAX_ROUNDS:
                return fight
            begin_round(fight)

    def tally(self, seed: str, fights: int) -> Tally:
        dice = Rolled(seed)
        dice.throws = None
        names = [profile["name"] for profile in self.party]
        tally = Tally(fights, deaths=dict.fromkeys(names, 0), hp_lost=dict.fromkeys(names, 0))
        for _ in range(fights):
            fight = self.play(dice)
            result = fight.result
            tally.wins += result == "win"
            tally.losses += result == "loss"
            tally.rounds += fight.round
            for character in fight.party:
                tally.deaths[character.name] += character.out == "dead"
                tally.hp_lost[character.name] += character.profile["hp"] - character.hp
        return tally


def _for_forecast(group: Group) -> Group:
    unsaid = {name: value for name, value in group.monster.in_forecast.items() if name not in group.named_inputs}
    return replace(group, inputs=group.inputs | unsaid)
