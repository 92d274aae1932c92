"""The chance that a spell or an item takes full effect on a target."""

from collections.abc import Mapping
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from tenfoot.dice.sources import Blank, Dice, Highest
from tenfoot.engine.odds import odds
from tenfoot.engine.play import Play
from tenfoot.engine.rule_scope import RuleScope
from tenfoot.engine.saving_throws import chance_to_save
from tenfoot.engine.uses import facts_of_use, step_for_spell
from tenfoot.engine.world import Creature
from tenfoot.rulebook.effects.effects import Effect, MakeCheck, Save
from tenfoot.rulebook.fights.steps import Step, Tweaks
from tenfoot.rulebook.things.items_and_spells import Use


class _Hurdle(NamedTuple):
    """A roll that stands between a use and its full effect, and whose roll it is."""

    roll: Save | MakeCheck
    of: Creature | None


class _DryRun(RuleScope):
    """Changes nothing. It notes each roll that is called for, and has each check passed and each save failed."""

    __slots__ = ("hurdles",)
    hurdles: list[_Hurdle]

    def perform(self, effect: Effect) -> bool:
        if isinstance(effect, Save | MakeCheck):
            self.hurdles.append(_Hurdle(effect, self.it))
        return isinstance(effect, MakeCheck)


def chance_of_full_effect(
    play: Play, user: Creature, used: Use, target: Creature, given: Mapping[str, object] = {}
) -> Fraction | None:
    """The exact chance that the user passes each check and the target fails each save.

    None if there is no such roll, or if other dice or rolls have a say in it.
    """
    step = step_for_spell(play.game, user, used) if used.is_a_spell and target.is_monster else None
    if used.casts:
        used, given = used.casts, {}
    if not (used.footprint.asks or step) or (step and used.aim.is_for_several):
        return None
    about = facts_of_use(play, user, used, given)
    hurdles, with_other_dice = (_hurdles(play, user, used, target, about, dice) for dice in (Highest(), Blank()))
    if hurdles != with_other_dice:
        return None
    chances = [_chance_to_pass(play, step, user, target, Tweaks())] if step else []
    for roll, of in hurdles:
        if isinstance(roll, Save) and of is target:
            chances.append(1 - chance_to_save(play, target, roll, used.name, user, spell=used.is_a_spell))
        elif isinstance(roll, MakeCheck) and of is user:
            check = Step(play.game.rules.checks[roll.check])
            chances.append(_chance_to_pass(play, check, user, target, Tweaks(roll.inputs)))
        else:
            return None
    return prod(chances, start=Fraction(1)) if chances else None


def _chance_to_pass(play: Play, step: Step, user: Creature, target: Creature, tweaks: Tweaks) -> Fraction:
    return odds(step.check, step.situation(user, target, play.world, tweaks=tweaks)).success


def _hurdles(
    play: Play, user: Creature, used: Use, target: Creature, about: Mapping[str, Any], dice: Dice
) -> list[_Hurdle]:
    scope = _DryRun(me=user, it=user, foe=target)
    scope.dice, scope.play, scope.owner, scope.rule, scope.held = dice, play, used.name, used.rule, None
    scope.me, scope.it, scope.hurdles = user, user, []
    scope.others = {**about, "targets": [target], "target": target}
    for name, each in used.firsts.items():
        scope.others[name] = each.run(scope)
    scope["it"] = scope.it = target
    for deed in used.rule.deeds:
        deed.run(scope)
    return scope.hurdles
