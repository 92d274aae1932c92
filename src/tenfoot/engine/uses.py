"""Using items, and casting spells."""

from collections.abc import Mapping, Sequence
from typing import Any

from tenfoot.engine import events
from tenfoot.engine.checks_in_play import passes
from tenfoot.engine.conditions import gain
from tenfoot.engine.play import Play
from tenfoot.engine.targets import affectable, candidates_for, within_reach
from tenfoot.engine.things.picking import Picked
from tenfoot.engine.things.using import is_part_burnt, spend, thing_for, why_spent
from tenfoot.engine.world import Creature
from tenfoot.errors import Advice, TenfootError
from tenfoot.rulebook.effects.remarks import Remarks
from tenfoot.rulebook.fields import Field, read_values
from tenfoot.rulebook.fights.steps import Step, Tweaks
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.things.items_and_spells import LASTS, Use


def inputs_of(game: Game, used: Use) -> dict[str, Field]:
    """What can be given as an item is used, or a spell is cast."""
    return {**(game.casting.inputs if used.is_a_spell else {}), **used.inputs}


def facts_of_use(play: Play, user: Creature, used: Use, given: Mapping[str, object]) -> dict[str, Any]:
    """What its formulas read besides the world: its inputs, and for a spell, `spell`."""
    values = read_values(f"input of {used.name}", given, inputs_of(play.game, used)) if given else {}
    about: dict[str, Any] = {}
    for name, each in used.inputs.items():
        about[name] = values.pop(name, each.default)
    if used.is_a_spell:
        # The values that are left are for the inputs that all spells share.
        shared = tuple(values.items())
        about["spell"] = user.usual.memoised(play.game.casting.facts, used.name, shared)
    return about


def _tell_inputs(play: Play, user: Creature, used: Use, about: Mapping[str, Any]) -> None:
    if inputs := inputs_of(play.game, used):
        values = {name: about[name] if name in used.inputs else about["spell"][name] for name in inputs}
        play.tell(events.GaveInputs, user, values)


def why_not_use(
    play: Play,
    user: Creature,
    item: Use,
    given: Mapping[str, object] = {},
    picked: Picked | None = None,
    *,
    blind: bool = False,
) -> str | None:
    picked = picked or thing_for(play.world, user, item)
    if (reason := why_spent(user, item, picked)) or (picked and is_part_burnt(picked.thing)):
        return reason
    return _first_bar(play, user, item, given, [item.barred], blind=blind)


def why_not_cast(
    play: Play, caster: Creature, spell: Use, given: Mapping[str, object] = {}, *, blind: bool = False
) -> str | None:
    """Why the caster cannot cast this spell, or None if they can. A monster always can."""
    bars = [play.game.casting.barred, spell.barred]
    return None if caster.is_monster else _first_bar(play, caster, spell, given, bars, blind=blind)


def _first_bar(
    play: Play, user: Creature, used: Use, given: Mapping[str, object], bars: list[Remarks], *, blind: bool
) -> str | None:
    """If `blind`, only a reason that is no secret, and that rests on nothing but the user and what they use."""
    about = facts_of_use(play, user, used, given)
    scope = play.scope(used.name, user, about)
    for barred in bars:
        if reason := (barred.reading_only("me", "was_hit", *about) if blind else barred).first(scope):
            return reason
    return None


def refuse(reason: str | None) -> None:
    if reason:
        raise TenfootError(reason, Advice.ANYWAY)


def use(
    play: Play,
    user: Creature,
    item: Use,
    named: Sequence[Creature] = (),
    given: Mapping[str, object] = {},
    picked: Picked | None = None,
) -> None:
    """Uses the thing that is `picked`, or else any that is this item. What an unnamed one does is a secret."""
    about, picked = facts_of_use(play, user, item, given), picked or thing_for(play.world, user, item)
    unnamed = picked.thing.changed(count=1).seen_phrase if picked and picked.thing.looks else ""
    play.tell(events.Used, user, item.name, next((each for each in named if each is not user), None), unnamed)
    spend(play, user, item, picked)
    if picked and is_part_burnt(picked.thing):
        return
    with play.witness.secretly(bool(unnamed)):
        _tell_inputs(play, user, item, about)
        if spell := item.casts:
            _affect(play, user, spell, _targets(play, user, spell, named), facts_of_use(play, user, spell, {}))
        if item.rule.deeds or item.rule.say.text or not (spell or getattr(item.section, "lit", None)):
            _affect(play, user, item, _targets(play, user, item, named), about)
        play.fire("I use", user, {"used": item.name})


def cast(
    play: Play,
    caster: Creature,
    spell: Use,
    named: Sequence[Creature] = (),
    tweaks: Tweaks | None = None,
    given: Mapping[str, object] = {},
) -> bool:
    """Casts a spell, and says whether it worked.

    If the rules have [fight.spell], a character must pass that check for a spell that allows monsters no save.
    """
    about = facts_of_use(play, caster, spell, given)
    play.tell(events.CastSpell, caster, spell.name, named[0] if len(named) == 1 and named[0] is not caster else None)
    _tell_inputs(play, caster, spell, about)
    play.fire("I cast", caster, about)
    targets = _targets(play, caster, spell, named)
    foes = [each for each in targets if each.group]
    step = step_for_spell(play.game, caster, spell) if foes else None
    if step and not passes(play, step, caster, step.pick("monster", foes), tweaks=tweaks):
        play.tell(events.Spared, spell.name, targets)
        return False
    _affect(play, caster, spell, targets, about)
    return True


def step_for_spell(game: Game, caster: Creature, spell: Use) -> Step | None:
    """The check that the caster must pass for the spell to work on monsters, if there is one."""
    is_rolled_for = spell.rule.deeds and not (spell.allows_a_save or caster.group)
    return game.combat.step("spell") if is_rolled_for and game.combat.has_step("spell") else None


def _targets(play: Play, user: Creature, used: Use, named: Sequence[Creature]) -> list[Creature]:
    among = named or candidates_for(play.world, used.aim, user)
    fit = affectable(play, used.aim, user, among, used.harms)
    if (not fit or (named and used.aim.is_for_several)) and len(fit) < len(among):
        play.tell(events.Spared, used.name, [each for each in among if each not in fit])
    if used.section.about and not (among and (used.rule.deeds or used.rule.say.text)):
        play.tell(events.LeftToReferee, user, used.section.about)
    return within_reach(play, used.aim, user, fit, used.name)


def _affect(play: Play, user: Creature, used: Use, targets: list[Creature], about: Mapping[str, Any]) -> None:
    others = {**about, "targets": targets}
    if used.firsts and targets:
        play.rolling("{}'s {}", user, used.name, by=user)
        scope = play.scope(used.name, user, others)
        scope["foe"] = targets[0]
        for name, each in used.firsts.items():
            others[name] = each.run(scope)
        play.tell(events.RolledFor, used.name)
    for target in targets:
        play.run(used.rule, user, others | {"target": target})
        # An item that only lasts gives a condition of its own name, so that its time is kept.
        if LASTS in used.firsts and not used.rule.deeds:
            openly = not (user.is_monster or used.firsts[LASTS].rolls)
            gain(play, target, play.game.condition(used.name), rounds=others[LASTS], openly_timed=openly)
