"""Commands by which the referee overrules a fight: any number, and who is in it."""

from typing import Any, Literal

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.characters import set_out
from tenfoot.campaign.commands.field_changes import final_values
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.survivors import recall_survivors
from tenfoot.engine.changes import override
from tenfoot.engine.encounters import named_or_at_hand
from tenfoot.engine.fights import turns
from tenfoot.engine.fights.arrivals import check_ready, enlist, muster
from tenfoot.engine.names import all_called, called
from tenfoot.engine.world import Creature
from tenfoot.errors import Advice, TenfootError
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.monsters.groups import Group
from tenfoot.words import key, listed, match, spoken


class Override(Command):
    """Sets a creature's hp, max_hp, out, or any number that the rules use. Only wounds outlast the fight."""

    do: Literal["override"] = "override"
    who: str
    values: dict[str, str]

    def apply(self, state: CampaignState) -> None:
        if not self.values:
            raise TenfootError("Nothing was given to set.", Advice.GIVE_VALUES, example="hp=5")
        with state.fighting():
            for target in all_called(state.world, self.who, in_fight=True):
                values = self._values(state, target)
                if numbers := [f"{spoken(name)} to {value}" for name, value in values.items() if key(name) != "out"]:
                    state.confide(f"The referee sets {target.name}'s {listed(numbers)}.", target)
                for name, value in values.items():
                    set_out(state, target, value) if key(name) == "out" else override(state.play, target, name, value)

    def _values(self, state: CampaignState, target: Creature) -> dict[str, Any]:
        def field(name: str) -> Field | None:
            known = match(name, [*state.rules.creature.members, *target.counts])
            return Field.number(known, least=0 if known in ("hp", "max_hp") else None) if known else None

        values = final_values(self.values, field, lambda name: _present(target, name))
        if (hp := match("hp", values)) and not (target.is_monster or match("max_hp", values)):
            _check_within_maximum(target, values[hp])
        return values


def _check_within_maximum(character: Creature, typed: object) -> None:
    """A character's maximum outlasts the fight, so a slip of the finger must not raise it."""
    if int(str(Field.number("hp", least=0).read(typed))) > character.max_hp:
        raise TenfootError(
            f"{character.name} has {character.max_hp} hit points when unhurt. To give them more, set max hp too."
        )


def _present(target: Creature, name: str) -> Any:
    """A creature's current value for a field, without what conditions add, which would otherwise count twice."""
    if name in target.counts:
        return target.counts[name]
    return target[name] if name in ("hp", "max_hp") else target.usual[name]


class Reinforce(Command):
    """Brings more monsters, or characters, into the fight. By default, those at hand. They act from the next round."""

    do: Literal["reinforce"] = "reinforce"
    creatures: list[str] = []
    hidden: bool = False

    def apply(self, state: CampaignState) -> None:
        bestiary = state.game.bestiary
        with state.fighting() as fight:
            already = len(fight.monsters)
            for name in named_or_at_hand(state.world, self.creatures, take=True):
                character = next((each for each in state.characters if key(each.name) == key(name)), None)
                if character and not (character.fighting and bestiary.named(name)):
                    self._enlist(state, character)
                else:
                    muster(state.play, [Group.read(name, bestiary)], lurking=self.hidden, opening=fight.round == 0)
            recall_survivors(state, fight.monsters[already:])
            check_ready(state.play)

    def _enlist(self, state: CampaignState, character: Creature) -> None:
        if character.fighting:
            advice = Advice.BACK_INTO_FIGHT if character.out else None
            raise TenfootError(f"{character.name} is already in this fight.", advice, who=character.name)
        if not character.standing:
            raise TenfootError(f"{character.name} is {character.out or 'retired'}.")
        enlist(state.play.fight, character)
        state.announce(f"{character.name} joins the fight.", character)


class ShowMonsters(Command):
    """Reveals hidden monsters to the players, or with `hide` hides them. With none named, it means all."""

    do: Literal["show-monsters"] = "show-monsters"
    monsters: list[str] = []
    hide: bool = False

    def apply(self, state: CampaignState) -> None:
        with state.fighting() as fight:
            among = [each for each in fight.monsters if not each.out and each.lurking != self.hide]
            named = [called(name, among) or all_called(state.world, name, in_fight=True) for name in self.monsters]
            chosen = list(dict.fromkeys(each for some in named for each in some)) or among
            if not chosen or any(each not in among for each in chosen):
                raise TenfootError(
                    "There is no such monster in sight." if self.hide else "There is no such hidden monster."
                )
            state.confide(f"The referee {'hides' if self.hide else 'reveals'} {listed(each.name for each in chosen)}.")
            for monster in reversed(chosen):
                if self.hide:
                    monster.lurking = True
                else:
                    turns.reveal(state.play, monster)
