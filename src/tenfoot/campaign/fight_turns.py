"""Commands that play a fight: starting it, taking turns, and ending it."""

from collections.abc import Container
from typing import Any, Literal

from tenfoot.bestiary.groups import Group
from tenfoot.campaign.battle import character_of, empty_fight, fighting, in_fight, roster, the_fight
from tenfoot.campaign.table import Command, Table
from tenfoot.errors import TenfootError
from tenfoot.fight import effects, live
from tenfoot.fight.arrivals import check_ready
from tenfoot.fight.attacks import TARGETING, saves
from tenfoot.fight.rounds import advance, assemble, begin_round, end_round
from tenfoot.fight.state import Creature, Fight
from tenfoot.fight.steps import Say
from tenfoot.rules.checks import SUCCESSES
from tenfoot.words import choose, counted, key, listed, match

Targets = Literal["random", "first"]


class StartFight(Command):
    """Starts a fight, for the whole party or for `who`. `caught` are those whom an opening ability reaches."""

    do: Literal["start-fight"] = "start-fight"
    monsters: list[str]
    who: list[str] = []
    caught: list[str] | None = None
    ambush: bool = False
    hidden: bool = False

    def apply(self, table: Table) -> None:
        if in_fight(table):
            raise TenfootError("A fight is already on. Bring in more with `fight add`, or finish with `fight end`.")
        if not self.monsters:
            raise TenfootError("Name the monsters to fight.")
        groups = [Group.read(each, table.game.bestiary) for each in self.monsters]
        named = [table.character(name) for name in self.who] or table.party
        party = [each for each in table.party if each in named and each.standing]
        if not party:
            raise TenfootError("There is nobody standing to fight. Add a character, or heal one.")
        caught = self.caught and [
            choose("character in the fight", name, [each.name for each in party]) for name in self.caught
        ]
        fight = empty_fight(table)
        fight.ambush = self.ambush
        table.state.put("fight", "roster", [{"id": each.id, "for_now": {}} for each in party])
        with fighting(table, fight):
            assemble(
                fight,
                [table.rules.sheets.profile(each.sheet) for each in party],
                groups,
                caught=caught,
                hidden=self.hidden,
            )
            check_ready(fight)


def _check_under_way(fight: Fight) -> None:
    if fight.result:
        raise TenfootError("The fight is decided. Finish with `fight end`, or bring in more with `fight add`.")
    if fight.round == 0:
        raise TenfootError("No monster has been seen yet. The fight opens with `fight reveal`, or a spell or cue.")


class MonstersTurn(Command):
    """Plays each monster whose turn it is. `target` names a character for all of them."""

    do: Literal["monsters-turn"] = "monsters-turn"
    target: str | None = None
    targets: Targets = "random"

    def apply(self, table: Table) -> None:
        with fighting(table) as fight:
            _check_under_way(fight)
            actor, targeting = live.current(fight), TARGETING[self.targets]
            if actor is None or not actor.group:
                now = f"It is {actor.name}'s turn" if actor else "The round is over"
                raise TenfootError(f"{now}, so the monsters must wait. Move on with `fight next`.")
            if self.target:
                targeting = live.aimed_at(actor, live.creature(fight, self.target, standing=True), targeting)
            live.monsters_turn(fight, targeting)


class Next(Command):
    """Does what is due: plays the monsters, starts the next round, or ends a character's turn."""

    do: Literal["next"] = "next"
    targets: Targets = "random"

    def apply(self, table: Table) -> None:
        with fighting(table) as fight:
            _check_under_way(fight)
            actor = live.current(fight)
            if actor is None:
                end_round(fight)
                if not fight.result:
                    begin_round(fight)
            elif actor.group:
                live.monsters_turn(fight, TARGETING[self.targets])
            else:
                _pass(fight, actor)


def _pass(fight: Fight, actor: Creature) -> None:
    assert fight.narrator
    live.take_turn(fight, actor)
    fight.narrator.tell(f"{actor.name}'s turn ends.", actor)


class Action(Command):
    """Something done by `who`, or else by whoever's turn it is. `anyway` overrides a condition that forbids it."""

    who: str | None = None
    anyway: bool = False

    def actor(self, fight: Fight, deed: str | None) -> Creature:
        actor = live.creature(fight, self.who, standing=True) if self.who else live.current(fight)
        if actor is None:
            _check_under_way(fight)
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

    def apply(self, table: Table) -> None:
        with fighting(table) as fight:
            _pass(fight, self.actor(fight, None))


class Attack(Action, Rolling):
    """Attacks. `given` can also set damage, kind or a field of the sheet. `using` picks a monster's attack."""

    do: Literal["attack"] = "attack"
    target: str | None = None
    using: str | None = None

    def apply(self, table: Table) -> None:
        with fighting(table) as fight:
            target = live.creature(fight, self.target, standing=True) if self.target else None
            actor = self.actor(fight, "attack")
            if actor.group and not self.who and target and target.group:
                raise TenfootError(f"It is {actor.name}'s turn. Play it with `fight next`, or say --who attacks.")
            of_blow = [name for name in self.given if match(name, ["damage", "kind"])]
            blow = {key(name): self.given[name] for name in of_blow}
            if actor.group:
                self._by_monster(fight, actor, target, blow, self.say(of_blow))
            else:
                self._by_character(table, fight, actor, target, blow, of_blow)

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
        table: Table,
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
        sheets, inputs = table.rules.sheets, fight.combat.step("attack").check.inputs
        # The check's inputs win, except one that also says whether the blow is melee: that must reach both.
        on_sheet = {
            name: value
            for name, value in self.given.items()
            if match(name, sheets.kinds)
            and (not match(name, inputs) or f".{choose('field', name, sheets.kinds)}" in fight.combat.damage.melee.uses)
        }
        usual = actor.profile
        for_now = roster(table)[fight.party.index(actor)]["for_now"]
        actor.profile = sheets.profile(character_of(table, fight, actor).sheet, for_now | on_sheet)
        live.character_attacks(fight, actor, target, blow, self.say([*of_blow, *on_sheet]))
        actor.profile = usual


class Cast(Action, Rolling):
    """Casts a spell, which abilities may answer. With a target or inputs, the rulebook's effect roll is made."""

    do: Literal["cast"] = "cast"
    spell: str | None = None
    target: str | None = None

    def apply(self, table: Table) -> dict[str, Any]:
        with fighting(table) as fight:
            assert fight.narrator
            if not self.who and fight.round == 0:
                raise TenfootError("Say who casts the spell, with --who.")
            caster, works = self.actor(fight, "cast"), None
            target = live.creature(fight, self.target) if self.target else None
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

    def apply(self, table: Table) -> None:
        with fighting(table) as fight:
            table.confide("The referee gives the cue for a spell.")
            live.cue_spell(fight)


class Flee(Action):
    """Takes a creature out of the fight alive."""

    do: Literal["flee"] = "flee"

    def apply(self, table: Table) -> None:
        with fighting(table) as fight:
            effects.put_out(fight, self.actor(fight, "flee"), "fled")


class Save(Rolling):
    """Saves, as an ability would call for them, by `who` or else by the whole party."""

    do: Literal["save"] = "save"
    against: str
    who: list[str] = []
    dc: int | None = None

    def apply(self, table: Table) -> dict[str, Any]:
        with fighting(table) as fight:
            choices = fight.combat.against.choices
            against = choose("thing to save against", self.against, choices) if choices else self.against
            savers = [live.creature(fight, name, standing=True) for name in self.who] or fight.party_standing
            return {"saved": {each.name: saves(fight, each, against, self.dc, say=self.say()) for each in savers}}


class Morale(Rolling):
    """Tests morale, once for each kind of monster in sight, or for the kind named."""

    do: Literal["morale"] = "morale"
    monster: str | None = None
    who: str | None = None

    def apply(self, table: Table) -> None:
        with fighting(table) as fight:
            _check_under_way(fight)
            monsters = [each for each in fight.monsters_standing if not each.hidden]
            if self.monster:
                kind = live.creature(fight, self.monster, standing=True).profile["name"]
                monsters = [each for each in monsters if each.profile["name"] == kind]
            else:
                monsters = [each for each in monsters if each.group and each.group.monster.has_morale] or monsters
            if not monsters:
                raise TenfootError("There is no such monster in sight to test.")
            leader = live.creature(fight, self.who, standing=True) if self.who else None
            live.test_morale(fight, monsters, leader, self.say())


class EndFight(Command):
    """Ends the fight. Wounds stay on the sheets, and conditions end."""

    do: Literal["end-fight"] = "end-fight"

    def apply(self, table: Table) -> dict[str, Any]:
        fight = the_fight(table)
        for kind in ("fight", "creature"):
            for label in table.state.all(kind):
                table.state.put(kind, label, None)
        if fight.round:
            table.announce(f"The fight ends, after {counted(fight.round, 'round')}.")
            table.announce(
                listed(
                    f"{each.name} {'is dead' if each.out == 'dead' else f'has {each.hp} of {each.max_hp} hp'}"
                    for each in fight.party
                )
                + "."
            )
        else:
            table.confide("The fight is called off before it opens.")
        return {"result": fight.result, "rounds": fight.round}
