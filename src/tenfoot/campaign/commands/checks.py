"""The command that makes a check, in a fight, at an obstacle or by itself."""

from dataclasses import replace
from typing import Any, Literal

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.wounds import check_alive
from tenfoot.campaign.obstacles import Obstacle, character_behind, feature_at, memory_at
from tenfoot.campaign.state import CampaignState
from tenfoot.engine.checks_in_play import follow_up_of
from tenfoot.engine.encounters import roll_again
from tenfoot.engine.inability import why_unable
from tenfoot.engine.names import all_called, called
from tenfoot.engine.rolling_checks import MadeCheck, barring_row, roll_check
from tenfoot.engine.world import Creature, World
from tenfoot.errors import TenfootError
from tenfoot.formula.values import shown
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.profiles import Someone
from tenfoot.rulebook.things.items_and_spells import Aim
from tenfoot.text.check_results import Result, explain
from tenfoot.text.events import UNSEEN, shows_a_secret
from tenfoot.text.tellings import Telling, check_telling
from tenfoot.words import key, listed, spoken, unknown


def someone(world: World, name: str) -> Someone:
    """A character, a creature in the fight, or a monster from the bestiary."""
    known = [each for each in world.characters if key(each.name) == key(name)]
    known = known or [each for each in world.creatures if each.id == name]
    if found := known or (world.fight and called(name, world.fight.monsters, standing=True)):
        return found[0]
    bestiary = world.game.bestiary
    if "=" not in name and not bestiary.named(name):
        raise unknown("character or monster", name, [*(each.name for each in world.characters), *bestiary.places])
    return world.game.opponent(name)


class CheckRequest(Command):
    """The fields that describe a check: which one, who makes it, against what, and with which inputs."""

    check: str
    who: list[str] = []
    party: bool = False
    on: str | None = None
    vs: str | None = None
    given: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    advantage: bool = False
    disadvantage: bool = False
    secret: bool | None = None

    def rule(self, state: CampaignState) -> Check:
        return state.rules.with_settings(self.settings).check(self.check)

    def names(self, state: CampaignState) -> list[str]:
        names = [each.name for each in state.party if each.standing] if self.party else self.who
        if self.party and not names:
            raise TenfootError("Nobody in the party is standing.")
        return names

    def spend_time(self, state: CampaignState) -> None:
        """Passes the time that it takes, if it is made at a place in the adventure."""
        if feature := feature_at(state, self.on):
            from tenfoot.campaign.commands.exploring_checks import spend_time

            spend_time(feature, self.rule(state).name)

    def situation(self, state: CampaignState, check: Check, name: str) -> Situation:
        """An aimed check that names no opponent is against those in sight, or at hand."""
        situation = self.as_stated(state, check, name)
        if not check.aimed:
            return situation
        from tenfoot.engine.default_opponent import with_opponent

        return with_opponent(state.world, check, situation)

    def as_stated(self, state: CampaignState, check: Check, name: str) -> Situation:
        me, foe = (someone(state.world, each) if each else None for each in (name, self.vs))
        memory = memory_at(state, self.on, check, me)
        return Situation(check.read(self.given), me, foe, self.advantage, self.disadvantage, memory, state.world)


class MakeCheck(CheckRequest):
    """Makes a check for nobody, for the characters named, or for the whole party.

    In a fight, one that is aimed affects only its `targets`, if any are named.
    """

    do: Literal["check"] = "check"
    targets: list[str] = []

    def apply(self, state: CampaignState) -> dict[str, Any]:
        facts = self.make(state)
        if state.is_step:
            self.spend_time(state)
        return facts

    def make(self, state: CampaignState) -> dict[str, Any]:
        """Makes it, with no time passed."""
        check, names = self.rule(state), self.names(state) or [""]
        state.is_step = False
        if feature := feature_at(state, self.on):
            from tenfoot.campaign.commands.exploring_checks import attempt

            def roll(name: str) -> dict[str, Any]:
                return self._make(state, check, name, Obstacle.named(state, feature.obstacle.name))

            results = attempt(feature, check.name, names, roll)
        else:
            obstacle = None if self.on is None else Obstacle.named(state, self.on)
            if close := obstacle and obstacle.look_alikes(state):
                state.notices.append(
                    f'"{self.on}" is a new obstacle. If you meant {listed(close, "or")}, undo and try again.'
                )
            results = [self._make(state, check, name, obstacle) for name in names]
        return results[0] if len(results) == 1 and not self.party else {"results": results}

    def takes_a_turn(self, state: CampaignState) -> bool:
        return bool(state.world.fight and self.rule(state).aimed)

    def _make(self, state: CampaignState, check: Check, name: str, obstacle: Obstacle | None) -> dict[str, Any]:
        situation = self.situation(state, check, name)
        character = character_behind(situation.me)
        if character:
            self._check_able(state, character)
        if aim := character and character.fighting and state.game.aim_of(check):
            if not (aimed := self._on_their_turn(state, check, aim, character, situation)):
                return {"who": character.name, "secret": False}
            situation = aimed
        at_hand = not self.vs and situation.foe is not None and not isinstance(situation.foe, Creature)
        # If a secret try may have broken the obstacle, even a refusal would reveal that. So this try is secret too.
        screened = False
        if obstacle and obstacle.secrets and check.footprint.reads("marks") and self.secret is not False:
            known = replace(situation, memory=obstacle.memory(state, check, character, as_players_know=True))
            screened = not barring_row(check, check.scope(known))
        secret = screened or (check.secret if self.secret is None else self.secret)
        check.refuse_needless(situation)
        who = situation.me["name"] if situation.me else None
        with state.witness.secretly(secret):
            state.witness.rolling("{1}'s {0}" if who else "{0}", spoken(check.name), who, situation.foe, by=character)
            made = roll_check(check, situation, state.dice)
            result = explain(made, followed_up=True)
            self._log(state, made, result, obstacle, secret=secret, screened=screened, at_hand=at_hand)
            told = len(state.events)
            if follow := follow_up_of(made):
                state.play.follow(follow, situation.me, situation.foe)
            if result.grade != "barred" and state.world.at_hand:
                roll_again(state.play, check.name, result.result)
        # Whoever entered the dice could not know that this try would be barred.
        if result.grade == "barred" and obstacle and (screened or state.entry in obstacle.marks.values()):
            state.dice.spare_allowed = True
        state.notices += _what_was_assumed(made, at_hand=at_hand)
        if screened:
            state.notices.append("This try is secret, because an earlier one here still is.")
        explanation = " ".join([result.explanation, *(each.text for each in state.events[told:])])
        return result.as_json() | {"who": who, "secret": secret, "explanation": explanation}

    def _on_their_turn(
        self, state: CampaignState, check: Check, aim: Aim, character: Creature, situation: Situation
    ) -> Situation | None:
        """Spends the character's turn on an aimed check, and returns the situation with its opponent filled in: the
        first of those named, or else in sight, that the check can affect. Gives None if the turn is lost as it starts.
        """
        from tenfoot.campaign.commands.fight_actions import set_area
        from tenfoot.engine.fights import turns
        from tenfoot.engine.fights.actions.aimed_checks import AimedCheck

        action = AimedCheck(state.play, character, blind=False, check=check, aim=aim)
        set_area(state, self.targets)
        named = all_called(state.world, self.vs, standing=True) if self.vs else state.play.area or []
        # What the check's own rows bar is no refusal, but a result, and inputs given by name may lift it.
        if (action.why_barred() or not action.opponent(named)) and (refusal := action.why_not(named)):
            raise TenfootError(refusal.why)
        situation = replace(situation, foe=action.opponent(named))
        is_barred = barring_row(check, check.scope(situation))
        if state.play.fight.round and (state.by_player or not is_barred):
            state.is_step = True
            if not turns.take_turn(state.play, character):
                return None
        if state.by_player and is_barred:
            tried = f"{character.name} tries {action.name}, and nothing comes of it."
            state.events.append(Telling(tried, tried, about=(character.id,), roller=character.id))
        return situation

    def _check_able(self, state: CampaignState, character: Creature) -> None:
        check_alive(character)
        if character.retired:
            raise TenfootError(f"{character.name} is retired.")
        if unable := why_unable(character, "act"):
            state.notices.append(unable)

    def _log(
        self,
        state: CampaignState,
        made: MadeCheck,
        result: Result,
        obstacle: Obstacle | None,
        *,
        secret: bool,
        screened: bool,
        at_hand: bool,
    ) -> None:
        telling, character = _telling(made, result, obstacle, at_hand=at_hand), character_behind(made.situation.me)
        if result.grade == "barred" and not screened:
            state.events.append(telling.unheard())
            return
        state.is_step = True
        if secret:
            state.withhold(
                telling, f"The referee rolls {made.check.title.lower()} for {character.name}." if character else ""
            )
        else:
            hidden = any(map(_is_hidden, (made.situation.me, made.situation.foe)))
            state.events.append(telling.unheard() if hidden else telling)
        if obstacle:
            obstacle.remember(state, made, result, secret=secret)


def _what_was_assumed(made: MadeCheck, *, at_hand: bool) -> list[str]:
    """Notices for an aimed check that was made outside a fight."""
    check, situation = made.check, made.situation
    if at_hand and made.kept.outcome.deeds:
        return ["The monsters at hand are in no fight yet, so what this does to them is for you to play."]
    of_the_foe = check.inputs_from_the_foe
    if not (check.aimed and of_the_foe and situation.foe is None and situation.given.keys().isdisjoint(of_the_foe)):
        return []
    taken = listed(f"{spoken(name)} = {shown(value)}" for name, value in made.inputs.items() if name in of_the_foe)
    return [f"No monster is at hand, so this takes {taken}."]


def _is_hidden(someone: Someone | None) -> bool:
    return isinstance(someone, Creature) and someone.hidden


def _telling(made: MadeCheck, result: Result, obstacle: Obstacle | None, *, at_hand: bool) -> Telling:
    """A check in words. The players' version names no monster that is hidden, or only `at_hand`."""
    me, foe = made.situation.me, made.situation.foe

    def heading(roller: str | None, against: str | None) -> str:
        words = f"{roller}, {result.title.lower()}" if roller else result.title
        words += f" against {against}" if against and foe is not me else ""
        return words + (f" ({obstacle.name})" if obstacle else "")

    names = [each["name"] if each else None for each in (me, foe)]
    known = heading(UNSEEN if _is_hidden(me) else names[0], None if at_hand or _is_hidden(foe) else names[1])
    veiled = any(each and each["side"] == "monsters" for each in (me, foe)) or shows_a_secret(made)
    roller, *_ = characters = [character_behind(each) for each in (me, foe)]
    telling = check_telling(
        heading(*names), result, veiled_as=known if veiled else None, by_monster=bool(me and me["side"] == "monsters")
    )
    return replace(telling, about=tuple(each.id for each in characters if each), roller=roller.id if roller else None)
