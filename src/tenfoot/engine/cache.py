"""Remembers what rules came to, so that a forecast need not work the same one out twice.

A rule is run on stand-ins, which note each die that it throws and each value that it reads. Those make a path through a
tree, with the result at its end. So a result is used again only where every one of them comes out the same.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, NamedTuple, Protocol, TypeVar

from tenfoot.dice.sources import Dice
from tenfoot.dice.tree import Node, Pool
from tenfoot.engine.witness import Witness
from tenfoot.engine.world import LIVE_MEMBERS, Creature, World
from tenfoot.formula.values import Absent

T = TypeVar("T")

_ROOM = 60_000
_ROOM_FOR_A_KEY = 10
_LONGEST_PATH = 60
_ABSENT = object()

# Finds the next step of a path, from the dice and the subjects: me, foe and the world.
Probe = Callable[[Dice, tuple[Any, ...]], Hashable]
# What the dice have given.
Drawn = tuple[Any, ...]
# A function, then its arguments after the `Context`.
Call = tuple[Callable[..., T], *tuple[Any, ...]]


class Playing(Protocol):
    dice: Dice
    world: World
    witness: Witness


class Context(NamedTuple):
    """All that a rule which changes nothing may depend on, besides its own arguments."""

    dice: Dice
    me: Any
    foe: Any
    world: Any
    witness: Witness


class _Fork:
    """A die of so many `sides` is thrown here, or else the `probe` is asked. Each answer `leads` on, or to a result.

    `drawn` is what the dice gave on the way here.
    """

    __slots__ = ("drawn", "leads", "probe", "rolls", "sides")
    drawn: Drawn

    def __init__(self, sides: int = 0, probe: Probe | None = None, *, rolls: bool = False) -> None:
        self.sides, self.rolls = sides, rolls or sides > 0
        self.probe: Any = probe
        self.leads: dict[Hashable, Any] = {}

    def after(self, answer: Hashable) -> Drawn:
        return (*self.drawn, answer) if self.rolls else self.drawn


Path = list[tuple[_Fork, Hashable]]


class _WatchedDice(Dice):
    """Gives what was drawn on the way here, then draws more."""

    def __init__(self, drawn: Drawn, dice: Dice, path: Path) -> None:
        super().__init__()
        self.throws, self.thrown = None, dice.thrown
        self._drawn, self._dice, self._path = list(reversed(drawn)), dice, path

    def face(self, sides: int) -> int:
        face: int = self._drawn.pop() if self._drawn else self._dice.face(sides)
        self._path.append((_Fork(sides), face))
        return face

    def total(self, notation: Node) -> int:
        if not isinstance(notation, Pool) or (notation.is_plain and notation.count <= 2):
            return super().total(notation)
        # More dice than that have far fewer totals than ways to fall.
        return self._draw(lambda dice, subjects: dice.total(notation))  # type: ignore[no-any-return]

    def handful(self, pool: Pool) -> tuple[int, ...]:
        return self._draw(lambda dice, subjects: dice.handful(pool))  # type: ignore[no-any-return]

    def _draw(self, probe: Probe) -> Any:
        self.thrown += 1
        drawn = self._drawn.pop() if self._drawn else probe(self._dice, ())
        self._path.append((_Fork(probe=probe, rolls=True), drawn))
        return drawn


class _Watched:
    """A creature, or the world. What a creature's profile already settles need not be noted."""

    def __init__(self, subject: Creature | World, place: int, path: Path) -> None:
        self._subject, self._place, self._path = subject, place, path
        self._settled = isinstance(subject, Creature)
        self._noted: set[str] = set()

    def __getitem__(self, name: str) -> Any:
        if name not in self._noted and (name in LIVE_MEMBERS or name[0] == "#" or not self._settled):
            self._noted.add(name)
            probe = _reading(self._place, name)
            self._path.append((_Fork(probe=probe), probe(None, (self._subject,) * 3)))  # type: ignore[arg-type]
        return self._subject[name]


def _reading(place: int, name: str) -> Probe:
    def read(dice: Dice, subjects: tuple[Any, ...]) -> Hashable:
        try:
            return subjects[place][name]  # type: ignore[no-any-return]
        except Absent:
            return _ABSENT

    return read


class Cache:
    def __init__(self) -> None:
        self._trees: dict[Hashable, Any] = {}
        self._results: dict[Hashable, object] = {}
        self._room = _ROOM

    def run(self, play: Playing, me: Creature | None, foe: Creature | None, call: Call[T]) -> T:
        """What the call's function gives for a `Context` and the rest of the call, drawing the same faces."""
        key, dice = (call, me and me.profile, foe and foe.profile), play.dice
        fork: Any = None
        place: Any = self._trees.get(key)
        while type(place) is _Fork:
            fork = place
            answer = dice.face(fork.sides) if fork.sides else fork.probe(dice, (me, foe, play.world))
            place = fork.leads.get(answer)
        if place is not None:
            return place  # type: ignore[no-any-return]
        return self._work_out(play, me, foe, call, key, () if fork is None else fork.after(answer))

    def _work_out(
        self, play: Playing, me: Creature | None, foe: Creature | None, call: Call[T], key: Hashable, drawn: Drawn
    ) -> T:
        dice = play.dice
        path: Path = []
        watched = [each and _Watched(each, slot, path) for slot, each in enumerate((me, foe, play.world))]
        context = Context(_WatchedDice(drawn, dice, path), watched[0], watched[1], watched[2], play.witness)
        result = call[0](context, *call[1:])
        dice.thrown = max(dice.thrown, context.dice.thrown)
        self._remember(call, key, path, result)
        return result

    def _remember(self, call: Hashable, key: Hashable, path: Path, result: object) -> None:
        if len(path) > _LONGEST_PATH:
            return
        if self._room <= 0:
            # Memory stays flat, and what the fights now need takes the place of what they once did.
            self._trees, self._results, self._room = {}, {}, _ROOM
        fork = self._trees
        # A key holds on to its profiles, which take more room than a fork.
        self._room -= _ROOM_FOR_A_KEY * (key not in fork)
        drawn: Drawn = ()
        for onward, answer in path:
            onward.drawn = drawn
            drawn = onward.after(answer)
            self._room -= key not in fork
            fork, key = fork.setdefault(key, onward).leads, answer
        with suppress(TypeError):
            # Like results share one object, so that the tree stays small enough for the processor's own cache.
            result = self._results.setdefault((call, result), result)
        fork[key] = result
        self._room -= 1


class NoCache(Cache):
    def run(self, play: Playing, me: Creature | None, foe: Creature | None, call: Call[T]) -> T:
        return call[0](Context(play.dice, me, foe, play.world, play.witness), *call[1:])
