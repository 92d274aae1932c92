"""Saving throws: who rolls one, and by which of the fight's steps."""

from dataclasses import dataclass
from fractions import Fraction

from tenfoot.engine import events
from tenfoot.engine.checks_in_play import passes
from tenfoot.engine.conditions import is_immune
from tenfoot.engine.odds import odds
from tenfoot.engine.play import Play
from tenfoot.engine.world import Creature
from tenfoot.rulebook.effects.effects import Save
from tenfoot.rulebook.fights.combat import Combat
from tenfoot.rulebook.fights.steps import Facts, Step, Tweaks


def saves(
    play: Play,
    who: Creature,
    against: str,
    dc: int | None = None,
    bonus: int = 0,
    tweaks: Tweaks | None = None,
    cause: str = "",
    by: Creature | None = None,
    *,
    spell: bool = False,
    kind: str = "",
) -> bool:
    """Makes a saving throw for `who`, and says whether it succeeds. `by` is the creature that forced it.

    In rules where monsters never roll, a character rolls against the monster instead. If `spell` is true, `by` is the
    foe in the save's check. `kind` is the kind of harm, such as fire.
    """
    if who.warded and is_immune(who, against):
        play.tell(events.Unaffected, who, against)
        return True
    facts = _facts_of_a_save(play.game.combat, against, dc, bonus, cause, kind)
    roll = _roll_for(play, who, by, spell=spell)
    return roll is None or passes(play, roll.step, roll.me, roll.foe, facts, tweaks) == (roll.me is who)


def chance_to_save(play: Play, who: Creature, save: Save, cause: str, by: Creature, *, spell: bool) -> Fraction:
    """The exact chance that `saves` is true."""
    roll = _roll_for(play, who, by, spell=spell)
    if roll is None or (who.warded and is_immune(who, save.against)):
        return Fraction(1)
    facts = _facts_of_a_save(play.game.combat, save.against, save.dc, save.bonus, cause, save.kind)
    success = odds(roll.step.check, roll.step.situation(roll.me, roll.foe, play.world, facts)).success
    return success if roll.me is who else 1 - success


@dataclass(slots=True)
class _Roll:
    """The step that settles a save, who rolls it, and against whom."""

    step: Step
    me: Creature
    foe: Creature | None


def _roll_for(play: Play, who: Creature, by: Creature | None, *, spell: bool) -> _Roll | None:
    """None if a character would have to roll against the monster, and none stands."""
    combat = play.game.combat
    if not (who.group and combat.has_step("monster_save")):
        return _Roll(combat.step("save"), who, by if spell else None)
    step = combat.step("monster_save")
    if step.by_monster:
        return _Roll(step, who, by)
    standing = [each for each in (play.world.fight.party if play.world.fight else play.world.party) if each.standing]
    caster = by if by and not by.group else step.pick("character", standing) if standing else None
    return _Roll(step, caster, who) if caster else None


def _facts_of_a_save(combat: Combat, against: str, dc: int | None, bonus: int, cause: str, kind: str) -> Facts:
    dc = combat.default_dc if dc is None else dc
    return ("against", against), ("dc", dc), ("bonus", bonus), ("cause", cause), ("kind", kind)
