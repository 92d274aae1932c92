"""Plays rules: those that a trigger sets off, and what a check goes on to do."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from tenfoot.engine import events
from tenfoot.engine.effects import perform
from tenfoot.engine.play import FollowUp, Play, Role
from tenfoot.engine.rule_scope import RULE_NAMES, RuleScope
from tenfoot.engine.targets import affectable, candidates_for, within_reach
from tenfoot.engine.world import ActiveCondition, Creature
from tenfoot.errors import TenfootError
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import NotGiven
from tenfoot.rulebook.checks.check import WORLD, Check
from tenfoot.rulebook.effects.rule_rows import Rule
from tenfoot.rulebook.effects.value_names import EVEN_IF_OUT, GROUPS, UNRESERVED_GROUPS
from tenfoot.rulebook.profiles import Someone
from tenfoot.words import listed

MAX_CHAIN = 25
MAX_CHAINED = 20_000
_SEVERAL = frozenset([*GROUPS, *UNRESERVED_GROUPS, *EVEN_IF_OUT])
_silent = lru_cache(maxsize=256)(Rule.silent)


class _Performed(RuleScope):
    __slots__ = ()
    perform = perform


class Interpreter(Play):
    """The `Play` that really runs rules. A forecast and a rehearsal each use a subclass of it."""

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
            if rule.attacks and others["blow"].swing.attack_number not in rule.attacks:
                continue
            if rule.every != 1 and not self._is_due(rule, trigger):
                continue
            if rule.needs_an_encounter and not (self.world.fight or self.world).met:
                continue
            self.run(rule, creature, others)
        if creature and creature.conditions:
            self.fire_conditions(trigger, creature, others)

    def fire_conditions(self, trigger: str, creature: Creature, others: dict[str, Any]) -> None:
        for held in creature.conditions:
            for rule in held.condition.triggers.get(trigger, ()):
                if held in held.bearer.conditions and (rule.every == 1 or self._is_due(rule, trigger)):
                    self.run(rule, creature, others, held)

    def _is_due(self, rule: Rule, trigger: str) -> bool:
        unit = trigger.removesuffix(" ends")
        count: int = self.fight.round if unit == "round" else getattr(self.world, unit)
        return count % rule.every == 0

    def scope(self, owner: str, me: Creature | None, others: dict[str, Any] | None = None) -> RuleScope:
        scope = self._scope_for(_silent(owner), me, {} if others is None else others, None)
        scope.it = me
        if me:
            scope["it"] = me
        return scope

    def _scope_for(
        self, rule: Rule, me: Creature | None, others: dict[str, Any], held: ActiveCondition | None
    ) -> RuleScope:
        scope = _Performed()
        if me:
            scope["me"] = me
        scope.dice, scope.play, scope.owner, scope.me = self.dice, self, rule.owner, me
        scope.others, scope.rule, scope.held = others, rule, held
        return scope

    def run(self, rule: Rule, me: Creature | None, others: dict[str, Any], held: ActiveCondition | None = None) -> None:
        scope, chain = self._scope_for(rule, me, others, held), self._link(rule.key)
        if rule.secret:
            with self.witness.secretly():
                self._play_row(rule, scope)
        else:
            self._play_row(rule, scope)
        self._chain = chain

    def _play_row(self, rule: Rule, scope: RuleScope) -> None:
        me = scope.me
        for subject in [me] if rule.who == "me" else _subjects(scope, rule.who):
            if subject and subject is not me and subject.out and not (rule.is_a_use or rule.who in EVEN_IF_OUT):
                continue
            scope["it"] = scope.it = subject
            if rule.test and not self.witness.holds(rule.test, scope, rule.owner, subject):
                if rule.tests_each:
                    continue
                return
            self._do(rule.deeds, scope)
            if rule.say.text:
                self.tell(events.Said, rule.say(scope), [each for each in (me, subject) if each])

    def follow(self, follow: FollowUp, me: Someone | None, foe: Someone | None) -> dict[str, Any]:
        check, outcome, values, formulas = follow
        cast = {"me": me, "foe": foe, WORLD: self.world}
        scope = _Performed({name: _recast(value, cast) for name, value in values.items()})
        scope.dice, scope.formulas, scope.play, scope.owner = self.dice, formulas, self, check.title
        scope.me, scope.others, scope.rule, scope.held = _creature(me), {}, None, None
        chain = self._link(check.name)
        # With nobody to act on, it can still change the party's counts.
        subjects = self._targets(check, me, foe) if outcome.who == "targets" else _subjects(scope, outcome.who)
        for subject in subjects or [None]:
            scope.it = _creature(subject)
            scope.update({"it": subject} if subject else {})
            self._do(outcome.deeds, scope)
        if outcome.say.text:
            self.tell(events.Said, outcome.say(scope), list(filter(None, map(_creature, (me, foe)))))
        self._chain = chain
        return scope.others

    def _targets(self, check: Check, me: Someone | None, foe: Someone | None) -> list[Any]:
        """The targets of an aimed check: the foe that it was made against, then any others that it can affect."""
        aim = self.game.aim_of(check)
        if not (aim and isinstance(me, Creature) and isinstance(foe, Creature)):
            return []
        among = [foe, *(each for each in self.area or candidates_for(self.world, aim, me) if each is not foe)]
        fit = affectable(self, aim, me, among, against_the_first=True)
        return within_reach(self, aim, me, fit, check.title.lower())

    def _do(self, deeds: Sequence[Formula], scope: RuleScope) -> None:
        # The dice of a spell, an item or a check's effect are thrown by whoever cast, used or made it.
        by = None if scope.rule and scope.rule.when else scope.me
        for deed in deeds:
            self.witness.do(deed, scope, scope.owner, scope.it, by)

    def _link(self, name: str) -> tuple[str, ...]:
        """Pushes a rule onto the chain of running rules, and returns the old chain for the caller to restore.

        Raises if rules have set each other off too many times.
        """
        chain = self._chain
        if not chain:
            self._chain, self._chained = (name,), 0
            return chain
        self._chained += 1
        if len(chain) >= MAX_CHAIN or self._chained > MAX_CHAINED:
            names = listed(dict.fromkeys(chain[len(chain) // 2 :]))
            raise TenfootError(f"These rules set each other off without end: {names}. Nothing has changed.")
        self._chain = (*chain, name)
        return chain


def _recast(value: object, cast: Mapping[str, object]) -> object:
    """The value, with each `Role` in it replaced by whoever now has that role."""
    if type(value) is tuple:
        return tuple([_recast(each, cast) for each in value])
    return cast[value.name] if isinstance(value, Role) else value


def _owner_and_trait(key: re.Match[str]) -> str:
    return f"{key[2]} ({key[1]})" if key[1] else key[2]


def _subjects(scope: RuleScope, who: str | None) -> list[Any]:
    if who in _SEVERAL:
        return list(RULE_NAMES[who](scope))
    try:
        return [(scope.others.get(who) or scope[who]) if who else None]
    except NotGiven:
        return []


def _creature(someone: object) -> Creature | None:
    return someone if isinstance(someone, Creature) else None
