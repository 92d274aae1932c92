"""Commands that ask players to roll, and that answer or withdraw such a request."""

from dataclasses import replace
from typing import Any, Literal

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.checks import CheckRequest, MakeCheck, someone
from tenfoot.campaign.obstacles import Obstacle, feature_at
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.views.characters import as_players_know
from tenfoot.engine.rolling_checks import barring_row
from tenfoot.engine.world import DEAD, Creature
from tenfoot.errors import TenfootError
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.words import listed, spoken


def asks(state: CampaignState) -> dict[str, MakeCheck]:
    """The check that each character has been asked for, by their id."""
    return {
        asked: MakeCheck.model_validate({name: value for name, value in record.items() if name != "in_fight"})
        for asked, record in state.records.all("ask").items()
    }


def known_situation(state: CampaignState, request: CheckRequest, check: Check, character: Creature) -> Situation:
    """The situation of a requested check as the players know it: without secret conditions or secret tries' marks."""
    situation = replace(request.as_stated(state, check, character.name), me=as_players_know(state, character))
    if request.on is None:
        return situation
    return replace(
        situation, memory=Obstacle.named(state, request.on).memory(state, check, character, as_players_know=True)
    )


def is_secret(state: CampaignState, request: CheckRequest, check: Check) -> bool:
    """Whether the requested check is rolled in secret.

    It always is after a secret try at the same obstacle, if being barred could reveal how that try went.
    """
    screened = (
        request.on is not None and check.footprint.reads("marks") and bool(Obstacle.named(state, request.on).secrets)
    )
    return screened or (check.secret if request.secret is None else request.secret)


class Ask(CheckRequest):
    """Asks the characters named, or the whole party, to roll from their phones. It replaces an earlier request.

    The turn that a search takes passes now, once for them all.
    """

    do: Literal["ask"] = "ask"

    def apply(self, state: CampaignState) -> dict[str, Any]:
        if (feature := feature_at(state, self.on)) and feature.obstacle.name != self.on:
            return self.model_copy(update={"on": feature.obstacle.name}).apply(state)
        check = self.rule(state)
        if why := _why_pointless(state, self, check):
            raise TenfootError(why)
        characters = [state.character(name) for name in self.names(state)]
        if not characters:
            raise TenfootError("Say who is to roll.")
        refusals = {each.name: why for each in characters if (why := self._refusal(state, check, each))}
        state.notices += [f"{name} was not asked. {why}" for name, why in refusals.items()]
        able = [each for each in characters if each.name not in refusals]
        if not able:
            raise TenfootError(" ".join(state.notices))
        # The opponent is kept by id, as names can change before the answer comes.
        foe, fight = self.vs and someone(state.world, self.vs), state.world.fight
        record = self.model_dump(exclude={"do", "who", "party"}) | ({"vs": foe.id} if isinstance(foe, Creature) else {})
        for character in able:
            state.records.put("ask", character.id, record | {"in_fight": bool(fight and fight.round)})
        names = [each.name for each in able]
        state.announce(f"The referee asks {listed(names)} to roll {check.title.lower()}.", *able)
        self.spend_time(state)
        return {"asked": names}

    def _refusal(self, state: CampaignState, check: Check, character: Creature) -> str | None:
        situation = known_situation(state, self, check, character)
        check.refuse_needless(situation)
        if getattr(situation.foe, "hidden", False):
            raise TenfootError(f"{self.vs} is hidden, and asking would give that away. Roll it yourself.")
        return _why_impossible(state, check, character, situation)


def _why_pointless(state: CampaignState, request: CheckRequest, check: Check) -> str | None:
    """Why nobody need roll at a place in the adventure. A secret try's success is no reason, as that would tell it."""
    if (feature := feature_at(state, request.on)) is None:
        return None
    if not feature.is_here:
        return f"The party is not at {feature.obstacle.name}."
    if feature.is_dealt_with(check.name) and not is_secret(state, request, check):
        return f"There is no more need of {check.title.lower()} at the {feature.obstacle.name}."
    return None


def obstacle_as_seen(state: CampaignState, request: CheckRequest, check: Check) -> str | None:
    return feature.as_seen(check.name) if (feature := feature_at(state, request.on)) else request.on


def _why_impossible(state: CampaignState, check: Check, character: Creature, situation: Situation) -> str | None:
    """Why a character cannot make a check that is asked of them, as far as the players know."""
    if character.retired or character.out == DEAD:
        return f"They are {character.out or 'retired'}."
    foe = situation.foe
    if isinstance(foe, Creature) and foe.is_monster and (foe.out or foe.hidden):
        return f"{foe.name} is {foe.out or 'out of sight'}."
    if character.fighting and (aim := state.game.aim_of(check)):
        from tenfoot.engine.fights.actions.aimed_checks import AimedCheck

        action = AimedCheck(state.play, as_players_know(state, character), blind=True, check=check, aim=aim)
        if action.why_barred() or not (foe or action.candidates()):
            refusal = action.why_not()
            return refusal and refusal.why
    scope = check.scope(situation)
    return (row.say(scope) or f"Barred: {row.result(scope)}.") if (row := barring_row(check, scope)) else None


def withdraw_the_impossible(state: CampaignState) -> None:
    """Takes back each request that can no longer be met, so that none stays on a phone."""
    requests = asks(state)
    for character in (each for each in state.characters if each.id in requests):
        request = requests[character.id]
        try:
            check = request.rule(state)
            situation = known_situation(state, request, check, character)
            if not (_why_pointless(state, request, check) or _why_impossible(state, check, character, situation)):
                continue
            title = check.title.lower()
        except TenfootError:
            # The check, one of its inputs or its opponent is gone.
            title = spoken(request.check)
        state.records.put("ask", character.id, None)
        if not character.out:
            state.announce(f"{character.name} can no longer try {title}.", character)


class Answer(Command):
    """Makes the check that a character was asked for."""

    do: Literal["answer"] = "answer"
    who: str

    def takes_a_turn(self, state: CampaignState) -> bool:
        request = asks(state).get(state.character(self.who).id)
        return request is not None and request.takes_a_turn(state)

    def apply(self, state: CampaignState) -> dict[str, Any]:
        character = state.character(self.who)
        request = _take_ask(state, character)
        check = request.rule(state)
        made = request.model_copy(update={"who": [character.name], "secret": is_secret(state, request, check)})
        facts = made.make(state)
        if not state.is_step:
            state.is_step = True
            state.announce(f"{character.name} can no longer try {check.title.lower()}.", character)
        state.particulars = made.model_dump(include={"check", "on"}, exclude_none=True)
        return facts


class Withdraw(Command):
    """Takes back the request that a character was to roll for."""

    do: Literal["withdraw"] = "withdraw"
    who: str

    def apply(self, state: CampaignState) -> None:
        character = state.character(self.who)
        _take_ask(state, character)
        state.announce(f"{character.name} need not roll.", character)


def _take_ask(state: CampaignState, character: Creature) -> MakeCheck:
    request = asks(state).get(character.id)
    if request is None:
        raise TenfootError(f"{character.name} has not been asked to roll.")
    state.records.put("ask", character.id, None)
    return request
