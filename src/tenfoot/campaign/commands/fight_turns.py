"""Commands that start a fight, move it on and end it."""

from typing import Any, Literal

from tenfoot.campaign.battle import empty_fight, fighting, in_fight, the_fight
from tenfoot.campaign.state import CampaignState, Command
from tenfoot.engine import names as lookup
from tenfoot.engine.fights import turns as live
from tenfoot.engine.fights.arrivals import check_ready
from tenfoot.engine.fights.attacks import TARGETING
from tenfoot.engine.fights.rounds import assemble, begin_round, end_round
from tenfoot.errors import TenfootError
from tenfoot.rulebook.groups import Group
from tenfoot.words import choose, counted, listed

Targets = Literal["random", "first"]


class StartFight(Command):
    """Starts a fight, for the whole party or for `who`. `caught` are those whom an opening ability reaches."""

    do: Literal["start-fight"] = "start-fight"
    monsters: list[str]
    who: list[str] = []
    caught: list[str] | None = None
    ambush: bool = False
    hidden: bool = False

    def apply(self, state: CampaignState) -> None:
        if in_fight(state):
            raise TenfootError("A fight is already on. Bring in more with `fight add`, or finish with `fight end`.")
        if not self.monsters:
            raise TenfootError("Name the monsters to fight.")
        groups = [Group.read(each, state.game.bestiary) for each in self.monsters]
        named = [state.character(name) for name in self.who] or state.party
        party = [each for each in state.party if each in named and each.standing]
        if not party:
            raise TenfootError("There is nobody standing to fight. Add a character, or heal one.")
        caught = self.caught and [
            choose("character in the fight", name, [each.name for each in party]) for name in self.caught
        ]
        fight = empty_fight(state)
        fight.ambush = self.ambush
        state.records.put("fight", "roster", [{"id": each.id, "for_now": {}} for each in party])
        with fighting(state, fight):
            assemble(
                fight,
                [state.rules.sheets.profile(each.sheet) for each in party],
                groups,
                caught=caught,
                hidden=self.hidden,
            )
            check_ready(fight)


class MonstersTurn(Command):
    """Plays each monster whose turn it is. `target` names a character for all of them."""

    do: Literal["monsters-turn"] = "monsters-turn"
    target: str | None = None
    targets: Targets = "random"

    def apply(self, state: CampaignState) -> None:
        with fighting(state) as fight:
            live.check_under_way(fight)
            actor, targeting = live.current(fight), TARGETING[self.targets]
            if actor is None or not actor.group:
                now = f"It is {actor.name}'s turn" if actor else "The round is over"
                raise TenfootError(f"{now}, so the monsters must wait. Move on with `fight next`.")
            if self.target:
                targeting = live.aimed_at(actor, lookup.creature(fight, self.target, standing=True), targeting)
            live.monsters_turn(fight, targeting)


class Next(Command):
    """Does what is due: plays the monsters, starts the next round, or ends a character's turn."""

    do: Literal["next"] = "next"
    targets: Targets = "random"

    def apply(self, state: CampaignState) -> None:
        with fighting(state) as fight:
            live.check_under_way(fight)
            actor = live.current(fight)
            if actor is None:
                end_round(fight)
                if not fight.result:
                    begin_round(fight)
            elif actor.group:
                live.monsters_turn(fight, TARGETING[self.targets])
            else:
                live.pass_turn(fight, actor)


class EndFight(Command):
    """Ends the fight. Wounds stay on the sheets, and conditions end."""

    do: Literal["end-fight"] = "end-fight"

    def apply(self, state: CampaignState) -> dict[str, Any]:
        fight = the_fight(state)
        for kind in ("fight", "creature"):
            for label in state.records.all(kind):
                state.records.put(kind, label, None)
        if fight.round:
            state.announce(f"The fight ends, after {counted(fight.round, 'round')}.")
            state.announce(
                listed(
                    f"{each.name} {'is dead' if each.out == 'dead' else f'has {each.hp} of {each.max_hp} hp'}"
                    for each in fight.party
                )
                + "."
            )
        else:
            state.confide("The fight is called off before it opens.")
        return {"result": fight.result, "rounds": fight.round}
