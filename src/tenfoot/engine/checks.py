"""Checks that fights and rules call for."""

from typing import Any

from tenfoot.engine import events
from tenfoot.engine.attempts import Made, bar, make
from tenfoot.engine.cache import Context
from tenfoot.engine.conditions import is_immune
from tenfoot.engine.play import Play, Sequel
from tenfoot.engine.world import Creature
from tenfoot.rulebook.checks import SUCCESSES, WORLD
from tenfoot.rulebook.combat import Combat
from tenfoot.rulebook.effects import Effect, Save, Stage
from tenfoot.rulebook.steps import Facts, Step, Tweaks
from tenfoot.rulebook.triggers import Rule

# The grade, and what the check goes on to do.
Verdict = tuple[str | None, Sequel | None]


def sequel_of(made: Made) -> Sequel | None:
    kept = made.kept
    if not kept.outcome.deeds:
        return None
    values = {name: value for name, value in kept.scope.items() if name not in ("me", "foe", "party", WORLD)}
    return Sequel(made.check, kept.outcome, values, kept.scope.formulas)


def verdict(
    at: Context, step: Step, me: Any, foe: Any, facts: Facts = (), tweaks: Tweaks | None = None, called_for: bool = True
) -> Verdict:
    """Makes a step's check, and changes nothing."""
    check, witness = step.check, at.witness
    reasons = [str(value) for name, value in facts if name in ("against", "cause") and value]
    what = check.title.lower() + (f" ({', '.join(reasons)})" if reasons else "")
    with witness.secretly(check.secret):
        witness.rolling("{1}'s {0}" if me else "{0}", what, me, foe, by=me, called_for=called_for)
        made = make(check, step.situation(me, foe, at.world, facts, tweaks), at.dice)
        witness.tell(events.Checked, made, me, foe, reasons, bool(step.role))
    return made.kept.outcome.grade, sequel_of(made)


def _verdict(at: Context, step: Step, facts: Facts, tweaks: Tweaks | None) -> Verdict:
    return verdict(at, step, at.me, at.foe, facts, tweaks)


def follow_up(play: Play, sequel: Sequel, me: Creature | None, foe: Creature | None) -> None:
    with play.witness.secretly(sequel.check.secret):
        play.follow(sequel, me, foe)


def tries(play: Play, step: Step, me: Creature, foe: Creature | None) -> bool:
    """Makes a check unless it is barred, and says whether it did."""
    if play.cache.run(play, me, foe, (_is_barred, step)):
        return False
    passes(play, step, me, foe)
    return True


def _is_barred(at: Context, step: Step) -> bool:
    return bar(step.check, step.check.scope(step.situation(at.me, at.foe, at.world))) is not None


def passes(
    play: Play,
    step: Step,
    me: Creature | None,
    foe: Creature | None = None,
    facts: Facts = (),
    tweaks: Tweaks | None = None,
) -> bool:
    grade, sequel = play.cache.run(play, me, foe, (_verdict, step, facts, tweaks))
    if sequel:
        follow_up(play, sequel, me, foe)
    return grade in SUCCESSES


def party_prevails(
    play: Play, step: Step, character: Creature, monster: Creature, tweaks: Tweaks | None = None
) -> bool:
    """Success favours whichever side rolls."""
    me, foe = (monster, character) if step.by_monster else (character, monster)
    return passes(play, step, me, foe, tweaks=tweaks) != step.by_monster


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
) -> bool:
    """Where monsters never roll, one's save is settled by the character whom it is forced `by`.

    Against a `spell`, its caster is the save's foe.
    """
    combat = play.game.combat
    if who.warded and is_immune(who, against):
        play.tell(events.Unaffected, who, against)
        return True
    facts = _facts_of_a_save(combat, against, dc, bonus, cause)
    if who.group and combat.has_step("monster_save"):
        step = combat.step("monster_save")
        if step.by_monster:
            return passes(play, step, who, by, facts, tweaks)
        standing = [
            each for each in (play.world.fight.party if play.world.fight else play.world.party) if each.standing
        ]
        caster = by if by and not by.group else step.pick("character", standing) if standing else None
        return caster is None or not passes(play, step, caster, who, facts, tweaks)
    return passes(play, combat.step("save"), who, by if spell else None, facts, tweaks)


def _facts_of_a_save(combat: Combat, against: str, dc: int | None, bonus: int, cause: str) -> Facts:
    return ("against", against), ("dc", combat.default_dc if dc is None else dc), ("bonus", bonus), ("cause", cause)


class _Foreseeing(Stage):
    __slots__ = ("at", "combat", "effects")
    at: Context
    combat: Combat
    effects: tuple[Effect, ...]

    def perform(self, effect: Effect) -> bool | None:
        if not isinstance(effect, Save):
            self.effects += (effect,)
            return None
        facts = _facts_of_a_save(self.combat, *effect, "")
        return verdict(self.at, self.combat.step("save"), self.at.me, None, facts)[0] in SUCCESSES


def foreseen(at: Context, rule: Rule, combat: Combat) -> tuple[Effect, ...]:
    """What a rule of the foe's does, where a save does nothing but succeed or fail."""
    stage = _Foreseeing(it=at.me, me=at.foe)
    stage.dice, stage.formulas, stage.at, stage.combat, stage.effects = at.dice, {}, at, combat, ()
    if not rule.test or rule.test.run(stage):
        rule.deeds[0].run(stage)
    return stage.effects
