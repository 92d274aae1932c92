"""Carries out each of the effects that rules can ask for."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tenfoot.caching import cached_on_first_argument
from tenfoot.engine import changes, checks_in_play, conditions, events, wounds
from tenfoot.engine.rule_scope import RuleScope
from tenfoot.engine.saving_throws import saves
from tenfoot.engine.things import flames, thing_effects, treasure
from tenfoot.engine.world import Creature
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.effects import effects
from tenfoot.rulebook.effects.conditions import LEVELS, Condition
from tenfoot.rulebook.fights.steps import Step, Tweaks
from tenfoot.rulebook.profiles import Profile
from tenfoot.words import key, match


def perform(scope: RuleScope, effect: effects.Effect) -> bool | None:
    """Carries out an effect, and gives the answer if it is a question."""
    kind = type(effect)
    if kind not in effects.ON_IT:
        return _HANDLERS[kind](scope, *effect)
    it = scope.it or _in_the_world(scope, scope.get("it"))
    return it is not None and _HANDLERS[kind](scope, it, *effect)


def _in_the_world(scope: RuleScope, someone: object) -> Creature | None:
    """The Creature that an effect should change, or None if there is none to change.

    That is so when a check was made for nobody, or against a monster that was only looked up in the bestiary.
    """
    if someone is None and scope.rule is None and scope.owner not in scope.play.passed_over:
        scope.play.passed_over.add(scope.owner)
        scope.play.tell(events.ActedOnNobody, scope.owner)
    if someone is None or isinstance(someone, Creature):
        return someone
    if not isinstance(someone, Profile):
        raise TypeError(f"{scope.label} acts on a stand-in, which cannot be changed.")
    if someone["name"] not in scope.play.passed_over:
        scope.play.passed_over.add(someone["name"])
        scope.play.tell(events.NotInPlay, someone["name"])
    return None


def _save(scope: RuleScope, it: Creature, against: str, dc: int | None, bonus: int, kind: str) -> bool:
    known = not (scope.me and scope.me.hidden) and (scope.held is None or scope.held.known)
    cause = scope.owner if known else ""
    return saves(scope.play, it, against, dc, bonus, None, cause, scope.me, spell="spell" in scope.others, kind=kind)


def _gain(scope: RuleScope, it: Creature, name: str, rounds: float | None, levels: int, secretly_timed: bool) -> None:
    """Players know how long their own spells and items last, unless that is rolled."""
    openly = None
    if secretly_timed:
        openly = False
    elif rounds is not None and scope.rule and scope.rule.is_a_use and scope.me and not scope.me.is_monster:
        openly = True
    condition = scope.play.game.condition(name)
    conditions.gain(scope.play, it, condition, scope.source, rounds, levels=levels, openly_timed=openly)


def _lose(scope: RuleScope, it: Creature, name: str, levels: int | None) -> None:
    """Ends the named condition on a creature or, if no condition has that name, all that count as it.

    A creature's own rules cannot end a condition tied to another source. An item, spell, check or the clock can.
    """
    game = scope.play.game
    condition = game.condition(name)
    frees_anyone = not scope.me or scope.rule is None or scope.rule.is_a_use

    def is_meant(other: Condition) -> bool:
        if other is condition:
            return True
        is_a_word = condition.name not in game.rules.conditions and condition.name not in game.rules.spells
        return is_a_word and bool(match(name, other.section.counts_as))

    for held in it.conditions:
        if is_meant(held.condition) and (frees_anyone or held.source in (None, scope.source)):
            if levels is None or not held.condition.section.stacks or held.by_thing:
                flames.lose(scope.play, held)
            elif levels > 0:
                conditions.set_levels(scope.play, held, held.levels - levels)
    # What puts out the whole party's lights does not spare those that nobody is holding up.
    if scope.rule and scope.rule.who in ("party", "living"):
        for picked, glow in flames.unattended(scope.play):
            if is_meant(glow):
                flames.put_out(scope.play, *picked)


def _offer(scope: RuleScope, it: Creature, choice: str, matters: bool) -> bool:
    """Offers a choice, and says whether it is taken.

    When it `matters`, a monster takes it and a character is asked, unless standing orders say otherwise.
    """
    play, order, blow = scope.play, it.standing_orders.get(key(choice)), scope.others.get("blow")
    if tactic := not it.is_monster and play.choosing.get(key(choice)):
        matters = tactic.run(scope)
    if it.is_monster or not (order or matters):
        taken = matters
    elif order in ("always", "never"):
        taken = order == "always"
    else:
        question = "Will {} {}, against a blow of {} with {} hp left?" if blow else "Will {} {}?"
        play.rolling(question, it, choice, blow and blow.amount, it.hp, scope.me, *scope.others.values(), by=it)
        taken = play.dice.choose(matters)
    if taken:
        play.tell(events.Chose, it, choice)
    return taken


def _check(scope: RuleScope, name: str, inputs: Any) -> bool:
    others = (each for each in (scope.get("foe"), scope.source) if isinstance(each, Creature))
    foe = next((each for each in others if each is not scope.it), None)
    return checks_in_play.passes(
        scope.play, _step(scope.play.game.rules.checks[name]), scope.it, foe, tweaks=Tweaks(inputs)
    )


@cached_on_first_argument
def _step(check: Check) -> Step:
    return Step(check)


def _change_count(scope: RuleScope, name: str, value: Any, adds: bool) -> None:
    now = changes.new_count(scope.label, name, scope[name] + value if adds else value)
    if (held := scope.held) and name == LEVELS and held.condition.section.stacks:
        conditions.set_levels(scope.play, held, int(str(now)))
    elif held:
        held.counts[name] = now
        if held.condition.numbers or held.condition.modifiers:
            conditions.recount(held.bearer)
    elif scope.rule:
        changes.set_count(scope["me"], name, now)
    else:
        scope[name] = scope.others[name] = now


def _change_field(scope: RuleScope, name: str, value: Any, adds: bool, whose: object) -> None:
    if creature := _in_the_world(scope, whose):
        changes.change_field(scope.play, creature, name, value, adds=adds)


def _lessen(scope: RuleScope, amount: int) -> None:
    _deal(scope, scope.others["blow"].amount - max(0, amount))


def _deal(scope: RuleScope, amount: int) -> None:
    blow, target = scope.others["blow"], scope.others.get("target")
    was = blow.amount
    blow.deal(amount, (target or scope["me"]).hp)
    # Each change to an attack is told as it is made, as its dice are forgotten once the next rule is played.
    if target and (blow.amount != was or (scope.rule and scope.rule.footprint.throws_dice)):
        scope.play.tell(events.BlowChanged, scope["me"], target, was, blow.amount, blow.wound.rolled)
        blow.wound = replace(blow.wound, rolled=())


def _put_out(scope: RuleScope, creature: Creature, how: str) -> None:
    # Otherwise the rule that spared it as it fell would spare it again, for ever.
    has_fallen = bool(creature.out and creature.max_hp and not creature.hp)
    conditions.put_out(scope.play, creature, how, falls=not has_fallen)


def _instead(scope: RuleScope, does: str, wide: bool | None) -> None:
    scope.play.tell(events.DidInstead, scope["me"], does)
    scope.others["area"] = scope.others["aim"](wide)


def _roll_table(scope: RuleScope, name: str, modifier: int, times: int, stops_time: bool) -> None:
    from tenfoot.engine.table_rolls.rolling import roll_several

    roll_several(scope.play, name, times, modifier=modifier, who=scope.it, label=scope.label)
    scope.play.stops_time |= stops_time


def _attack(scope: RuleScope, attacker: Creature) -> None:
    from tenfoot.engine.fights.attacks import extra_attack

    extra_attack(scope.play, attacker, scope.others.get("target"))


def _summon(scope: RuleScope, count: int, monster: str | None) -> None:
    from tenfoot.engine.fights.arrivals import summon

    summon(scope.play, scope.source, count, monster, scope.label)


def _with_play(act: Callable[..., Any]) -> Callable[..., Any]:
    return lambda scope, *facts: act(scope.play, *facts)


_HANDLERS: dict[type, Callable[..., bool | None]] = {
    effects.Attack: _attack,
    effects.Hurt: _with_play(wounds.hurt),
    effects.Heal: _with_play(wounds.heal),
    effects.PutOut: _put_out,
    **thing_effects.HANDLERS,
    effects.Gain: _gain,
    effects.Lose: _lose,
    effects.Save: _save,
    effects.Offer: _offer,
    effects.MakeCheck: _check,
    effects.ChangeCount: _change_count,
    effects.ChangeField: _change_field,
    effects.ChangeParty: _with_play(treasure.change_party),
    effects.RollTable: _roll_table,
    effects.Lessen: _lessen,
    effects.Deal: _deal,
    effects.Stand: lambda scope: conditions.stand(scope.play, scope["me"]),
    effects.Instead: _instead,
    effects.Summon: _summon,
}
