"""Results remembered by face, so that a simulation need not work the same rule out twice."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from tenfoot.dice.sources import Dice

T = TypeVar("T")

_MAX_FACES = 3


class _Fork(dict[Hashable, Any]):
    """The rule throws a die here. Each face leads to another fork, or to a result."""

    __slots__ = ("sides",)
    sides: int


class _Retraced(Dice):
    """Gives the faces already drawn, then draws more."""

    def __init__(self, drawn: tuple[int, ...], dice: Dice) -> None:
        super().__init__()
        self.throws, self.thrown = None, dice.thrown
        self._drawn, self._dice = iter(drawn), dice
        self.path: list[tuple[int, int]] = []

    def face(self, sides: int) -> int:
        face = next(self._drawn, 0) or self._dice.face(sides)
        self.path.append((sides, face))
        return face


class Memo:
    """With no room, it remembers nothing, and each rule runs on the dice as they are."""

    def __init__(self, room: int = 50_000) -> None:
        self._rules: dict[Hashable, Any] = {}
        self._room, self._forgetful = room, not room

    def run(self, key: Hashable | None, dice: Dice, rule: Callable[..., T], *arguments: Any) -> T:
        """What `rule(dice, *arguments)` gives, drawing the same faces.

        `key` is all that it depends on besides dice, or None if that is more than a key can say.
        """
        place: Any = self._rules.get(key)
        drawn: tuple[int, ...] = ()
        while type(place) is _Fork:
            face = dice.face(place.sides)
            drawn += (face,)
            place = place.get(face)
        if place is not None:
            return place  # type: ignore[no-any-return]
        if key is None or self._forgetful:
            return rule(dice, *arguments)
        retraced = _Retraced(drawn, dice)
        result = rule(retraced, *arguments)
        dice.thrown = retraced.thrown
        self._remember(key, retraced.path, result)
        return result

    def _remember(self, key: Hashable, path: list[tuple[int, int]], result: object) -> None:
        if self._room and len(path) <= _MAX_FACES:
            self._room -= 1
            fork = self._rules
            for sides, face in path:
                onward = fork.setdefault(key, _Fork())
                onward.sides = sides
                fork, key = onward, face
            fork[key] = result
