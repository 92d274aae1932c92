"""Receivers of the engine's events. `Recorder` passes them on. `Witness` ignores them, for forecasts and odds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, TypeVarTuple

from tenfoot.dice.sources import Dice, Throw
from tenfoot.dice.tree import Call, Pool, Provided
from tenfoot.engine.events import Event, RolledFor, Sighted, Snapshot
from tenfoot.engine.world import Creature
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import Scope

Facts = TypeVarTuple("Facts")

_AS_IT_IS = attrgetter(*Snapshot._fields)
_ROLLED_FOR = {"heal": "the hit points that {1} regains", "hurt": "the damage to {1}"}


class Witness:
    # While a secret roll and its effects are played, the number that marks them as its secrets. Otherwise 0.
    secret = 0

    def tell(self, event: Callable[[*Facts], Event], *facts: *Facts) -> None:
        """Reports an event. It takes the class and fields, so that no event is built when nobody is listening."""

    def rolling(
        self, purpose: str, *facts: object, by: Creature | None = None, called_for: bool = False, logged: bool = False
    ) -> None:
        """Says what the next dice are for, and who rolls them. `facts` fill the blanks of the format string `purpose`.

        If any of them is a hidden creature, even one that fills no blank, no player is asked to roll.
        Dice that are `logged` are told to the referee even if nothing comes of them.
        """

    def holds(self, test: Formula, scope: Scope, owner: str, on: Creature | None) -> bool:
        """Works out the test of one of this owner's rules."""
        return bool(test.run(scope))

    def do(self, deed: Formula, scope: Scope, owner: str, on: Creature | None, by: Creature | None) -> None:
        """Runs a deed of one of this owner's rules. Its dice are thrown `by` whoever chose to use it, if anyone did."""
        deed.run(scope)

    def thrown(self) -> tuple[Throw, ...]:
        """The throws not yet reported, which from now on count as reported."""
        return ()

    @contextmanager
    def secretly(self, secret: bool = True) -> Iterator[None]:
        yield

    @contextmanager
    def summing(self) -> Iterator[None]:
        """Within this block, repeated events of one topic are merged and reported once, as when many days pass."""
        yield


class Recorder(Witness):
    """Passes each event to `hear` as it happens. `mark` is the number that identifies this command's secrets.

    While it is `screened`, no player is asked for a die, as there is a fight that they do not know of.
    """

    def __init__(self, dice: Dice, hear: Callable[[Event], None], mark: int) -> None:
        self._dice, self._hear, self._mark = dice, hear, mark
        self._told = 0
        # What the next dice are for, or "" if they are not `logged`; and the same for the rule that is being played.
        self._logged_as = self._rule_logged_as = ""
        self.screened = False
        self._sums: dict[tuple[object, ...], Event] | None = None

    def tell(self, event: Callable[[*Facts], Event], *facts: *Facts) -> None:
        made: Callable[..., Event] = event
        self.screened = self.screened and made is not Sighted
        self._hear_or_sum(
            made(*map(_snapshot, facts), throws=self.thrown(), logged_as=self._logged_as, secret=bool(self.secret))
        )
        # Explaining a check can throw more dice. And what a roll sets off is no longer its roller's.
        self.thrown()
        self._dice.roller, self._logged_as = None, self._rule_logged_as

    def _hear_or_sum(self, event: Event) -> None:
        if self._sums is not None and event.topic is not None:
            topic = type(event), event.secret, event.topic
            self._sums[topic] = self._sums[topic].then(event) if topic in self._sums else event
            return
        # A secret event does not flush the merged ones, or players would see a split where it happened.
        if self._sums and not event.secret:
            self._hear_sums()
        self._hear(event)

    def _hear_sums(self) -> None:
        sums, self._sums = self._sums or {}, {}
        for event in sums.values():
            self._hear(event)

    @contextmanager
    def summing(self) -> Iterator[None]:
        self._sums = {}
        try:
            yield
            self._hear_sums()
        finally:
            self._sums = None

    def rolling(
        self, purpose: str, *facts: object, by: Creature | None = None, called_for: bool = False, logged: bool = False
    ) -> None:
        self.tell_unreported_dice()
        openly = by and not (by.is_monster or self.secret or self.screened or _any_hidden(by, *facts))
        self._dice.purpose = purpose.format(*map(_named, facts))
        self._dice.roller, self._dice.called_for = by.id if by and openly else None, called_for
        self._logged_as = self._dice.purpose if logged else ""

    def holds(self, test: Formula, scope: Scope, owner: str, on: Creature | None) -> bool:
        self.rolling("{}", rule := _rule_on(owner, on))
        # A test may be made every turn and seldom hold, so Tenfoot's own dice for it would fill the log.
        return bool(self._run(test, scope, logged_as=rule if self._dice.by_hand else ""))

    def do(self, deed: Formula, scope: Scope, owner: str, on: Creature | None, by: Creature | None) -> None:
        calls = (node.name for node in deed.tree.walk() if isinstance(node, Call)) if on else ()
        purpose = next((_ROLLED_FOR[verb] for verb in calls if verb in _ROLLED_FOR), "{0}")
        self.rolling(purpose, rule := _rule_on(owner, on), on, by=by)
        self._run(deed, scope, logged_as=rule if self._dice.by_hand or not _is_left_to_chance(deed) else "")

    def _run(self, formula: Formula, scope: Scope, *, logged_as: str) -> object:
        """Runs a rule's formula, which may stop for a save or another rule and then throw more dice of its own."""
        outer_rule = self._rule_logged_as
        self._logged_as = self._rule_logged_as = logged_as
        value = formula.run(scope)
        self.tell_unreported_dice()
        self._logged_as = self._rule_logged_as = outer_rule
        return value

    def tell_unreported_dice(self) -> None:
        """Tells of the throws that led to no event if they are `logged`, and otherwise forgets them."""
        if (throws := self.thrown()) and self._logged_as:
            self._hear_or_sum(RolledFor(self._logged_as, throws=throws, secret=bool(self.secret)))

    def thrown(self) -> tuple[Throw, ...]:
        every, told = self._dice.throws, self._told
        if not every or len(every) <= told:
            return ()
        self._told = len(every)
        return tuple(every[told:])

    @contextmanager
    def secretly(self, secret: bool = True) -> Iterator[None]:
        before = self.secret
        self.secret = self._mark if secret else before
        try:
            yield
        finally:
            self.secret = before


def _any_hidden(*facts: object) -> bool:
    return any(isinstance(each, Creature) and each.hidden for each in facts)


def _rule_on(owner: str, on: Creature | None) -> str:
    return owner if on is None else on.name if on.name.startswith(owner) else f"{owner}, on {on.name}"


def _is_left_to_chance(deed: Formula) -> bool:
    """Whether it has a test of its own that throws dice, as in `hurt(1) if 1-in-6`."""
    return isinstance(deed.tree, Provided) and any(isinstance(node, Pool) for node in deed.tree.test.walk())


def _snapshot(fact: Any) -> Any:
    if isinstance(fact, Creature):
        return Snapshot._make(_AS_IT_IS(fact))
    return list(map(_snapshot, fact)) if type(fact) is list else fact


def _named(fact: object) -> object:
    """A fact as it appears in a die's purpose. A list of creatures is numbered, as the die picks among them."""
    if type(fact) is list:
        return ", ".join(f"{face} {each.name}" for face, each in enumerate(fact, 1))
    return fact.name if isinstance(fact, Creature) else fact
