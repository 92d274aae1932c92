"""The list of all that a creature can do."""

from tenfoot.engine.fights.actions.action import Action, Flee, Pass
from tenfoot.engine.fights.actions.aimed_checks import AimedCheck
from tenfoot.engine.fights.actions.attacking import Attack, MonsterAttack, ways_to_attack
from tenfoot.engine.fights.actions.using import Cast, TryUnnamed, UseItem, items_of
from tenfoot.engine.play import Play
from tenfoot.engine.world import Creature
from tenfoot.things.stacks import counts


def actions_of(play: Play, actor: Creature, *, blind: bool = False) -> list[Action]:
    """Every action that a creature has, even those that it cannot take just now. One who is out has none.

    Whose turn it is plays no part. For a player's list, make it `blind`, and pass the character as players know them.
    """
    if not actor.standing:
        return []
    game = play.game
    in_a_fight = actor.fighting and play.fight.round > 0
    actions: list[Action] = []
    if actor.is_monster:
        ways = ways_to_attack(actor)
        actions += [MonsterAttack(play, actor, blind, way) for way in ["", *(ways if len(ways) > 1 else [])]]
    elif in_a_fight:
        actions.append(Attack(play, actor, blind))
        actions += _aimed_checks(play, actor, blind=blind)
    if not actor.is_monster:
        spells = actor.usual.memoised(game.casting.held) if game.rules.spells else {}
        actions += [Cast(play, actor, blind, game.spell(name)) for name in spells]
        actions += [UseItem(play, actor, blind, item) for item in items_of(play, actor)]
    return [*actions, Flee(play, actor, blind), Pass(play, actor, blind)] if in_a_fight else actions


def _aimed_checks(play: Play, actor: Creature, *, blind: bool) -> list[AimedCheck]:
    """The aimed checks that are open to this character. If `blind`, the secret ones are left out."""
    checks = (each for each in play.game.rules.checks.values() if not (blind and (each.secret or each.reads_secrets)))
    aimed = (AimedCheck(play, actor, blind, each, aim) for each in checks if (aim := play.game.aim_of(each)))
    return [each for each in aimed if not each.barred_against(None)]


def blind_actions(play: Play, character: Creature, known: Creature) -> list[Action]:
    """The actions of a character as they are `known` to the players, who can try any unnamed thing."""
    things = play.game.rules.sheets.wardrobe.everything(character.sheet) if known.standing else ()
    named = {play.game.item(each) for each in things if not each.looks}
    usual = [e for e in actions_of(play, known, blind=True) if not isinstance(e, UseItem) or e.used in named]
    unnamed = counts(each.as_seen.changed(lit=False) for each in things if each.looks)
    tries = [TryUnnamed(play, known, True, looks, count) for looks, count in unnamed.items()]
    return sorted([*usual, *tries], key=lambda each: isinstance(each, Flee | Pass))
