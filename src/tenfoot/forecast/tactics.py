"""Plays a rulebook's tactics: each character does the first row that they can."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tenfoot.engine import uses
from tenfoot.engine.checks_in_play import tries
from tenfoot.engine.fights.actions.action import Flee
from tenfoot.engine.fights.actions.aimed_checks import AimedCheck
from tenfoot.engine.fights.actions.using import Cast, UseItem, Using
from tenfoot.engine.fights.attacks import attacks_a_round, first_harmable, may_attack, strike
from tenfoot.engine.fights.turns import cue_spell, flee
from tenfoot.engine.play import Play
from tenfoot.engine.targets import in_sight
from tenfoot.engine.world import Creature
from tenfoot.forecast.shortcuts import Shortcuts
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import Absent
from tenfoot.rulebook.fights.steps import Step
from tenfoot.rulebook.fights.tactics import ANY, Tactic, Tactics
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.profiles import PROFILES_KEPT, Profile
from tenfoot.rulebook.things.items_and_spells import Use


@dataclass(slots=True)
class Option:
    """A row as one character could play it, by `means` of a spell, an item, a step or so many attacks.

    `test` is what their sheet leaves open of the row's test.
    """

    do: Callable[["Tactician", Play, Creature, "Option"], bool]
    row: Tactic
    means: Any
    test: Formula | None


class Tactician:
    """Takes the turns of characters, by a set of tactics."""

    def __init__(self, game: Game, tactics: Tactics, shortcuts: Shortcuts) -> None:
        self._shortcuts = shortcuts
        self._game, self._tactics, self._weapon = game, tactics, game.combat.damage.weapon
        self._steps = {row: Step(game.rules.check(row.name)) for row in tactics.rows if row.verb == "check"}
        self._in_a_fight = lru_cache(PROFILES_KEPT)(self._options_in_a_fight)
        # The rows that each character has had their once of, in this fight.
        self.used: set[tuple[Creature, Tactic]] = set()

    def take_turn(self, play: Play, character: Creature, waiting: bool = False) -> None:
        """Does the first row that the character can: of those for a fight or, if `waiting`, for a wait."""
        profile = character.profile
        for option in profile.memoised(self._options_in_a_wait) if waiting else self._in_a_fight(profile):
            row = option.row
            if not (row.once and (character, row) in self.used) and option.do(self, play, character, option):
                if row.once:
                    self.used.add((character, row))
                return

    def spend_turn(self, play: Play) -> bool:
        """What the party does as a turn of waiting begins, and whether it rests."""
        for character in play.world.party:
            if not (character.out or "act" in character.cannot):
                self.take_turn(play, character, waiting=True)
        return self.holds("rest", play)

    def holds(self, verb: str, play: Play) -> bool:
        """Whether a row with this verb, "rest" or "avoid", now applies to the whole party."""
        try:
            rows = (row for row in self._tactics.waiting if row.verb == verb)
            return any(not row.test or row.test.run(play.scope(self._tactics.name, None)) for row in rows)
        except Absent:
            return False

    def _options_in_a_fight(self, profile: Profile) -> list[Option]:
        return self._options(profile, self._tactics.rows)

    def _options_in_a_wait(self, profile: Profile) -> list[Option]:
        return self._options(profile, [row for row in self._tactics.waiting if row.verb in _VERBS])

    def _options(self, profile: Profile, rows: Sequence[Tactic]) -> list[Option]:
        """The ways to play these rows, leaving out any whose test this sheet can never pass."""
        options = []
        for row in rows:
            if rest := self._shortcuts.rest_of(row.test, profile) if row.test else True:
                test = None if rest is True else rest
                options += [Option(_VERBS[row.verb], row, each, test) for each in self._means(row, profile)]
        return options

    def _means(self, row: Tactic, profile: Profile) -> list[Any]:
        game = self._game
        if row.verb == "cast":
            ready = [game.spell(name) for name in game.casting.ready(profile)] if game.rules.spells else []
            return [each for each in ready if each.name == row.name or (row.name == ANY and _suits(row, each))]
        if row.verb == "attack":
            return [range(attacks_a_round(game, profile))]
        return [game.item(row.name) if row.verb == "use" else self._steps.get(row)]

    def _chosen(self, play: Play, me: Creature, option: Option, among: Sequence[Creature]) -> Sequence[Creature]:
        """Those who meet the row's test, with the lowest first."""
        test, lowest = option.test, option.row.lowest
        if not (test or lowest):
            return among
        scope, chosen = play.scope(self._tactics.name, me), []
        for place, each in enumerate(among):
            scope["it"] = scope.it = each  # type: ignore[attr-defined]
            if not test or test.run(scope):
                chosen.append((lowest.run(scope) if lowest else 0, place))
        return [among[place] for _, place in sorted(chosen)]

    def _attack(self, play: Play, me: Creature, option: Option) -> bool:
        fight, struck = play.world.fight, False
        if not (fight and may_attack(self._game, fight, me)):
            return False
        for _ in option.means:
            among = self._chosen(play, me, option, fight.monsters_standing)
            if not me.out and (target := first_harmable(play, me, among)):
                strike(play, me, target, self._weapon)
                struck = True
        return struck

    def _targets(self, action: Using | AimedCheck, option: Option) -> Sequence[Creature]:
        play, me, on = action.play, action.actor, option.row.on
        chosen = self._chosen(play, me, option, _SIDES[on](play, me) if on else action.candidates())
        return chosen and action.pick(chosen)

    def _cast(self, play: Play, me: Creature, option: Option) -> bool:
        action = Cast(play, me, False, option.means)
        if not (targets := self._targets(action, option)) or self._shortcuts.is_barred(action):
            return False
        uses.cast(play, me, option.means, targets)
        if me.fighting:
            cue_spell(play)
        return True

    def _use(self, play: Play, me: Creature, option: Option) -> bool:
        action = UseItem(play, me, False, option.means)
        if not (targets := self._targets(action, option)) or action.why_barred():
            return False
        uses.use(play, me, option.means, targets)
        return True

    def _check(self, play: Play, me: Creature, option: Option) -> bool:
        step, on = option.means, option.row.on
        if aim := self._game.aim_of(step.check):
            chosen = self._targets(AimedCheck(play, me, False, step.check, aim), option)
        else:
            chosen = self._chosen(play, me, option, _SIDES[on](play, me) if on else [me])
        return bool(chosen) and tries(play, step, me, None if chosen[0] is me else chosen[0])

    def _flee(self, play: Play, me: Creature, option: Option) -> bool:
        if flees := not Flee(play, me, False).why_barred() and self._pass(play, me, option):
            flee(play, me)
        return flees

    def _pass(self, play: Play, me: Creature, option: Option) -> bool:
        return bool(self._chosen(play, me, option, [me]))


def _suits(row: Tactic, spell: Use) -> bool:
    """Whether "cast any" can mean this spell: it must do something, to the side that the row is on."""
    return bool(spell.rule.deeds) and spell.aim.is_hostile == (row.on in ("monsters", ""))


def _friends(play: Play, me: Creature) -> list[Creature]:
    return [each for each in (play.fight.party if me.fighting else play.world.party) if not each.out]


_SIDES: dict[str, Callable[[Play, Creature], Sequence[Creature]]] = {
    "me": lambda play, me: [me],
    "friends": _friends,
    "party": lambda play, me: play.fight.party_standing if me.fighting else _friends(play, me),
    "monsters": lambda play, me: in_sight(play.fight.monsters_standing) if me.fighting else [],
}
_VERBS = {verb: getattr(Tactician, f"_{verb}") for verb in ("attack", "cast", "use", "check", "flee", "pass")}
