"""Checks made in play, for a fight or a rule: rolled, told to the witness, and followed by their effects."""

from typing import Any, NamedTuple

from tenfoot.engine import events
from tenfoot.engine.play import FollowUp, Play, Role
from tenfoot.engine.pure_calls import Context
from tenfoot.engine.rolling_checks import MadeCheck, barring_row, roll_check
from tenfoot.engine.world import Creature
from tenfoot.rulebook.checks.check import SUCCESSES, WORLD
from tenfoot.rulebook.fights.steps import Facts, Step, Tweaks


class Verdict(NamedTuple):
    """How a check came out. `roll` is its dice alone, or 0 if it threw none."""

    grade: str | None
    follow_up: FollowUp | None
    roll: int


def follow_up_of(made: MadeCheck) -> FollowUp | None:
    """The effects that the check's outcome calls for, ready to run. None if it has none."""
    kept = made.kept
    if not kept.outcome.deeds:
        return None
    roles = {id(kept.scope[name]): Role(name) for name in ("me", "foe", WORLD) if name in kept.scope}

    def by_role(value: object) -> object:
        return tuple(map(by_role, value)) if type(value) is tuple else roles.get(id(value), value)

    values = {name: by_role(value) for name, value in kept.scope.items()}
    return FollowUp(made.check, kept.outcome, values, kept.scope.formulas)


def verdict(
    at: Context, step: Step, me: Any, foe: Any, facts: Facts = (), tweaks: Tweaks | None = None, called_for: bool = True
) -> Verdict:
    """Makes a step's check, and changes nothing."""
    check, witness = step.check, at.witness
    reasons = [str(value) for name, value in facts if name in ("against", "cause") and value]
    what = check.title.lower() + (f" ({', '.join(reasons)})" if reasons else "")
    with witness.secretly(check.secret):
        witness.rolling("{1}'s {0}" if me else "{0}", what, me, foe, by=me, called_for=called_for)
        made = roll_check(check, step.situation(me, foe, at.world, facts, tweaks), at.dice)
        witness.tell(events.Checked, made, me, foe, reasons, bool(step.role))
    return Verdict(made.kept.outcome.grade, follow_up_of(made), made.kept.scope.get("roll", 0))


def _verdict(at: Context, step: Step, facts: Facts, tweaks: Tweaks | None) -> Verdict:
    return verdict(at, step, at.me, at.foe, facts, tweaks)


def follow_up(play: Play, follow: FollowUp, me: Creature | None, foe: Creature | None) -> None:
    with play.witness.secretly(follow.check.secret):
        play.follow(follow, me, foe)


def tries(play: Play, step: Step, me: Creature, foe: Creature | None) -> bool:
    """Makes a check unless it is barred, and says whether it did."""
    if play.evaluate(me, foe, (_is_barred, step)):
        return False
    passes(play, step, me, foe)
    return True


def _is_barred(at: Context, step: Step) -> bool:
    return barring_row(step.check, step.check.scope(step.situation(at.me, at.foe, at.world))) is not None


def passes(
    play: Play,
    step: Step,
    me: Creature | None,
    foe: Creature | None = None,
    facts: Facts = (),
    tweaks: Tweaks | None = None,
) -> bool:
    """Makes a step's check, runs its effects, and says whether it succeeded."""
    grade, follow, _ = play.evaluate(me, foe, (_verdict, step, facts, tweaks))
    if follow:
        follow_up(play, follow, me, foe)
    return grade in SUCCESSES


def party_prevails(
    play: Play, step: Step, character: Creature, monster: Creature, tweaks: Tweaks | None = None
) -> bool:
    """Makes a step's check, rolled by the character or the monster, and says whether the party won it."""
    me, foe = (monster, character) if step.by_monster else (character, monster)
    return passes(play, step, me, foe, tweaks=tweaks) != step.by_monster
