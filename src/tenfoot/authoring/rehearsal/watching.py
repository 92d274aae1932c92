"""Plays rules as the table does, and notes what the rows of one book do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from tenfoot.authoring.rehearsal.book_rows import BookRow
from tenfoot.dice.sources import Dice
from tenfoot.engine import events
from tenfoot.engine.events import Event
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.rule_scope import RuleScope
from tenfoot.engine.witness import Recorder
from tenfoot.engine.world import ActiveCondition, Creature, World
from tenfoot.errors import TenfootError
from tenfoot.formula.formula import Formula
from tenfoot.rulebook.effects.rule_rows import Rule
from tenfoot.text.events import dice_in_brackets, told
from tenfoot.words import key

_LINES_IN_AN_EXAMPLE = 9
_OPENINGS = (events.Attacked, events.CastSpell, events.Used, events.TableRolled)
_BREAKS = (events.Attacked, events.CastSpell, events.Used, events.RoundBegan, events.TimePassed, events.TurnLost)
# These are told even when nothing comes of them.
_MAYBE_IDLE = (events.Healed, events.Wounded, events.Unaffected, events.Changed, events.LeftUndone, events.RolledFor)


@dataclass
class Firings:
    """What one row has done. `on` counts whom it acted on: "character", "monster" or "nobody"."""

    on: Counter[str] = field(default_factory=Counter)
    changed_something: bool = False
    example: list[str] = field(default_factory=list)

    @property
    def times(self) -> int:
        return self.on.total()


class _Excerpt(NamedTuple):
    """A part of the log. If it `runs_on`, it also has the rest of that action."""

    start: int
    end: int
    runs_on: bool = False


class Watcher(Interpreter):
    """Adds to `firings` whenever one of its rows is played. After an error, `playing` has the rows then under way."""

    def __init__(self, world: World, dice: Dice, firings: dict[BookRow, Firings]) -> None:
        super().__init__(world, dice, Recorder(dice, self._hear, mark=1))
        self.log: list[Event] = []
        self.rules_run = 0
        self.met_an_endless_chain = False
        self.playing: list[BookRow] = []
        self._firings = firings
        self._by_rule = {row.rule.place or row.rule: row for row in firings if row.rule}
        self._by_outcome = {row.outcome: row for row in firings if row.outcome}
        self._by_condition = {key(row.condition): row for row in firings if row.condition}
        self._level_hp = next((row for row in firings if row.is_level_hp), None)
        self._by_deeds = {id(row.outcome.deeds): row for row in firings if row.outcome}
        # For each row that lacks an example, the part of the log that will be it.
        self._excerpts: dict[BookRow, _Excerpt] = {}

    def run(self, rule: Rule, me: Creature | None, others: dict[str, Any], held: ActiveCondition | None = None) -> None:
        self.rules_run += 1
        if (row := self._by_rule.get(rule.place or rule)) is None:
            return super().run(rule, me, others, held)
        self.playing.append(row)
        super().run(rule, me, others, held)
        self.playing.pop()
        return None

    def _link(self, name: str) -> tuple[str, ...]:
        try:
            return super()._link(name)
        except TenfootError:
            self.met_an_endless_chain = True
            raise

    def _do(self, deeds: Sequence[Formula], scope: RuleScope) -> None:
        rule = scope.rule
        row = self._by_rule.get(rule.place or rule) if rule else self._by_deeds.get(id(deeds))
        if row is None:
            return super()._do(deeds, scope)
        firings, start = self._firings[row], len(self.log)
        firings.on[_kind_of(scope.it)] += 1
        before = None if firings.changed_something else self._state(scope)
        self.playing.append(row)
        super()._do(deeds, scope)
        self.playing.pop()
        says = bool((rule or row.outcome).say.text)  # type: ignore[union-attr]
        told_of = any(not isinstance(each, _MAYBE_IDLE) for each in self.log[start:])
        if before is not None and (told_of or before != self._state(scope) or (says and not deeds)):
            firings.changed_something = True
            is_of_a_blow = "blow" in scope.others or bool(row.check and self.world.fight)
            is_led_up_to = is_of_a_blow or not (rule and rule.place)
            opening = self._opening(start, or_a_check=not (rule or is_of_a_blow)) if is_led_up_to else start
            self._excerpts[row] = _Excerpt(opening, len(self.log) + says, runs_on=is_of_a_blow)
        return None

    def _hear(self, event: Event) -> None:
        if isinstance(event, events.Checked):
            row = self._by_outcome.get(event.made.kept.outcome)
            if row and not event.made.kept.outcome.deeds:
                firings = self._firings[row]
                firings.on[_kind_of(event.who)] += 1
                if not firings.changed_something:
                    is_an_attack = bool(self.log) and isinstance(self.log[-1], events.Attacked)
                    self._excerpts[row] = _Excerpt(len(self.log) - is_an_attack, len(self.log) + 1, is_an_attack)
                firings.changed_something = True
        elif isinstance(event, events.Gained) and (row := self._by_condition.get(key(event.condition))):
            self._note(row, event.who, lines=1)
        elif isinstance(event, events.GainedLevel) and self._level_hp:
            self._note(self._level_hp, event.who, lines=2)
        self.log.append(event)

    def _note(self, row: BookRow, who: events.Who, *, lines: int) -> None:
        """Counts a firing that the next `lines` of the log tell of."""
        firings = self._firings[row]
        firings.on[_kind_of(who)] += 1
        if not firings.changed_something:
            self._excerpts[row] = _Excerpt(len(self.log), len(self.log) + lines)
        firings.changed_something = True

    def _opening(self, before: int, *, or_a_check: bool) -> int:
        """Where the action that led up to this place in the log began."""
        kinds = (*_OPENINGS, events.Checked) if or_a_check else _OPENINGS
        recent = range(before - 1, max(-1, before - _LINES_IN_AN_EXAMPLE), -1)
        return next((place for place in recent if isinstance(self.log[place], kinds)), before)

    def _state(self, scope: RuleScope) -> object:
        """All that a rule could change without telling of it."""
        present = self.world.creatures
        creatures = [(each.hp, each.max_hp, each.out, each.sheet, each.counts, each.group) for each in present]
        conditions = [(held, held.left, dict(held.counts)) for each in present for held in each.conditions]
        # A blow is changed in place, so its amount must be noted apart.
        amount = blow.amount if (blow := scope.others.get("blow")) else None
        return creatures, conditions, dict(self.world.counts), dict(scope.others), amount

    def word_examples(self) -> None:
        """Puts the excerpts into words. That is left until play is over, when each has its end."""
        for row, (start, end, runs_on) in self._excerpts.items():
            breaks = (at for at in range(end, len(self.log)) if isinstance(self.log[at], _BREAKS))
            self._firings[row].example = self.lines(start, next(breaks, None) if runs_on else end)

    def lines(self, start: int, end: int | None) -> list[str]:
        return list(islice(filter(None, map(self._in_words, self.log[start:end])), _LINES_IN_AN_EXAMPLE))

    def _in_words(self, event: Event) -> str:
        if not isinstance(event, events.Checked):
            telling = told(event, self.game.rules.calendar)
            return telling.text if telling else ""
        # Its working would read the creatures as they are now, so only the dice and the result are given.
        title = event.made.check.title
        heading = f"{event.who.name}, {title.lower()}" if event.who else title
        return f"{heading}{dice_in_brackets(event.throws)}: {event.made.kept.result}."


def _kind_of(someone: Creature | events.Who | None) -> str:
    return "nobody" if someone is None else "monster" if someone.is_monster else "character"
