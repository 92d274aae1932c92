"""Commands for what creatures do in a fight, and for the rolls that the referee calls for."""

from collections.abc import Container
from typing import Any, Literal

from tenfoot.campaign.battle import character_of, fighting, roster
from tenfoot.campaign.state import CampaignState, Command
from tenfoot.engine import names as lookup
from tenfoot.engine import wounds as effects
from tenfoot.engine.fights import morale
from tenfoot.engine.fights import turns as live
from tenfoot.engine.fights.attacks import TARGETING, saves
from tenfoot.engine.fights.rounds import advance
from tenfoot.engine.world import Creature, Fight
from tenfoot.errors import TenfootError
from tenfoot.rulebook.checks import SUCCESSES
from tenfoot.rulebook.steps import Say
from tenfoot.words import choose, key, match


class Action(Command):
    """Something done by `who`, or else by whoever's turn it is. `anyway` overrides a condition that forbids it."""

    who: str | None = None
    anyway: bool = False

    def actor(self, fight: Fight, deed: str | None) -> Creature:
        actor = lookup.creature(fight, self.who, standing=True) if self.who else live.current(fight)
        if actor is None:
            live.check_under_way(fight)
            raise TenfootError("The round is over. Move on with `fight next`, or say --who for an extra action.")
        if deed and not self.anyway:
            live.check_able(actor, deed)
        return actor


class Rolling(Command):
    """`given` sets inputs of the check by name."""

    given: dict[str, str] = {}
    advantage: bool = False
    disadvantage: bool = False

    def say(self, besides: Container[str] = ()) -> Say:
        return Say(
            {name: value for name, value in self.given.items() if name not in besides},
            self.advantage,
            self.disadvantage,
        )


class Pass(Action):
    """Ends a creature's turn with nothing rolled."""

    do: Literal["pass"] = "pass"

    def apply(self, state: CampaignState) -> None:
        with fighting(state) as fight:
            live.pass_turn(fight, self.actor(fight, None))


class Attack(Action, Rolling):
    """Attacks. `given` can also set damage, kind or a field of the sheet. `using` picks a monster's attack."""

    do: Literal["attack"] = "attack"
    target: str | None = None
    using: str | None = None

    def apply(self, state: CampaignState) -> None:
        with fighting(state) as fight:
            target = lookup.creature(fight, self.target, standing=True) if self.target else None
            actor = self.actor(fight, "attack")
            if actor.group and not self.who and target and target.group:
                raise TenfootError(f"It is {actor.name}'s turn. Play it with `fight next`, or say --who attacks.")
            of_blow = [name for name in self.given if match(name, ["damage", "kind"])]
            blow = {key(name): self.given[name] for name in of_blow}
            if actor.group:
                self._by_monster(fight, actor, target, blow, self.say(of_blow))
            else:
                self._by_character(state, fight, actor, target, blow, of_blow)

    def _by_monster(
        self, fight: Fight, monster: Creature, target: Creature | None, blow: dict[str, str], say: Say
    ) -> None:
        live.reveal(fight, monster)
        advance(fight)
        targeting = live.aimed_at(monster, target, TARGETING["random"]) if target else TARGETING["random"]
        monster.cannot -= {"attack"}
        live.monster_attacks(fight, monster, self.using, targeting, blow, say)

    def _by_character(
        self,
        state: CampaignState,
        fight: Fight,
        actor: Creature,
        target: Creature | None,
        blow: dict[str, str],
        of_blow: list[str],
    ) -> None:
        if self.using:
            raise TenfootError(
                f"--using picks one of a monster's attacks. For {actor.name}, set a field of the sheet, as name=value."
            )
        sheets, inputs = state.rules.sheets, fight.combat.step("attack").check.inputs
        # The check's inputs win, except one that also says whether the blow is melee: that must reach both.
        on_sheet = {
            name: value
            for name, value in self.given.items()
            if match(name, sheets.kinds)
            and (not match(name, inputs) or f".{choose('field', name, sheets.kinds)}" in fight.combat.damage.melee.uses)
        }
        usual = actor.profile
        for_now = roster(state)[fight.party.index(actor)]["for_now"]
        actor.profile = sheets.profile(character_of(state, fight, actor).sheet, for_now | on_sheet)
        live.character_attacks(fight, actor, target, blow, self.say([*of_blow, *on_sheet]), anyway=self.anyway)
        actor.profile = usual


class Cast(Action, Rolling):
    """Casts a spell, which abilities may answer. With a target or inputs, the rulebook's effect roll is made."""

    do: Literal["cast"] = "cast"
    spell: str | None = None
    target: str | None = None

    def apply(self, state: CampaignState) -> dict[str, Any]:
        with fighting(state) as fight:
            assert fight.narrator
            if not self.who and fight.round == 0:
                raise TenfootError("Say who casts the spell, with --who.")
            caster, works = self.actor(fight, "cast"), None
            target = lookup.creature(fight, self.target) if self.target else None
            if live.take_turn(fight, caster):
                text = f"{caster.name} casts {self.spell or 'a spell'}"
                fight.narrator.tell(f"{text}{f' at {target.name}' if target else ''}.", caster, public=f"{text}.")
                if (target or self.given) and not caster.group and fight.combat.has_step("spell"):
                    works = fight.combat.step("spell").roll(fight, caster, target, say=self.say()) in SUCCESSES
                live.cue_spell(fight)
        return {"works": works}


class Cue(Command):
    """Sets off whatever answers to a spell, with no caster and no turn used."""

    do: Literal["cue"] = "cue"

    def apply(self, state: CampaignState) -> None:
        with fighting(state) as fight:
            state.confide("The referee gives the cue for a spell.")
            live.cue_spell(fight)


class Flee(Action):
    """Takes a creature out of the fight alive."""

    do: Literal["flee"] = "flee"

    def apply(self, state: CampaignState) -> None:
        with fighting(state) as fight:
            effects.put_out(fight, self.actor(fight, "flee"), "fled")


class Save(Rolling):
    """Saves, as an ability would call for them, by `who` or else by the whole party."""

    do: Literal["save"] = "save"
    against: str
    who: list[str] = []
    dc: int | None = None

    def apply(self, state: CampaignState) -> dict[str, Any]:
        with fighting(state) as fight:
            choices = fight.combat.against.choices
            against = choose("thing to save against", self.against, choices) if choices else self.against
            savers = [lookup.creature(fight, name, standing=True) for name in self.who] or fight.party_standing
            return {"saved": {each.name: saves(fight, each, against, self.dc, say=self.say()) for each in savers}}


class Morale(Rolling):
    """Tests morale, once for each kind of monster in sight, or for the kind named."""

    do: Literal["morale"] = "morale"
    monster: str | None = None
    who: str | None = None

    def apply(self, state: CampaignState) -> None:
        with fighting(state) as fight:
            live.check_under_way(fight)
            monsters = [each for each in fight.monsters_standing if not each.hidden]
            if self.monster:
                kind = lookup.creature(fight, self.monster, standing=True).profile["name"]
                monsters = [each for each in monsters if each.profile["name"] == kind]
            else:
                monsters = [each for each in monsters if each.group and each.group.monster.has_morale] or monsters
            if not monsters:
                raise TenfootError("There is no such monster in sight to test.")
            leader = lookup.creature(fight, self.who, standing=True) if self.who else None
            morale.test_morale(fight, monsters, leader, self.say())
