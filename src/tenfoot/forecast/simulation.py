"""Plays a fight, or an expedition of fights and waits, by a rulebook's tactics."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from tenfoot.dice.sources import Dice, Rolled
from tenfoot.engine import serialising
from tenfoot.engine.clock import pass_days, pass_turns
from tenfoot.engine.conditions import attach, end, put_out
from tenfoot.engine.encounters import dismiss, fight_as_met
from tenfoot.engine.fights.arrivals import check_ready, enlist, muster
from tenfoot.engine.fights.attacks import TARGETING, Targeting
from tenfoot.engine.fights.rounds import advance, begin_round, begin_turn, end_round, finish, monster_turn, reward
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.play import Play
from tenfoot.engine.travel import read_inputs, travel, ways_as_inputs
from tenfoot.engine.witness import Witness
from tenfoot.engine.world import DEAD, Creature, Fight, World
from tenfoot.errors import TenfootError
from tenfoot.forecast.expeditions import Battle, Stage, Wait, read_stages
from tenfoot.forecast.runs import LOSS, TURNED_BACK, UNDECIDED, WIN, Run
from tenfoot.forecast.scenarios import Scenario, id_by_place
from tenfoot.forecast.shortcuts import Shortcut, Shortcuts
from tenfoot.forecast.tactics import Tactician
from tenfoot.rulebook.effects.rule_rows import Triggers
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.monsters.groups import Group
from tenfoot.words import choose, find

MAX_ROUNDS = 100
# Each fight can end a turn, which can bring another.
_MOST_IN_A_ROW = 20


class Simulation:
    """A scenario that is checked and ready to play any number of times. Each run starts from the same world."""

    def __init__(self, scenario: Scenario, game: Game | None = None, shortcuts: Shortcut = Shortcut.ALL) -> None:
        self.scenario, self.game, self._shortcuts = scenario, game or scenario.game(), Shortcuts(shortcuts)
        self._world = serialising.restore(self.game, scenario.world)
        self.party = [each for each in self._world.characters if each.standing]
        if not self.party:
            raise TenfootError("Nobody in the party is standing, so there is no fight to forecast.")
        # A turn's dice go by its creature's id, which in a campaign depends on when they joined.
        for place, character in enumerate(self.party):
            character.id = id_by_place(place)
        self._triggers = self.game.compiled_character_triggers
        self._heard = [self._shortcuts.triggers_heard(each) for each in self.party]
        if scenario.turn_back is not None and not 0 < scenario.turn_back < 100:
            raise TenfootError("The party can turn back at from 1 to 99 percent of its hit points.")
        self.stages = read_stages(scenario.monsters, scenario.then, self.game.bestiary)
        self.tactics = self.game.tactics(scenario.tactics)
        self._tactician = Tactician(self.game, self.tactics, self._shortcuts)
        self._targeting = find("way to pick targets", scenario.targets, TARGETING)
        self._wanderers = lru_cache(maxsize=4096)(lambda *typed: Battle.read(typed, self.game.bestiary))
        names = [each.name for each in self._world.characters]
        self._caught = scenario.caught and [choose("character", name, names) for name in scenario.caught]
        for stage in self.stages:
            if isinstance(stage, Battle):
                self._assemble(play := self._begin(Rolled(0), None), stage, Fight())
                check_ready(play)
            elif stage.ways is not None:
                read_inputs(self._world, ways_as_inputs(self.game, stage.ways))

    @property
    def groups(self) -> list[Group]:
        return [group for stage in self.stages if isinstance(stage, Battle) for group in stage.groups]

    def play(self, dice: Dice, witness: Witness | None = None, begins: Callable[[Stage], None] | None = None) -> Run:
        """`begins` is told of each stage."""
        play = self._begin(dice, witness)
        run, last = Run(play.world), len(self.stages) - 1
        for run.stage, stage in enumerate(self.stages):
            if begins:
                begins(stage)
            dice.begin_scene(run.stage)
            if isinstance(stage, Wait):
                self._wait(play, run, stage)
            else:
                self._fight(play, run, stage, self._opening(play) if run.stage == 0 else Fight())
            if run.result == WIN and run.stage < last:
                self._regroup(play, run)
                # Only a wait brings monsters that were not asked for.
                dismiss(play.world)
                # Only the first stage is known to be where the party is now.
                play.world.room_size = None
            if run.result != WIN:
                break
        return run

    def _begin(self, dice: Dice, witness: Witness | None) -> Interpreter:
        start = self._world
        world = World(self.game, [], None, dict(start.counts), start.turn, start.day, start.turns_today)
        world.tables, world.piles, world.here = self.scenario.tables, start.piles, start.here
        world.animals, world.room_size = start.animals, start.room_size
        for character, heard in zip(self.party, self._heard, strict=True):
            _afresh(character, self._triggers, heard, world)
        play = self._shortcuts.interpreter(world, dice, witness)
        play.tests_morale, play.choosing = (
            self.tactics.morale and self.game.combat.has_step("morale"),
            self.tactics.choices,
        )
        return play

    def _opening(self, play: Play) -> Fight:
        fight = Fight(self.scenario.ambush)
        if self.scenario.met:
            play.world.met = self.scenario.met
            fight = fight_as_met(play.world)
            fight.ambush = fight.ambush or self.scenario.ambush
        if self._caught is not None:
            fight.caught = [each for each in play.world.characters if each.name in self._caught]
        return fight

    def _assemble(self, play: Play, battle: Battle, fight: Fight) -> None:
        play.world.fight = fight
        for character in play.world.characters:
            if not character.out:
                enlist(fight, character)
        muster(play, battle.groups, opening=True)

    def _fight(self, play: Play, run: Run, battle: Battle, fight: Fight) -> None:
        self._assemble(play, battle, fight)
        fight_it_out(play, fight, self._tactician, self._targeting, MAX_ROUNDS)
        run.result, run.rounds = fight.result or UNDECIDED, run.rounds + fight.round
        if run.result != UNDECIDED:
            run.xp += reward(self.game, fight)

    def _regroup(self, play: Play, run: Run) -> None:
        """Between stages, the doomed die and the helpless recover. The party may then not go on."""
        party, fought = play.world.characters, play.world.fight is not None
        if fought:
            finish(play)
        for character in party:
            if character.conditions and not character.is_lost:
                _recover(play, character)
        if fought and self.game.rules.calendar.fight_ends_turn:
            play.has_met = False
            pass_turns(play, 1)
        share = self.scenario.turn_back
        if all(each.out for each in party):
            run.result = LOSS
        elif share and 100 * sum(e.hp for e in party if not e.out) <= share * sum(e.max_hp for e in self.party):
            run.result = TURNED_BACK

    def _wait(self, play: Play, run: Run, wait: Wait) -> None:
        world, run.result = play.world, WIN
        inputs = None if wait.ways is None else read_inputs(world, ways_as_inputs(self.game, wait.ways))
        for waited in range(wait.count):
            play.dice.begin_scene(run.stage, waited)
            play.has_met, play.dice.thrown = False, 0
            if inputs is not None and any(each.standing for each in world.characters):
                travel(play, 1, inputs, resting=wait.resting)
            elif wait.unit == "day":
                pass_days(play, 1, resting=wait.resting)
            else:
                resting = self._tactician.spend_turn(play) or wait.resting
                run.lacked |= {word for word in self.game.rules.party.watches if not world[word]}
                pass_turns(play, 1, resting=resting)
            for _ in takewhile(lambda _: run.result == WIN and self._must_fight(play), range(_MOST_IN_A_ROW)):
                battle, fight = self._wanderers(*world.at_hand), fight_as_met(world)
                run.wanderers += tuple(group.monster.name for group in battle.groups)
                dismiss(world)
                play.dice.begin_encounter()
                self._fight(play, run, battle, fight)
                if run.result == WIN:
                    self._regroup(play, run)
            dismiss(world)
            if run.result == WIN and all(each.is_lost for each in world.characters):
                run.result = LOSS
            if run.result != WIN:
                return

    def _must_fight(self, play: Play) -> bool:
        is_able = any(not each.out for each in play.world.characters)
        return bool(play.world.at_hand) and is_able and not self._tactician.holds("avoid", play)


def fight_it_out(play: Play, fight: Fight, tactician: Tactician, targeting: Targeting, most_rounds: int) -> None:
    """Plays rounds until the fight is decided, or has had the most that it may."""
    dice = play.dice
    tactician.used.clear()
    while True:
        dice.thrown = 0
        while actor := advance(play, fight):
            dice.turn_to(actor.id, fight.round)
            if actor.group:
                monster_turn(play, fight, actor, targeting)
            elif (actor.turn_begun and not actor.cannot) or begin_turn(play, actor):
                tactician.take_turn(play, actor)
            fight.waiting.popleft()
        if not fight.result:
            end_round(play, fight)
        if fight.result or fight.round >= most_rounds:
            return
        begin_round(play, fight)


def _recover(play: Play, character: Creature) -> None:
    if fatal := next((held.condition for held in character.conditions if held.condition.section.fatal), None):
        put_out(play, character, DEAD)
        character.fate = fatal.name
    for held in () if fatal else character.conditions:
        if "defend" in held.condition.cannot or held.condition.section.puts_out:
            end(play, held)


def _afresh(character: Creature, triggers: Triggers, listens: Triggers, world: World) -> None:
    """Adds a copy of the character to a new world, with only the conditions that outlast a fight."""
    copy = Creature(character.id, character.name, character.usual, character.hp, character.max_hp, triggers)
    copy.sheet, copy.standing_orders = character.sheet, character.standing_orders
    copy.listens = listens
    world.characters.append(copy)
    for held in character.conditions:
        if held.left is not None:
            attach(world, replace(held, bearer=copy, source=None, counts=dict(held.counts), unseen_giver=None))
