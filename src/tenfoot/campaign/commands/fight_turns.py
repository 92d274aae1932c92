"""Commands that start a fight, move it on and end it."""

from typing import Any, Literal

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.fight_actions import TurnTaking, foes_in_sight, set_area, those_named
from tenfoot.campaign.lair_treasure import hoards_on_offer, keep_on_offer
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.survivors import recall_survivors, remember_survivors
from tenfoot.campaign.views.status import doom_warnings
from tenfoot.engine.clock import dooms, pass_turns, tell_of_lost_rounds, timers
from tenfoot.engine.encounters import fight_as_met, named_or_at_hand
from tenfoot.engine.fights import rounds, turns
from tenfoot.engine.fights.arrivals import check_ready, enlist, muster
from tenfoot.engine.fights.attacks import TARGETING
from tenfoot.engine.names import fighter
from tenfoot.engine.world import Creature, Fight
from tenfoot.errors import Advice, TenfootError
from tenfoot.rulebook.fights.steps import Tweaks
from tenfoot.rulebook.monsters.groups import Group
from tenfoot.words import briefly, counted, find, listed

Targets = Literal["random", "first"]


class StartFight(Command):
    """Starts a fight, for the whole party or for `who`. `caught` are those whom an opening ability reaches.

    With no `monsters`, it is against the encounter at hand.
    """

    do: Literal["start-fight"] = "start-fight"
    monsters: list[str] = []
    who: list[str] = []
    caught: list[str] | None = None
    ambush: bool = False
    hidden: bool = False

    def apply(self, state: CampaignState) -> None:
        if state.world.fight:
            raise TenfootError("A fight is already on.", Advice.ADD_OR_END_FIGHT)
        opening = Fight() if self.monsters else fight_as_met(state.world)
        wanted = named_or_at_hand(state.play.world, self.monsters, take=True)
        groups = [Group.read(each, state.game.bestiary) for each in wanted]
        named = [state.character(name) for name in self.who] or state.party
        party = {each.name: each for each in state.party if each in named and each.standing}
        if not party:
            raise TenfootError("There is nobody standing to fight. Add a character, or heal one.")
        caught = None if self.caught is None else [find("character in the fight", name, party) for name in self.caught]
        opening.ambush, opening.caught = opening.ambush or self.ambush, caught
        state.play.world.fight = opening
        with state.fighting() as fight:
            for character in party.values():
                enlist(fight, character)
            muster(state.play, groups, lurking=self.hidden, opening=True)
            recall_survivors(state, fight.monsters)
            check_ready(state.play)


class MonstersTurn(TurnTaking):
    """Plays each monster whose turn it is. `target` names a character for all of them.

    `caught` are those in the area of a breath or the like. By default, all who stand.
    """

    do: Literal["monsters-turn"] = "monsters-turn"
    target: str | None = None
    targets: Targets = "random"
    caught: list[str] = []

    def apply(self, state: CampaignState) -> None:
        with state.fighting() as fight:
            set_area(state, self.caught)
            turns.check_under_way(fight)
            actor, targeting = turns.current(fight), TARGETING[self.targets]
            if actor is None or not actor.group:
                now = f"It is {actor.name}'s turn" if actor else "The round is over"
                raise TenfootError(f"{now}, so the monsters must wait.", Advice.MOVE_FIGHT_ON)
            if self.target:
                targeting = turns.aimed_at(actor, fighter(state.world, self.target, standing=True), targeting)
            turns.monsters_turn(state.play, targeting)


class Next(TurnTaking):
    """Does what is due: plays the monsters, starts the next round, or ends a character's turn."""

    do: Literal["next"] = "next"
    targets: Targets = "random"

    def apply(self, state: CampaignState) -> None:
        with state.fighting() as fight:
            turns.check_under_way(fight)
            actor = turns.current(fight)
            if actor is None:
                rounds.end_round(state.play, fight)
                if not fight.result:
                    rounds.begin_round(state.play, fight)
            elif actor.group:
                turns.monsters_turn(state.play, TARGETING[self.targets])
            else:
                turns.pass_turn(state.play, actor)


class PlayRound(TurnTaking):
    """Plays what is left of the round, in which every character attacks, and starts the next.

    `targets` is how the monsters pick theirs, or else the creatures of either side that the other is to go for first.
    `target` names more of those.
    """

    do: Literal["round"] = "round"
    target: str | None = None
    targets: Targets | list[str] = "random"

    def apply(self, state: CampaignState) -> None:
        with state.fighting() as fight:
            turns.check_under_way(fight)
            how, typed = ("random", self.targets) if isinstance(self.targets, list) else (self.targets, [])
            named = those_named(state, [*([self.target] if self.target else []), *typed])
            foes = foes_in_sight([each for each in named if each.is_monster])
            targeting = turns.aimed_among(state.play, [each for each in named if not each.is_monster], TARGETING[how])
            had_a_foe = fight.foe_in_sight

            def goes_on() -> bool:
                # To play on as the last monster in sight falls would tell the players that another is hidden.
                return not fight.result and (fight.foe_in_sight or bool(fight.arriving) or not had_a_foe)

            while (actor := turns.current(fight)) and goes_on():
                if actor.group:
                    turns.monsters_turn(state.play, targeting)
                else:
                    turns.party_attacks(state.play, foes, Tweaks())
            if goes_on():
                Next().apply(state)


class EndFight(Command):
    """Ends the fight. Wounds stay, and so do conditions that last for a time."""

    do: Literal["end-fight"] = "end-fight"

    def apply(self, state: CampaignState) -> dict[str, Any]:
        fight = state.play.fight
        result, monsters = fight.result, [each.id for each in fight.monsters]
        hoards = hoards_on_offer(state) if fight.round else []
        if fight.round:
            state.announce(f"The fight ends, after {counted(fight.round, 'round')}.")
        else:
            state.confide("The fight is called off before it opens.")
        if fight.round:
            _mention_those_let_go(state, fight)
        rounds.finish(state.play)
        remember_survivors(state, fight.monsters)
        _return_to_their_rooms(state, fight)
        if fight.round:
            state.announce(f"{listed(map(_how_it_left, fight.party))}.", *fight.party)
        for asked, request in state.records.all("ask").items():
            if request["vs"] in monsters or (request.get("in_fight") and fight.round):
                state.records.put("ask", asked, None)
        turn = state.world.turn
        if fight.round and state.rules.calendar.fight_ends_turn:
            _end_the_turn(state)
        if fight.round and state.world.turn == turn:
            tell_of_lost_rounds(state.play, timers(state.play), set())
        keep_on_offer(state, hoards)
        state.notices += doom_warnings(state.world)
        return {"result": result, "rounds": fight.round}


def _mention_those_let_go(state: CampaignState, fight: Fight) -> None:
    """A room keeps its own survivors, but nothing keeps other monsters, and the party may not be done with them."""
    loose = [each.name for each in fight.monsters_standing if each.group and not each.group.home]
    if loose and fight.party_standing:
        state.notices.append(f"Still standing, and now gone from play: {briefly(loose, 'monster')}.")


def _end_the_turn(state: CampaignState) -> None:
    """Unless that would be the death of someone who could still be cured."""
    if any((held.left or 0) <= state.rules.calendar.rounds_in_a_turn for held in dooms(state.world)):
        state.confide("The turn has not ended yet, so that there is time for a cure. Pass it when you are ready.")
    else:
        pass_turns(state.play, 1)


def _return_to_their_rooms(state: CampaignState, fight: Fight) -> None:
    if any(each.group and each.group.home for each in fight.monsters):
        from tenfoot.campaign.adventure.occupants import remember_fight

        remember_fight(state, fight)


def _how_it_left(character: Creature) -> str:
    if character.out:
        return f"{character.name} is {character.out}"
    still = [each.condition.name for each in character.conditions if each.known]
    return f"{character.name} has {character.hp} of {character.max_hp} hp" + (f" ({', '.join(still)})" if still else "")
