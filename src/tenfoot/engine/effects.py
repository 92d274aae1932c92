"""Carries out each of the effects that rules can ask for."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from tenfoot.engine import changes, checks, conditions, events, wounds
from tenfoot.engine.fights.arrivals import summon
from tenfoot.engine.fights.attacks import extra_attack
from tenfoot.engine.moments import Moment
from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError
from tenfoot.rulebook import effects
from tenfoot.rulebook.checks import Check
from tenfoot.rulebook.steps import Step, Tweaks
from tenfoot.words import key, match


def perform(moment: Moment, effect: effects.Effect) -> bool | None:
    """An effect on `it` comes to nothing when that is nobody."""
    if on_it := _ON_IT.get(type(effect)):
        return moment.it is not None and on_it(moment, moment.it, *effect)
    return _ON_THE_WORLD[type(effect)](moment, *effect)


def _save(moment: Moment, it: Creature, against: str, dc: int | None, bonus: int) -> bool:
    known = not (moment.me and moment.me.hidden) and (moment.held is None or moment.held.known)
    cause = moment.owner if known else ""
    return checks.saves(moment.play, it, against, dc, bonus, None, cause, moment.me, spell="spell" in moment.others)


def _gain(moment: Moment, it: Creature, name: str, rounds: float | None) -> None:
    conditions.gain(moment.play, it, moment.play.game.condition(name), moment.source, rounds)


def _lose(moment: Moment, it: Creature, name: str) -> None:
    """The condition of that name, or else all that count as it.

    A creature's rules let go of its own victims only. An item, a spell, a check or the clock frees anyone.
    """
    game = moment.play.game
    condition = game.condition(name)
    is_a_word = condition.name not in game.rules.conditions and condition.name not in game.rules.spells
    frees_anyone = not moment.me or moment.rule is None or moment.rule.is_a_use
    for held in it.conditions:
        is_meant = held.condition is condition or (is_a_word and match(name, held.condition.section.counts_as))
        if is_meant and (frees_anyone or held.source in (None, moment.source)):
            conditions.end(moment.play, held)


def _offer(moment: Moment, it: Creature, choice: str, matters: bool) -> bool:
    """A monster takes a choice when it matters. A character is asked then, unless they have said otherwise."""
    play, order, blow = moment.play, it.standing_orders.get(key(choice)), moment.others.get("blow")
    if tactic := not it.is_monster and play.choosing.get(key(choice)):
        matters = tactic.run(moment)
    if it.is_monster or not (order or matters):
        taken = matters
    elif order in ("always", "never"):
        taken = order == "always"
    else:
        question = "Will {} {}, against a blow of {} with {} hp left?" if blow else "Will {} {}?"
        play.rolling(question, it, choice, blow and blow.amount, it.hp, moment.me, *moment.others.values(), by=it)
        taken = play.dice.choose(matters)
    if taken:
        play.tell(events.Chose, it, choice)
    return taken


def _check(moment: Moment, name: str, inputs: Any) -> bool:
    others = (each for each in (moment.get("foe"), moment.source) if isinstance(each, Creature))
    foe = next((each for each in others if each is not moment.it), None)
    return checks.passes(moment.play, _step(moment.play.game.rules.checks[name]), moment.it, foe, tweaks=Tweaks(inputs))


@lru_cache(maxsize=1024)
def _step(check: Check) -> Step:
    return Step(check)


def _change_count(moment: Moment, name: str, value: Any, adds: bool) -> None:
    now = changes.new_count(moment.label, name, moment[name] + value if adds else value)
    if held := moment.held:
        held.counts[name] = now
        if held.condition.numbers or held.condition.sways:
            conditions.recount(held.bearer)
    elif moment.rule:
        changes.set_count(moment["me"], name, now)
    else:
        moment[name] = moment.others[name] = now


def _change_field(moment: Moment, name: str, value: Any, adds: bool, whose: object) -> None:
    if isinstance(whose, Creature):
        changes.change_field(moment.play, whose, name, value, adds=adds)


def _lessen(moment: Moment, amount: int) -> None:
    moment.others["blow"] = wounds.lessened(moment.others["blow"], amount, moment["me"].hp)


def _instead(moment: Moment, does: str, wide: bool | None) -> None:
    moment.play.tell(events.DidInstead, moment["me"], does)
    moment.others["area"] = moment.others["aim"](wide)


def _roll_table(moment: Moment, name: str, modifier: int, times: int) -> None:
    from tenfoot.engine.tables.links import Call, table_named
    from tenfoot.engine.tables.rolling import MAX_ROLLS, roll_table

    if table := table_named(moment.play.world, name):
        if times > MAX_ROLLS:
            raise TenfootError(f"{moment.label}: A table can be rolled at most {MAX_ROLLS:,} times at once.")
        for _ in range(times):
            roll_table(moment.play, Call(table), modifier=modifier, who=moment.it)
    else:
        moment.play.tell(events.TablesMissing, (name,))


def _with_play(act: Callable[..., Any]) -> Callable[..., Any]:
    return lambda moment, *facts: act(moment.play, *facts)


_ON_IT: dict[type, Callable[..., Any]] = {
    effects.Attack: _with_play(extra_attack),
    effects.Hurt: _with_play(wounds.hurt),
    effects.Heal: _with_play(wounds.heal),
    effects.PutOut: _with_play(conditions.put_out),
    effects.Carry: _with_play(changes.carry),
    effects.Gain: _gain,
    effects.Lose: _lose,
    effects.Save: _save,
    effects.Offer: _offer,
}
_ON_THE_WORLD: dict[type, Callable[..., bool | None]] = {
    effects.MakeCheck: _check,
    effects.ChangeCount: _change_count,
    effects.ChangeField: _change_field,
    effects.ChangeParty: _with_play(changes.change_party),
    effects.RollTable: _roll_table,
    effects.Lessen: _lessen,
    effects.Instead: _instead,
    effects.Summon: lambda moment, count, monster: summon(moment.play, moment.source, count, monster, moment.label),
}
