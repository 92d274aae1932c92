"""Commands for what creatures do in a fight, and for the rolls that the referee calls for."""

from collections.abc import Container
from typing import Any, Literal

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.state import CampaignState
from tenfoot.engine.characters import sheet_of, write
from tenfoot.engine.conditions import put_out
from tenfoot.engine.fights import morale, turns
from tenfoot.engine.fights.actions.action import Flee as FleeAction
from tenfoot.engine.fights.actions.attacking import Attack as AttackAction
from tenfoot.engine.fights.attacks import TARGETING
from tenfoot.engine.fights.rounds import advance
from tenfoot.engine.names import all_called, called, fighter
from tenfoot.engine.saving_throws import saves
from tenfoot.engine.world import FLED, Creature, Fight
from tenfoot.errors import Advice, TenfootError
from tenfoot.rulebook.fights.steps import Tweaks
from tenfoot.words import choose, key, match


class TurnTaking(Command):
    """A command that plays someone's turn, if there is a fight."""

    def takes_a_turn(self, state: CampaignState) -> bool:
        return state.world.fight is not None


class Action(TurnTaking):
    """Something done by `who`, or else by whoever's turn it is. `anyway` overrides a condition that forbids it."""

    who: str | None = None
    anyway: bool = False

    def actor(self, state: CampaignState, deed: str | None) -> Creature:
        fight = state.play.fight
        actor = fighter(state.world, self.who, standing=True) if self.who else turns.current(fight)
        if actor is None:
            turns.check_under_way(fight)
            raise TenfootError("The round is over.", Advice.MOVE_ON_OR_NAME_ACTOR)
        if deed and not self.anyway:
            turns.check_able(actor, deed)
        return actor


class Rolling(Command):
    """A command that rolls a check, perhaps with advantage. `given` sets the check's inputs by name."""

    given: dict[str, str] = {}
    advantage: bool = False
    disadvantage: bool = False

    def tweaks(self, besides: Container[str] = ()) -> Tweaks:
        given = tuple((name, value) for name, value in self.given.items() if name not in besides)
        return Tweaks(given, self.advantage, self.disadvantage)


def set_area(state: CampaignState, names: list[str]) -> None:
    """Says who is caught by a breath or the like. With no names, the rules decide."""
    state.play.area = list(dict.fromkeys(those_named(state, names))) or None


class Pass(Action):
    """Ends a creature's turn with nothing rolled."""

    do: Literal["pass"] = "pass"

    def apply(self, state: CampaignState) -> None:
        with state.fighting():
            turns.pass_turn(state.play, self.actor(state, None))


class Attack(Action, Rolling):
    """Attacks. `given` can also set damage, kind or a field of the sheet. `using` picks a monster's attack or trait.

    `caught` are those in the area of a breath or the like. By default, all who stand.
    """

    do: Literal["attack"] = "attack"
    target: str | None = None
    using: str | None = None
    caught: list[str] = []

    def apply(self, state: CampaignState) -> None:
        with state.fighting() as fight:
            set_area(state, self.caught)
            actor = self.actor(state, "attack")
            target = self._target(state, fight, actor)
            if state.by_player and not target:
                target = AttackAction(state.play, actor, blind=True).aimed(())
            if actor.group and not self.who and target and target.group:
                raise TenfootError(f"It is {actor.name}'s turn.", Advice.MOVE_ON_OR_NAME_ACTOR)
            of_blow = [name for name in self.given if match(name, ["damage", "kind"])]
            blow = {key(name): self.given[name] for name in of_blow}
            if actor.group:
                turns.reveal(state.play, actor)
                advance(state.play, fight)
                targeting = turns.aimed_at(actor, target, TARGETING["random"]) if target else TARGETING["random"]
                turns.monster_attacks(state.play, actor, self.using, targeting, blow, self.tweaks(of_blow))
            else:
                self._by_character(state, actor, target, blow, of_blow)

    def _target(self, state: CampaignState, fight: Fight, actor: Creature) -> Creature | None:
        """The creature named as the target. If both sides have one of that name, the actor's foe is meant."""
        if not self.target:
            return None
        foes = called(self.target, fight.party if actor.group else fight.monsters, standing=True)
        return fighter(state.world, foes[0].name if len(foes) == 1 else self.target, standing=True)

    def _by_character(
        self, state: CampaignState, actor: Creature, target: Creature | None, blow: dict[str, str], of_blow: list[str]
    ) -> None:
        if self.using:
            raise TenfootError(f"Only a monster has attacks to pick from. For {actor.name}, change the weapon instead.")
        sheets, combat = state.rules.sheets, state.game.combat
        # The check's inputs win, except one that also says whether the blow is melee: that must reach both.
        on_sheet = {
            choose("field", name, sheets.kinds): value
            for name, value in self.given.items()
            if match(name, sheets.kinds)
            and (
                not match(name, combat.attack.check.inputs)
                or choose("field", name, sheets.kinds) in combat.damage.weapon.melee.footprint.members
            )
        }
        usual, others = actor.for_now, [name for name in self.given if match(name, on_sheet)]
        write(state.game, actor, sheet_of(actor), {**usual, **on_sheet})
        turns.character_attacks(state.play, actor, target, blow, self.tweaks([*of_blow, *others]), anyway=self.anyway)
        write(state.game, actor, sheet_of(actor), {name: usual[name] for name in usual if name in actor.for_now})


def those_named(state: CampaignState, typed: list[str]) -> list[Creature]:
    return [each for name in typed for each in all_called(state.world, name, standing=True, in_fight=True)]


def foes_in_sight(named: list[Creature]) -> list[Creature]:
    """The monsters in sight among those named. Raises if some were named, and none is such."""
    if not (foes := [each for each in named if each.group and not each.hidden]) and named:
        raise TenfootError("There is no such monster in sight to attack.")
    return foes


class PartyAttacks(TurnTaking, Rolling):
    """Each character whose turn it is attacks the first monster they can harm, among `targets` or a plural `target`.

    With no monster in sight, they let their turns go by. Given `who`, it stops at the turn of anyone else.
    """

    do: Literal["party-attacks"] = "party-attacks"
    target: str | None = None
    targets: list[str] = []
    who: list[str] = []

    def apply(self, state: CampaignState) -> None:
        with state.fighting() as fight:
            turns.check_under_way(fight)
            if (actor := turns.current(fight)) is None or actor.group:
                now = f"It is {actor.name}'s turn" if actor else "The round is over"
                raise TenfootError(f"{now}, so the party must wait.", Advice.MOVE_FIGHT_ON)
            named = those_named(state, [*([self.target] if self.target else []), *self.targets])
            only = [state.character(name) for name in self.who]
            if only and actor not in only:
                raise TenfootError(f"It is {actor.name}'s turn.", Advice.MOVE_FIGHT_ON)
            turns.party_attacks(state.play, foes_in_sight(named), self.tweaks(), only)


class Cue(Command):
    """Triggers the rules that wait for a spell to be cast, with no caster and no turn used."""

    do: Literal["cue"] = "cue"

    def apply(self, state: CampaignState) -> None:
        with state.fighting():
            state.confide("The referee gives the cue for a spell.")
            turns.cue_spell(state.play)


class Flee(Action):
    """Takes a creature out of the fight alive. A plural, such as goblins, takes out all of that kind.

    One whom a rule holds back, as for a retreat, spends their turn. With `anyway`, they leave at once.
    With `party`, every character flees who can.
    """

    do: Literal["flee"] = "flee"
    party: bool = False

    def apply(self, state: CampaignState) -> None:
        with state.fighting() as fight:
            for each in self._of_the_party(state, fight) if self.party else self._named(state):
                FleeAction(state.play, each, blind=False).allow(anyway=self.anyway)
                if self.anyway:
                    put_out(state.play, each, FLED)
                else:
                    turns.spend_turn_fleeing(state.play, each)

    def _named(self, state: CampaignState) -> list[Creature]:
        first = self.actor(state, None)
        return all_called(state.world, self.who, standing=True, in_fight=True) if self.who else [first]

    def _of_the_party(self, state: CampaignState, fight: Fight) -> list[Creature]:
        """The referee is told why any cannot flee. If none can, the first of them is left to be refused."""
        if self.who:
            raise TenfootError("Name someone to flee, or else have the whole party flee, but not both.")
        turns.check_under_way(fight)
        refusals = {
            each: FleeAction(state.play, each, blind=False).why_not(anyway=self.anyway) for each in fight.party_standing
        }
        state.notices += [refusal[0] for refusal in refusals.values() if refusal]
        return [each for each, refusal in refusals.items() if not refusal] or fight.party_standing[:1]


class Save(Rolling):
    """Rolls a saving throw for `who`, or else for the whole party, in a fight or out of one.

    Where monsters never roll, the character named in `by` rolls to settle a monster's save.
    """

    do: Literal["save"] = "save"
    against: str
    who: list[str] = []
    dc: int | None = None
    by: str | None = None

    def apply(self, state: CampaignState) -> dict[str, Any]:
        world, choices = state.world, state.game.combat.against.choices
        against = choose("thing to save against", self.against, choices) if choices else self.against
        party = world.fight.party if world.fight and world.fight.is_open else world.characters
        savers = [each for name in self.who for each in all_called(world, name, standing=True)]
        if out := next((each for each in savers if not each.standing), None):
            raise TenfootError(f"{out.name} is {out.out or 'retired'}.")
        savers = savers or [each for each in party if each.standing]
        by = state.character(self.by) if self.by else None
        saved = {each.name: saves(state.play, each, against, self.dc, tweaks=self.tweaks(), by=by) for each in savers}
        return {"saved": saved}


class Morale(Rolling):
    """Tests morale, once for each kind of monster in sight, or for the kind named."""

    do: Literal["morale"] = "morale"
    monster: str | None = None
    who: str | None = None

    def apply(self, state: CampaignState) -> None:
        with state.fighting() as fight:
            turns.check_under_way(fight)
            monsters = [each for each in fight.monsters_standing if not each.hidden]
            if self.monster:
                kind = fighter(state.world, self.monster, standing=True).kind
                monsters = [each for each in monsters if each.kind == kind]
            else:
                monsters = [each for each in monsters if each.group and each.group.monster.has_morale] or monsters
            if not monsters:
                raise TenfootError("There is no such monster in sight to test.")
            leader = fighter(state.world, self.who, standing=True) if self.who else None
            morale.roll_morale(state.play, monsters, leader, self.tweaks())
            fight.morale_tested += morale.tests_due(fight, state.game.combat)
