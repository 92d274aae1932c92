"""Lengths of time. They are all kept in rounds."""

import re
from math import ceil, inf

from tenfoot.dice import tree
from tenfoot.dice.ranges import parse_amount
from tenfoot.errors import TenfootError
from tenfoot.formula.compiler import compile_tree
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import NUMBER
from tenfoot.frozen import frozen
from tenfoot.words import counted, key, quoted

FOR_GOOD = inf

_SPAN = re.compile(r"(.+?)\s+(round|turn|day)s?", re.IGNORECASE | re.DOTALL)


def is_until(lasts: str | None) -> bool:
    """Whether a duration is open-ended, like "until a turn of rest", so that a rule or the referee must end it."""
    return key(lasts or "").startswith("until-")


@frozen
class Calendar:
    rounds_in_a_turn: int
    turns_in_a_day: int
    fight_ends_turn: bool = False

    @property
    def rounds_in(self) -> dict[str, int]:
        return {"day": self.rounds_in_a_turn * self.turns_in_a_day, "turn": self.rounds_in_a_turn, "round": 1}

    def duration(self, text: str, language: Language) -> Formula:
        """A formula for the rounds in "2d4 turns", or in "for good"."""
        written = tree.Text(" ".join(text.split()))
        if key(text) in ("for-good", "good", "for-ever", "forever") or is_until(text):
            return Formula.constant(tree.Text("good"), NUMBER, FOR_GOOD)
        if not (span := _SPAN.fullmatch(written.value)):
            raise TenfootError(
                f'A length of time is like "3 rounds", "2d4 turns", "1 day" or "for good", not {quoted(text)}.'
            )
        amount = compile_tree(parse_amount(span[1]), language).must_be(NUMBER, "A length of time")
        rounds = self.rounds_in[span[2].lower()]
        return Formula.of(written, NUMBER, lambda scope: amount.run(scope) * rounds, footprint=amount.footprint)

    def in_words(self, rounds: float) -> str:
        """A number of rounds as text, such as "2 turns": in the largest unit that fits, rounded up."""
        if rounds == FOR_GOOD:
            return "good"
        unit, size = next((unit, size) for unit, size in self.rounds_in.items() if max(rounds, 1) >= size)
        return counted(ceil(rounds / size), unit)
