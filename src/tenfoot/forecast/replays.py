"""One run of a forecast, played again and told as a log."""

import re

from tenfoot.dice.sources import Rolled
from tenfoot.engine.events import Event
from tenfoot.engine.witness import Recorder
from tenfoot.errors import TenfootError
from tenfoot.forecast.batches import MAX_FIGHTS
from tenfoot.forecast.expeditions import Stage
from tenfoot.forecast.run_dice import RunDice
from tenfoot.forecast.runs import LOSS, TURNED_BACK, WIN, killed_by
from tenfoot.forecast.simulation import Simulation
from tenfoot.frozen import frozen
from tenfoot.text.events import told
from tenfoot.text.tellings import Telling
from tenfoot.words import counted, listed, quoted

_ENDINGS = {WIN: "The party wins", LOSS: "The party loses", TURNED_BACK: "The party turns back"}


@frozen
class Replay:
    seed: str
    result: str
    rounds: int
    dead: list[str]
    lines: list[Telling]

    @property
    def ending(self) -> str:
        dead = f"It costs the lives of {listed(self.dead)}." if self.dead else "Nobody dies."
        return f"{_ENDINGS.get(self.result, 'It is undecided')}, after {counted(self.rounds, 'round')}. {dead}"


class _Replayed(RunDice):
    """Putting a result into words can throw dice of its own, which the forecast never threw. Those come `aside`."""

    aside: Rolled | None = None

    def face(self, sides: int) -> int:
        return self.aside.face(sides) if self.aside else super().face(sides)


def replay(simulation: Simulation, seed: str) -> Replay:
    """`seed` is the forecast's, then the number of the run, as in 4821-117."""
    parts = re.fullmatch(r"(-?[0-9]{1,30})[-/:]([0-9]{1,9})", seed.strip())
    if not (parts and 1 <= int(parts[2]) <= MAX_FIGHTS):
        raise TenfootError(
            f"A run's seed is the forecast's seed and then its number, as in 4821-117, not {quoted(seed)}."
        )
    dice, lines = _Replayed(seed=int(parts[1]), run=int(parts[2])), list[Telling]()

    def hear(event: Event) -> None:
        dice.aside = Rolled(len(lines))
        lines.extend(filter(None, [told(event, simulation.game.rules.calendar)]))
        dice.aside = None

    def begins(stage: Stage) -> None:
        lines.extend([Telling(f"Next: {stage}.")] if len(simulation.stages) > 1 else [])

    dice.throws = []
    run = simulation.play(dice, Recorder(dice, hear, 1), begins)
    dead = [each.name for each in run.world.characters if killed_by(each, run.result)]
    return Replay(seed.strip(), run.result, run.rounds, dead, lines)
