"""What the referee or a player is told of a command that has stopped for a die or a choice."""

from tenfoot.dice.answers import Question
from tenfoot.text.lines import LabelledLine
from tenfoot.words import capital

# How many of the lines that led up to the question are shown with it.
LINES_SO_FAR = 3


def prompt(sides: int, purpose: str, player: str | None = None) -> LabelledLine:
    """It is a choice if `sides` is 0. `player` is whose phone has been asked."""
    wanted = f"{'a' if player else 'roll a'} {Question(sides, purpose)}" if sides else purpose
    return LabelledLine(f"Waiting for {player}" if player else "Waiting", wanted)


def players_prompt(sides: int, purpose: str, number: int) -> LabelledLine:
    """For the one who is asked. `number` counts the dice of one roll from 1."""
    if not sides:
        return LabelledLine("Your choice", purpose)
    return LabelledLine("Your die" if number == 1 else f"Die number {number}", capital(purpose))
