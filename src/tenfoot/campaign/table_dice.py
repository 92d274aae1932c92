"""Dice shared round a table: some thrown by Tenfoot, and some waited for from whoever is to throw them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tenfoot.dice.sources import Dice, Rolled
from tenfoot.engine.events import Event

# Whether to wait for a die, given the character whose open roll it is, or None if it is no such thing.
WaitsFor = Callable[[str | None], bool]


@dataclass(frozen=True)
class Fallen:
    """Two are equal if they are the same die of a command, whatever they show."""

    sides: int
    purpose: str
    face: int = field(compare=False)
    real: bool = field(default=False, compare=False)


@dataclass
class DieAwaited(Exception):
    """Nothing is committed. `settled` and `events` are all that came before this die, secrets included."""

    sides: int
    purpose: str
    player: str | None
    number: int  # among the dice of one roll
    settled: list[Fallen]
    events: list[Event]


class TableDice(Dice):
    """Plays a command to its end, and only then stops it at the first die that someone should have thrown.

    Until a roll has been told, it is not known whether players may hear of it, and so be asked for its die.
    """

    def __init__(self, settled: Sequence[Fallen], waits_for: WaitsFor) -> None:
        self.events: list[Event] = []
        super().__init__()
        self._settled, self._waits_for, self._own = list(settled), waits_for, Rolled()
        # Each die, with who threw it and the place of the event that tells of it.
        self._thrown: list[tuple[Fallen, str | None, int]] = []

    @property
    def roller(self) -> str | None:
        """A character's hold on the dice ends once their roll is told: what it sets off is the referee's."""
        name, since = self._roller
        return name if since == len(self.events) else None

    @roller.setter
    def roller(self, name: str | None) -> None:
        self._roller = name, len(self.events)

    def face(self, sides: int) -> int:
        place, die = len(self._thrown), Fallen(sides, self.purpose, self._own.face(sides))
        if self._settled[place : place + 1] == [die]:
            die = self._settled[place]
        else:
            # The campaign has changed under the command, if any are left, and they were thrown for something else.
            del self._settled[place:]
        self._thrown.append((die, self.roller, len(self.events)))
        return die.face

    def finish(self) -> None:
        self.origin = "entered" if any(die.real for die in self._settled) else "rolled"
        for place in range(len(self._settled), len(self._thrown)):
            die, roller, told = self._thrown[place]
            player = roller if any(map(_shows_dice, self.events[told : told + 1])) else None
            if self._waits_for(player):
                before = [each for each, _, _ in self._thrown[:place]]
                number = sum(each[1:] == (roller, told) for each in self._thrown[: place + 1])
                raise DieAwaited(die.sides, die.purpose, player, number, before, self.events[:told])


def _shows_dice(event: Event) -> bool:
    return bool(event.public_check if event.check else event.public)
