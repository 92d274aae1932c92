"""Plays rules: those that a trigger sets off, and what a check goes on to do."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from tenfoot.engine import events
from tenfoot.engine.aiming import fitting, in_view, within_reach
from tenfoot.engine.checks import foreseen
from tenfoot.engine.effects import perform
from tenfoot.engine.moments import OF_THE_MOMENT, Moment
from tenfoot.engine.play import Play, Sequel
from tenfoot.engine.world import Creature, Held
from tenfoot.errors import TenfootError
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import NotGiven
from tenfoot.rulebook.checks import WORLD, Check
from tenfoot.rulebook.profiles import Someone
from tenfoot.rulebook.triggers import EVEN_IF_OUT, GROUPS, UNRESERVED_GROUPS, Rule
from tenfoot.words import listed

MAX_CHAIN = 25
MAX_CHAINED = 20_000
_SEVERAL = frozenset([*GROUPS, *UNRESERVED_GROUPS, *EVEN_IF_OUT])
_silent = lru_cache(maxsize=256)(Rule.silent)


class _Performed(Moment):
    __slots__ = ()
    perform = perform


class Interpreter(Play):
    @property
    def cause(self) -> str:
        return (
            re.sub(r"(?:(.*): )?(.*?)(?:, row \d+)?$", _owner_and_trait, self._chain[-1], count=1)
            if self._chain
            else ""
        )

    def fire(self, trigger: str, creature: Creature | None, others: dict[str, Any] | None = None) -> None:
        others = {} if others is None else others
        for rule in (creature.triggers if creature else self.game.clock_triggers).get(trigger, ()):
            if rule.attack is not None and rule.attack != others["blow"].attack:
                continue
            if rule.every != 1 and not self._is_due(rule, trigger):
                continue
            if rule.needs_an_encounter and not (self.world.fight or self.world).met:
                continue
            if self.heard or not (rule.can_be_foreseen and self._foresee(rule, creature, others)):
                self.run(rule, creature, others)
        if creature and creature.conditions:
            self.fire_conditions(trigger, creature, others)

    def _foresee(self, rule: Rule, me: Creature | None, others: dict[str, Any]) -> bool:
        """Plays a rule from the cache, if it is for a character in a fight. Most come to nothing."""
        it = me if rule.who == "me" else others.get(rule.who or "")
        if not (it and it.fighting and (combat := self.game.combat).saves_only_decide) or it.group or it.out:
            return False
        for effect in self.cache.run(self, it, me, (foreseen, rule, combat)):
            moment, chain = self._moment(rule, me, others, None), self._link(rule.key)
            moment.it = it
            perform(moment, effect)
            self._chain = chain
        return True

    def fire_conditions(self, trigger: str, creature: Creature, others: dict[str, Any]) -> None:
        for held in creature.conditions:
            for rule in held.condition.triggers.get(trigger, ()):
                if held in held.bearer.conditions and (rule.every == 1 or self._is_due(rule, trigger)):
                    self.run(rule, creature, others, held)

    def _is_due(self, rule: Rule, trigger: str) -> bool:
        unit = trigger.removesuffix(" ends")
        count: int = self.fight.round if unit == "round" else getattr(self.world, unit)
        return count % rule.every == 0

    def scope(self, owner: str, me: Creature | None, others: dict[str, Any] | None = None) -> Moment:
        moment = self._moment(_silent(owner), me, {} if others is None else others, None)
        moment.it = me
        moment.update({"it": me} if me else {})
        return moment

    def _moment(self, rule: Rule, me: Creature | None, others: dict[str, Any], held: Held | None) -> Moment:
        moment = _Performed(me=me) if me else _Performed()
        moment.dice, moment.play, moment.owner, moment.me = self.dice, self, rule.owner, me
        moment.others, moment.rule, moment.held = others, rule, held
        return moment

    def run(self, rule: Rule, me: Creature | None, others: dict[str, Any], held: Held | None = None) -> None:
        moment, chain = self._moment(rule, me, others, held), self._link(rule.key)
        if rule.secret:
            with self.witness.secretly():
                self._play_row(rule, moment)
        else:
            self._play_row(rule, moment)
        self._chain = chain

    def _play_row(self, rule: Rule, moment: Moment) -> None:
        me = moment.me
        for subject in [me] if rule.who == "me" else _subjects(moment, rule.who):
            if subject and subject is not me and subject.out and not (rule.is_a_use or rule.who in EVEN_IF_OUT):
                continue
            moment["it"] = moment.it = subject
            if rule.test:
                if self.heard:
                    self.witness.acting(moment.owner, subject)
                if not rule.test.run(moment):
                    if rule.has_one_test:
                        return
                    continue
            self._do(rule.deeds, moment)
            if rule.say.text:
                self.tell(events.Said, rule.say(moment), [each for each in (me, subject) if each])

    def follow(self, sequel: Sequel, me: Someone | None, foe: Someone | None) -> dict[str, Any]:
        check, outcome, values, formulas = sequel
        present: Mapping[str, Any] = {name: each for name, each in [("me", me), ("foe", foe)] if each}
        moment = _Performed({**values, **present, WORLD: self.world})
        moment.dice, moment.formulas, moment.play, moment.owner = self.dice, formulas, self, check.title
        moment.me, moment.others, moment.rule, moment.held = _creature(me), {}, None, None
        chain = self._link(check.name)
        # With nobody to act on, it can still change the party's counts.
        subjects = self._targets(check, me, foe) if outcome.who == "targets" else _subjects(moment, outcome.who)
        for subject in subjects or [None]:
            moment.it = _creature(subject)
            moment.update({"it": subject} if subject else {})
            self._do(outcome.deeds, moment)
        if outcome.say.text:
            self.tell(events.Said, outcome.say(moment), list(filter(None, map(_creature, (me, foe)))))
        self._chain = chain
        return moment.others

    def _targets(self, check: Check, me: Someone | None, foe: Someone | None) -> list[Any]:
        """The one that it was made against leads, and any others that it can affect follow."""
        aim = self.game.aim_of(check)
        if not (aim and isinstance(me, Creature) and isinstance(foe, Creature)):
            return []
        among = [foe, *(each for each in self.area or in_view(self.world, aim, me) if each is not foe)]
        return within_reach(self, aim, me, fitting(self.game, aim, me, among, foe=foe), check.title.lower())

    def _do(self, deeds: Sequence[Formula], moment: Moment) -> None:
        for deed in deeds:
            if self.heard:
                self.witness.acting(moment.owner, moment.it)
            deed.run(moment)

    def _link(self, name: str) -> tuple[str, ...]:
        """Adds to the chain, and gives it as it was."""
        chain = self._chain
        self._chained = self._chained + 1 if chain else 0
        if len(chain) >= MAX_CHAIN or self._chained > MAX_CHAINED:
            names = listed(dict.fromkeys(chain[len(chain) // 2 :]))
            raise TenfootError(f"These rules set each other off without end: {names}. Nothing has changed.")
        self._chain = (*chain, name)
        return chain


def _owner_and_trait(key: re.Match[str]) -> str:
    return f"{key[2]} ({key[1]})" if key[1] else key[2]


def _subjects(moment: Moment, who: str | None) -> list[Any]:
    if who in _SEVERAL:
        return list(OF_THE_MOMENT[who](moment))
    try:
        return [moment[who] if who else None]
    except NotGiven:
        return []


def _creature(someone: object) -> Creature | None:
    return someone if isinstance(someone, Creature) else None
