"""Rolls that count for nothing: a check and all that it sets off, in a copy of the world that is then let go."""

from tenfoot.dice.sources import Rolled
from tenfoot.engine.checks_in_play import follow_up_of
from tenfoot.engine.events import Event
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.rolling_checks import roll_check
from tenfoot.engine.witness import Recorder
from tenfoot.errors import TenfootError
from tenfoot.formula.values import shown
from tenfoot.frozen import frozen
from tenfoot.text.check_results import explain
from tenfoot.text.events import told
from tenfoot.text.tellings import Telling, check_telling
from tenfoot.web.advice import with_advice
from tenfoot.web.compare_checks import Entrant
from tenfoot.words import spoken


@frozen
class TrialRoll:
    lines: list[Telling]
    trouble: str | None = None


def new_seed() -> int:
    return Rolled().face(10**9)


def trial_roll(entrant: Entrant, seed: int) -> TrialRoll:
    """Rolls the entrant's check with its effects, changing the entrant's world.

    The same seed gives a character the same dice under any rules.
    """
    contender, world = entrant.contender, entrant.world
    dice = Rolled(f"{seed} {shown(contender.situation.me or '')}")
    lines: list[Telling] = []

    def hear(event: Event) -> None:
        if telling := told(event, world.game.rules.calendar):
            lines.append(telling)

    try:
        given = entrant.typical
        situation = contender.giving(given)
        made = roll_check(contender.check, situation, dice)
        heading = ", ".join([contender.label, *(f"{spoken(name)} {shown(value)}" for name, value in given.items())])
        lines.append(check_telling(heading, explain(made, followed_up=True)))
        if follow := follow_up_of(made):
            witness = Recorder(dice, hear, mark=1)
            witness.thrown()  # The check's own dice have been told.
            Interpreter(world, dice, witness).follow(follow, situation.me, situation.foe)
    except TenfootError as error:
        return TrialRoll(lines, f"{contender.label}: {with_advice(error)}")
    return TrialRoll(lines)
