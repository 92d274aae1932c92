"""Results remembered by face, so that a simulation need not work the same rule out twice."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from tenfoot.dice.sources import Dice

T = TypeVar("T")

_MAX_RESULTS = 50_000
_MAX_FACES = 3


class _Fork(dict[Hashable, Any]):
    """The rule throws a die here. Each face leads to another fork, or to a result."""

    __slots__ = ("sides",)
    sides: int


class _Retraced(Dice):
    """Gives the faces already drawn, then draws more."""

    def __init__(self, drawn: list[int], dice: Dice) -> None:
        super().__init__()
        self.throws, self.thrown = None, dice.thrown
        self._drawn, self._dice = iter(drawn), dice
        self.path: list[tuple[int, int]] = []

    def face(self, sides: int) -> int:
        face = next(self._drawn, 0) or self._dice.face(sides)
        self.path.append((sides, face))
        return face


class Memo:
    def __init__(self) -> None:
        self._rules: dict[Hashable, Any] = {}
        self._results = 0

    def run(self, key: Hashable, rule: Callable[[Dice], T], dice: Dice) -> T:
        """What `rule(dice)` gives, drawing the same faces. `key` is all else that the rule depends on."""
        place: Any = self._rules.get(key)
        drawn: list[int] = []
        while type(place) is _Fork:
            face = dice.face(place.sides)
            drawn.append(face)
            place = place.get(face)
        result: T = self._learn(key, rule, _Retraced(drawn, dice), dice) if place is None else place
        return result

    def _learn(self, key: Hashable, rule: Callable[[Dice], T], retraced: _Retraced, dice: Dice) -> T:
        result = rule(retraced)
        dice.thrown = retraced.thrown
        if self._results < _MAX_RESULTS and len(retraced.path) <= _MAX_FACES:
            self._results += 1
            fork = self._rules
            for sides, face in retraced.path:
                onward = fork.setdefault(key, _Fork())
                onward.sides = sides
                fork, key = onward, face
            fork[key] = result
        return result
