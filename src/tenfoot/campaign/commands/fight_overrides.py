"""Commands by which the referee overrules a fight: any number, any condition, and who is in it."""

from typing import Literal

from tenfoot.campaign.battle import character_of, fighting, roster
from tenfoot.campaign.state import CampaignState, Command
from tenfoot.engine import names as lookup
from tenfoot.engine import overrides as overriding
from tenfoot.engine import wounds as effects
from tenfoot.engine.fights import turns as live
from tenfoot.engine.fights.arrivals import check_ready, enlist, muster
from tenfoot.engine.world import Creature, Fight
from tenfoot.errors import TenfootError
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.groups import Group
from tenfoot.words import choose, key, listed, match, nearest, tidy_name


class Override(Command):
    """Sets a creature's hp, max_hp, out, or any number that the rules use. Only hit points outlast the fight."""

    do: Literal["override"] = "override"
    who: str
    values: dict[str, str]

    def apply(self, state: CampaignState) -> None:
        if not self.values:
            raise TenfootError("Say what to set, as in hp=5.")
        with fighting(state) as fight:
            target = lookup.creature(fight, self.who)
            changes = listed(f"{name} to {value}" for name, value in self.values.items())
            state.confide(f"The referee sets {target.name}'s {changes}.")
            for name, value in self.values.items():
                self._set(state, fight, target, name, value)

    def _set(self, state: CampaignState, fight: Fight, target: Creature, name: str, value: str) -> None:
        if key(name) == "hp":
            overriding.set_hit_points(fight, target, int(str(Field.number("hp", least=0).read(value))))
        elif key(name) == "max-hp":
            target.max_hp = int(str(Field.number("max_hp", least=1).read(value)))
            target.hp = min(target.hp, target.max_hp)
        elif key(name) == "out" and key(value) in ("no", "false"):
            overriding.set_hit_points(fight, target, max(1, target.hp))
        elif key(name) == "out":
            effects.put_out(fight, target, "dead" if key(value) in ("yes", "true") else tidy_name(value))
        elif target.group:
            overriding.override_monster(fight, target, name, value)
        else:
            sheets, members = state.rules.sheets, roster(state)
            for_now = members[fight.party.index(target)]["for_now"]
            for_now[choose("field", name, sheets.kinds)] = value
            target.profile = sheets.profile(character_of(state, fight, target).sheet, for_now)
            state.records.put("fight", "roster", members)


class SetCondition(Command):
    """Gives or removes a condition. One that no rulebook defines is a reminder, with no effect."""

    do: Literal["condition"] = "condition"
    who: str
    condition: str
    remove: bool = False
    secret: bool = False
    source: str | None = None

    def apply(self, state: CampaignState) -> None:
        with fighting(state) as fight:
            target = lookup.creature(fight, self.who, standing=True)
            if self.remove:
                name = choose(f"condition on {target.name}", self.condition, target["conditions"])
                for affliction in [each for each in target.conditions if each.condition.name == name]:
                    effects.end(fight, affliction)
                return
            known = fight.combat.condition_names
            condition = fight.combat.condition(tidy_name(self.condition, "A condition's name"))
            source = lookup.creature(fight, self.source, standing=True) if self.source else None
            if not effects.gain(fight, target, condition, source, secret=self.secret):
                raise TenfootError(f"{target.name} is already {listed(target['conditions'])}.")
            if not match(self.condition, known):
                close = "".join(f" Did you mean {each}?" for each in nearest(self.condition, known, 0.75)[:1])
                state.notices.append(f"The rules do not define {condition.name}, so it is only a reminder.{close}")


class Reinforce(Command):
    """Brings more monsters, or characters, into the fight. They act from the next round."""

    do: Literal["reinforce"] = "reinforce"
    creatures: list[str]
    hidden: bool = False

    def apply(self, state: CampaignState) -> None:
        if not self.creatures:
            raise TenfootError("Say who joins the fight.")
        with fighting(state) as fight:
            for name in self.creatures:
                if match(name, [each.name for each in state.characters]):
                    self._enlist(state, fight, name)
                else:
                    muster(
                        fight, [Group.read(name, state.game.bestiary)], lurking=self.hidden, opening=fight.round == 0
                    )
            check_ready(fight)

    def _enlist(self, state: CampaignState, fight: Fight, name: str) -> None:
        character, members = state.character(name), roster(state)
        if any(member["id"] == character.id for member in members):
            raise TenfootError(f"{character.name} is already in this fight. If they are out, set out=no.")
        if not character.standing:
            raise TenfootError(f"{character.name} is {'retired' if character.retired else 'at 0 hit points'}.")
        state.records.put("fight", "roster", [*members, {"id": character.id, "for_now": {}}])
        enlist(fight, state.rules.sheets.profile(character.sheet))
        state.announce(f"{character.name} joins the fight.")


class ShowMonsters(Command):
    """Reveals hidden monsters to the players, or with `hide` hides them. With none named, it means all."""

    do: Literal["show-monsters"] = "show-monsters"
    monsters: list[str] = []
    hide: bool = False

    def apply(self, state: CampaignState) -> None:
        with fighting(state) as fight:
            among = [each for each in fight.monsters_standing if each.lurking != self.hide]
            chosen = [lookup.named(name, among) or lookup.creature(fight, name) for name in self.monsters] or among
            if not chosen or any(each not in among for each in chosen):
                raise TenfootError(
                    "There is no such monster in sight." if self.hide else "There is no such hidden monster."
                )
            state.confide(f"The referee {'hides' if self.hide else 'reveals'} {listed(each.name for each in chosen)}.")
            for monster in reversed(chosen):
                if self.hide:
                    monster.lurking = True
                else:
                    live.reveal(fight, monster)
