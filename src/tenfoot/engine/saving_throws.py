"""Saving throws: who rolls one, and by which of the fight's steps."""

from fractions import Fraction

from tenfoot.engine import events
from tenfoot.engine.checks_in_play import Verdict, follow_up, verdict
from tenfoot.engine.conditions import is_immune
from tenfoot.engine.odds import odds
from tenfoot.engine.play import Play
from tenfoot.engine.pure_calls import Context
from tenfoot.engine.world import Creature
from tenfoot.rulebook.checks.check import SUCCESSES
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
    step, roller, foe = _rolled_as(play, who, by, spell)
    if roller is None:
        return True
    grade, follow, _ = play.evaluate(roller, foe, (_verdict, step, against, dc, bonus, cause, kind, tweaks))
    if follow:
        follow_up(play, follow, roller, foe)
    return (grade in SUCCESSES) == (roller is who)


def _verdict(
    at: Context, step: Step, against: str, dc: int | None, bonus: int, cause: str, kind: str, tweaks: Tweaks | None
) -> Verdict:
    return verdict(at, step, at.me, at.foe, _facts_of_a_save(at.game.combat, against, dc, bonus, cause, kind), tweaks)


def chance_to_save(play: Play, who: Creature, save: Save, cause: str, by: Creature, *, spell: bool) -> Fraction:
    """The exact chance that `saves` is true."""
    step, roller, foe = _rolled_as(play, who, by, spell)
    if roller is None or (who.warded and is_immune(who, save.against)):
        return Fraction(1)
    facts = _facts_of_a_save(play.game.combat, save.against, save.dc, save.bonus, cause, save.kind)
    success = odds(step.check, step.situation(roller, foe, play.world, facts)).success
    return success if roller is who else 1 - success


def _rolled_as(
    play: Play, who: Creature, by: Creature | None, spell: bool
) -> tuple[Step, Creature | None, Creature | None]:
    """The step that settles a save, who rolls it and against whom. If a character must and none stands, nobody does."""
    combat = play.game.combat
    if not (who.group and combat.has_step("monster_save")):
        return combat.step("save"), who, by if spell else None
    step = combat.step("monster_save")
    if step.by_monster:
        return step, who, by
    standing = [each for each in (play.world.fight.party if play.world.fight else play.world.party) if each.standing]
    return step, by if by and not by.group else step.pick("character", standing) if standing else None, who


def _facts_of_a_save(combat: Combat, against: str, dc: int | None, bonus: int, cause: str, kind: str) -> Facts:
    dc = combat.default_dc if dc is None else dc
    return ("against", against), ("dc", dc), ("bonus", bonus), ("cause", cause), ("kind", kind)
