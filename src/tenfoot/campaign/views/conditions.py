"""A condition as shown: what it does, and for how long."""

from dataclasses import field

from tenfoot.engine.world import ActiveCondition
from tenfoot.formula.values import shown
from tenfoot.frozen import frozen
from tenfoot.rulebook.effects.durations import FOR_GOOD, Calendar, is_until
from tenfoot.rulebook.rules import Rules
from tenfoot.text.conditions import what_it_does, what_shows_in_play
from tenfoot.words import capital, spoken


@frozen
class ConditionView:
    """`left` is how long it has to run, and `does` is its effect. Other players are shown only the `name`."""

    name: str
    left: str | None = None
    details: list[str] = field(default_factory=list)
    does: str = ""
    is_secret: bool = False

    def __str__(self) -> str:
        return f"{self.name} ({self._notes})" if self._notes else self.name

    @property
    def explained(self) -> str:
        """All but the name, as sentences."""
        return " ".join(filter(None, [self.does, f"{capital(self._notes)}." if self._notes else ""]))

    @property
    def _notes(self) -> str:
        return ", ".join([*self.details, *([self.left] if self.left else [])])


def condition_view(held: ActiveCondition, calendar: Calendar) -> ConditionView:
    """As the referee sees it."""
    details = [f"from {held.source.name}"] if held.source and held.source is not held.bearer else []
    details += [f"{spoken(name)} {shown(value)}" for name, value in held.counts.items()]
    details += ["secret"] if held.secret else []
    left, does = _time_left(held, calendar), what_it_does(held.condition)
    return ConditionView(held.condition.name, left, details, does, is_secret=not held.known)


def own_condition_view(held: ActiveCondition, rules: Rules) -> ConditionView:
    """As its bearer's player sees it. A time that was rolled, and the referee's own description, are secrets."""
    condition, left = held.condition, _time_left(held, rules.calendar)
    is_usually_fixed = bool(condition.lasts and not condition.lasts.rolls)
    is_open = is_usually_fixed if held.openly_timed is None else held.openly_timed
    if left and held.left != FOR_GOOD and not is_open:
        left = "for a time that only the referee knows"
    does = what_it_does(condition) if _is_published(condition.name, rules) else what_shows_in_play(condition)
    return ConditionView(condition.name, left, does=does)


def _is_published(name: str, rules: Rules) -> bool:
    """Whether a condition, or the spell that it times, comes from a bundled book that nobody has edited."""
    if not (found := rules.conditions.get(name) or rules.spells.get(name)):
        return False
    _, place = found
    return any(book.is_as_bundled for book in rules.books if book.place.file == place.file)


def _time_left(held: ActiveCondition, calendar: Calendar) -> str | None:
    lasts = held.condition.section.lasts
    if held.left is None or held.condition.holds_while:
        return None
    return lasts if held.left == FOR_GOOD and is_until(lasts) else f"for {calendar.in_words(held.left)}"
