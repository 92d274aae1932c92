"""Plays the scenes with seeded dice, and gathers what the rows did and what halted play."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, product
from typing import NamedTuple

from tenfoot.authoring.rehearsal import cast
from tenfoot.authoring.rehearsal.book_rows import BookRow, rows_of
from tenfoot.authoring.rehearsal.reach import bears_on_play, is_peaceful
from tenfoot.authoring.rehearsal.scenes import DAYS, TURNS, Scene, Scenes
from tenfoot.authoring.rehearsal.watching import Firings, Watcher
from tenfoot.dice.sources import Dice, Rolled
from tenfoot.engine import events
from tenfoot.engine.changes import join, level_up
from tenfoot.engine.characters import sheet_of
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.formula.faults import Place
from tenfoot.formula.values import Absent
from tenfoot.rulebook.characters.sheets import Sheet
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.profiles import SUPPLY_IT
from tenfoot.rulebook.source.books import Book

# Play is limited in steps, which are events and rules run, so that a book gets the same report on any machine.
_FAIR_STEPS = 5000
_MOST_STEPS = 14_000
_PASSES = 3
_VARIED_PARTIES = 6
_HIGHEST_LEVEL = 9
_END_THE_CHAIN = " Give the row an if that its own effect does not meet, such as blow.by_attack."


class Halt(NamedTuple):
    """An error that stopped play. It is `certain` if the usual party met it, in a scene that any game comes to."""

    place: Place
    during: str
    error: str
    certain: bool
    advice: str = ""


@dataclass
class Rehearsal:
    """What each row did `in_play`, as fights and time went by, and `on_command`, when it was tried by itself.

    What it did `when_pushed` was with unusual characters, and dice that favour their extremes.
    """

    in_play: dict[BookRow, Firings]
    on_command: dict[BookRow, Firings]
    when_pushed: dict[BookRow, Firings]
    halts: list[Halt] = field(default_factory=list)
    fights: int = 0
    turns: int = 0
    days: int = 0
    criticals: int = 0
    # How the first fight began, in the log's words.
    first_round: list[str] = field(default_factory=list)

    def of(self, row: BookRow) -> list[Firings]:
        return [self.in_play[row], self.on_command[row], self.when_pushed[row]]


class _Loaded(Rolled):
    """Dice that show their lowest or highest face far too often, so that rare rows come up."""

    def face(self, sides: int) -> int:
        return {1: 1, 2: sides}.get(super().face(5)) or super().face(sides)


def rehearse(game: Game, books: Sequence[Book]) -> Rehearsal:
    """Plays the game, and watches the rows of `books`."""
    stage = _Stage(game, books)
    rows = rows_of(stage.game, books)
    found = Rehearsal(_unfired(rows), _unfired(rows), _unfired(rows))
    scenes, is_in_play = stage.scenes, bears_on_play(game, books, rows)
    in_peace = is_peaceful(books, rows) and bool(rows)
    fights = scenes.fights() if is_in_play and not in_peace else []
    time = scenes.time() if is_in_play else []
    commands = scenes.commands(in_fights=not in_peace)
    if is_in_play and not in_peace:
        found.halts += filter(None, (stage.endless_chain(scene, rows) for scene in scenes.hardy_creatures()))
    steps = 0
    for take in range(_PASSES):
        for scene in [*fights, *time, *(commands if take == 0 else ())]:
            steps += stage.play(scene, found, take)
        found.fights += len(fights)
        found.turns, found.days = found.turns + TURNS * bool(time), found.days + DAYS * bool(time)
        if steps > _FAIR_STEPS:
            break
    for take in count(_PASSES):
        for place, scene in enumerate([*fights, *time, *commands]):
            steps += stage.play(scene, found, take, variety=(take + place) % _VARIED_PARTIES)
        if steps > _MOST_STEPS or all(any(each.changed_something for each in found.of(row)) for row in rows):
            break
    return found


def plays_through(game: Game) -> bool:
    """Whether the game has fights, and gets through the samples without a halt."""
    stage, found = _Stage(game, game.rules.books[-1:]), Rehearsal({}, {}, {})
    for take, scene in product(range(_PASSES), [*stage.scenes.fights(), *stage.scenes.time()]):
        stage.play(scene, found, take)
    return game.has_fights and not found.halts


def _perform(scene: Scene, play: Watcher, party: Sequence[Sheet]) -> None:
    for number, sheet in enumerate(party):
        join(play, f"c{number}", sheet)
    scene.play(play)


def _unfired(rows: Sequence[BookRow]) -> dict[BookRow, Firings]:
    return {row: Firings() for row in rows}


def _halt(place: Place, during: str, error: TenfootError, *, certain: bool) -> Halt:
    # The advice to supply a monster's missing number is for a referee in mid-fight, so a writer gets other advice.
    said, of_a_monster, _ = str(error).partition(f" {SUPPLY_IT}")
    advice = ' Monsters lack most of a sheet. Test me.side = "party" first, or put the rule under [sheet].'
    return Halt(place, during, said, certain, advice if of_a_monster else "")


def _has_had_an_attack(play: Watcher) -> bool:
    return bool(play.world.fight) and any(isinstance(each, events.Attacked) for each in play.log)


def _values_known(game: Game, sheet: Sheet) -> int:
    known, profile = 0, game.rules.sheets.profile(sheet)
    for name in game.rules.sheets.lets:
        with suppress(TenfootError):
            known += profile[name] is not None
    return known


class _Stage:
    def __init__(self, game: Game, books: Sequence[Book]) -> None:
        self.game, self._books = cast.with_sample_foes(game), books
        self.scenes = Scenes(self.game, books, cast.foes(self.game, books))
        self._usual: list[Sheet] | None = None
        self._varied: dict[int, list[Sheet]] = {}

    def play(self, scene: Scene, found: Rehearsal, take: int, *, variety: int | None = None) -> int:
        """Plays one scene, adds to what is `found`, and returns how many steps it took.

        Given a `variety`, it is played by that varied party, with loaded dice. The dice depend only on the scene and on
        which `take` of it this is, so that a change to one scene leaves the others as they were.
        """
        pushed, seed = variety is not None, f"{take} {scene.during}"
        dice: Dice = _Loaded(seed) if pushed else Rolled(seed)
        firings = found.when_pushed if pushed else found.on_command if scene.commanded else found.in_play
        play = Watcher(World(self.game), dice, firings)
        # Time starts just short of when the slowest rule falls due, or at the beginning.
        periods = [1, *sorted({row.rule.every for row in firings if row.rule and row.rule.every > DAYS})]
        play.world.turn = play.world.day = dice.one_of(periods)
        try:
            _perform(scene, play, self._usual_party() if variety is None else self._varied_party(variety))
        except TenfootError as error:
            # Loaded dice can make rules set each other off without end, which fair ones would not.
            if not pushed or isinstance(error, Absent):
                # A fight goes on after what the referee set off in it.
                during = "in a fight" if scene.commanded and _has_had_an_attack(play) else scene.during
                found.halts.append(_halt(self._to_blame(play), during, error, certain=not (scene.staged or pushed)))
        play.word_examples()
        rounds = (place for place, each in enumerate(play.log) if isinstance(each, events.RoundBegan))
        found.first_round = found.first_round or play.lines(next(rounds, len(play.log)), None)
        found.criticals += sum(isinstance(each, events.HitCritically) for each in play.log)
        return len(play.log) + play.rules_run + 50

    def endless_chain(self, scene: Scene, rows: Sequence[BookRow]) -> Halt | None:
        """Plays a scene only to see whether rules set each other off without end. Nothing else of it is reported."""
        play = Watcher(World(self.game), Rolled(0), _unfired(rows))
        try:
            _perform(scene, play, self._usual_party())
        except TenfootError as error:
            if play.met_an_endless_chain:
                return Halt(self._to_blame(play), scene.during, str(error), certain=True, advice=_END_THE_CHAIN)
        return None

    def _to_blame(self, play: Watcher) -> Place:
        return play.playing[-1].place if play.playing else self._books[-1].place

    def _usual_party(self) -> list[Sheet]:
        self._usual = self._usual or cast.usual_party(self.game.rules.sheets)
        return self._usual

    def _varied_party(self, number: int) -> list[Sheet]:
        if number not in self._varied:
            self._varied[number] = self._usual_party()
            with suppress(TenfootError):
                self._varied[number] = self._promoted(cast.varied_party(self.game.rules.sheets, self._books, number))
        return self._varied[number]

    def _promoted(self, party: list[Sheet]) -> list[Sheet]:
        """The party with its first member at a high level, as far as the rules have numbers for that."""
        play = Interpreter(World(self.game), Rolled(0))
        eldest = join(play, "c0", party[0])
        career = [party[0]]
        with suppress(TenfootError):
            for _ in range(_HIGHEST_LEVEL - 1):
                level_up(play, eldest, None)
                career.append(sheet_of(eldest))
        known = _values_known(self.game, party[0])
        return [next(each for each in reversed(career) if _values_known(self.game, each) >= known), *party[1:]]
