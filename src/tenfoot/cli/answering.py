"""Where a command's dice and choices come from at a terminal."""

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from tenfoot.cli.output import aside
from tenfoot.dice.answers import Needed, NoSuchFace, Question, Script, Scripted, read_face, read_faces, what_it_shows
from tenfoot.dice.sources import Dice
from tenfoot.formula.values import YES_NO, YES_NO_WORDS
from tenfoot.frozen import frozen
from tenfoot.rulebook.fields import Field
from tenfoot.words import printable

T = TypeVar("T")

_YES_OR_NO = YES_NO_WORDS | {"y": True, "n": False}


@frozen
class DiceOptions:
    """The --dice, --real, --seed and --choose options, which say where a command's dice and choices come from."""

    faces: str | None = None
    real: bool = False
    seed: int | None = None
    choices: str | None = None

    @property
    def _chosen(self) -> list[bool]:
        words = (self.choices or "").lower().replace(",", " ").split()
        return [bool(Field.of_kind("A choice", YES_NO).read(word)) for word in words]

    def asks(self, question: Question) -> bool:
        """Whether to prompt for this die or choice at the terminal."""
        return (self.real and self.seed is None) or (not question.sides and sys.stdin.isatty())

    def play(self, act: Callable[[Dice], T], before_asking: Callable[[Needed], None] = lambda needed: None) -> T:
        """Returns the result of `act`. Each time that it lacks an answer, this prompts for one and runs it again."""
        script = Script.of(None if self.faces is None else read_faces(self.faces), self.seed, self._chosen)
        script, typed = replace(script, real=script.real or (self.real and self.seed is None)), list[str]()
        while True:
            try:
                result = act(dice := Scripted(script))
            except Needed as needed:
                if not self.asks(needed.question):
                    raise
                before_asking(needed)
                script = _answered(needed, typed)
            else:
                if unused := [*map(str, dice.spare if script.settled else ()), *typed]:
                    aside(f"Not needed: {', '.join(unused)}.")
                return result


def read_answer(word: str, question: Question) -> int | None:
    """A typed answer as a die's face, or True or False for a choice. None means that Tenfoot is to roll."""
    if word in ("", "roll", "all") and question.sides:
        return None
    if (face := read_face(word)) is not None:
        return 10 if (face, question.sides) == (0, 10) else face
    if word not in _YES_OR_NO:
        raise NoSuchFace(what_it_shows(question.sides) if question.sides else "Say yes or no.")
    return _YES_OR_NO[word]


def _answered(needed: Needed, typed: list[str]) -> Script:
    """The script with one more answer: the next word in `typed`, which a prompt refills when it is empty."""
    question, script = needed.question, needed.so_far
    if question.sides and not script.settled:
        aside('Type each die. Enter has Tenfoot roll that one, and "all" the rest.')
    while True:
        typed += [] if typed else _line(needed)
        word = typed.pop(0)
        try:
            return replace(script.answering(question, read_answer(word, question)), real=script.real and word != "all")
        except NoSuchFace as wrong:
            aside(f"{str(wrong).removesuffix('.')}, not {word}." if question.sides else "Say yes or no.")
            typed.clear()


def _line(needed: Needed) -> list[str]:
    question = needed.question
    print(
        printable(f"{question}: " if question.sides else f"{question} (yes or no) "),
        end="",
        file=sys.stderr,
        flush=True,
    )
    try:
        typed = sys.stdin.readline(2000)
    except KeyboardInterrupt:
        aside("\nCancelled. Nothing was changed.")
        raise
    if not typed:
        raise needed
    return typed.lower().replace(",", " ").split() or [""]
