"""How a command waits for a person to enter a real die or make a choice.

A command that lacks an answer raises `Needed`, and commits nothing. Whoever ran it asks the question, and runs it
again from the start with the answers that were settled before, and the new one.
"""

import re
from collections.abc import Iterable
from dataclasses import field, replace
from typing import Literal, NamedTuple

from tenfoot.dice.sources import Dice, Rolled
from tenfoot.errors import TenfootError
from tenfoot.frozen import frozen
from tenfoot.words import counted, quoted

# The value of `sides` that means a Fate die, whose faces are -1, 0 and 1.
FATE = -1

_SIGNS = {"+": 1, "plus": 1, "blank": 0, "-": -1, "−": -1, "minus": -1, "00": 100}


def faces_on(sides: int) -> range:
    return range(-1, 2) if sides == FATE else range(1, sides + 1)


def die_name(sides: int) -> str:
    return "dF" if sides == FATE else f"d{sides}"


def what_it_shows(sides: int) -> str:
    return f"A {die_name(sides)} shows {'minus, blank or plus' if sides == FATE else f'1 to {sides}'}."


def _thrown(dice: Dice, sides: int) -> int:
    return dice.fate() if sides == FATE else dice.face(sides)


class Question(NamedTuple):
    """A request for one die's face or, when `sides` is 0, for a yes or a no.

    `player` is the id of the character whose player may be asked. `called_for` marks a roll that the rules demand, such
    as a save, as opposed to one that the player chose to make.
    """

    sides: int
    purpose: str
    player: str | None = None
    called_for: bool = False

    def __str__(self) -> str:
        if not self.sides:
            return self.purpose
        return die_name(self.sides) + (f" for {self.purpose}" if self.purpose else "")


class Answer(NamedTuple):
    """A question with its value: a face, or 1 for yes and 0 for no.

    `how` is "entered" by a person, "left" to Tenfoot by the person asked, or "unasked" if Tenfoot simply rolled.
    """

    question: Question
    value: int
    how: Literal["entered", "left", "unasked"]


class Needed(TenfootError):
    """Raised when a command needs an answer. `so_far` is the script to resume from, with the earlier answers."""

    def __init__(self, question: Question, so_far: "Script") -> None:
        self.question, self.so_far = question, so_far
        faces = counted(sum(bool(each.question.sides) for each in so_far.settled), "face")
        too_few = f"Too few dice: after {faces}, the next is a {question}."
        super().__init__(too_few if question.sides else f"This needs a yes or a no. {question}")


class NoSuchFace(TenfootError):
    """The answer does not fit the question: a face that the die lacks, say, or a number for a yes or a no."""


class Overtaken(TenfootError):
    """The world has changed under a waiting command, so that its answers are to questions that it no longer asks."""


@frozen
class Script:
    """Where one command's answers come from. Tenfoot rolls whatever dice nobody is to be asked for.

    With `real`, every die is asked for. The characters in `own_dice` are asked for all their open rolls, and those
    in `phones` for the ones that are called for. `faces` and `choices` are answers given ahead of their questions.
    """

    real: bool = False
    own_dice: tuple[str, ...] = ()
    phones: tuple[str, ...] = ()
    seed: int | None = None
    faces: tuple[int, ...] = ()
    choices: tuple[bool, ...] = ()
    settled: tuple[Answer, ...] = field(default=(), repr=False)
    spare_allowed: bool = False

    @classmethod
    def of(cls, faces: Iterable[int] | None = None, seed: int | None = None, choices: Iterable[bool] = ()) -> "Script":
        if faces is not None and seed is not None:
            raise TenfootError("Give real dice or a seed, not both.")
        return cls(real=faces is not None, seed=seed, faces=tuple(faces or ()), choices=tuple(choices))

    def phone_for(self, question: Question) -> str | None:
        """The character whose player is asked, rather than the referee."""
        asked = question.player in self.own_dice or (question.called_for and question.player in self.phones)
        return question.player if asked else None

    def answering(self, question: Question, value: int | None) -> "Script":
        """This script with one more answer: a face, or True or False. Given None, Tenfoot rolls the die."""
        if isinstance(value, bool) == bool(question.sides):
            raise NoSuchFace(f"This needs {'a face of a' if question.sides else 'a yes or a no.'} {question}")
        if value is None:
            answer = Answer(question, _thrown(Rolled(), question.sides), "left")
        elif question.sides and value not in faces_on(question.sides):
            raise NoSuchFace(what_it_shows(question.sides))
        else:
            answer = Answer(question, int(value), "entered")
        return replace(self, settled=(*self.settled, answer), spare_allowed=True)

    def taken_back(self) -> "Script | None":
        """This script as it was before the last answer that a person was asked for. None if nobody was asked."""
        asked = [place for place, answer in enumerate(self.settled) if answer.how != "unasked"]
        return replace(self, settled=self.settled[: asked[-1]], faces=(), choices=()) if asked else None


class Scripted(Dice):
    """The dice for one run of a command: they replay a script's answers, then roll or raise `Needed` for more."""

    def __init__(self, script: Script) -> None:
        super().__init__()
        self.script, self.spare_allowed = script, script.spare_allowed
        self._own = Rolled(script.seed)
        self._answers: list[Answer] = []
        self._faces, self._choices = list(script.faces), list(script.choices)

    @property
    def origin(self) -> str:
        entered = any(each.how == "entered" and each.question.sides for each in self._answers)
        return "entered" if entered else self._own.origin

    @property
    def by_hand(self) -> bool:
        return self.script.real

    @property
    def spare(self) -> list[int]:
        return self._faces

    def face(self, sides: int) -> int:
        # Drawn even if it is not used, so that a seed gives the same faces when the command is run again.
        own, question = _thrown(self._own, sides), Question(sides, self.purpose, self.roller, self.called_for)
        if len(self._answers) < len(self.script.settled):
            return self._replay(question)
        if not (self.script.real or self.script.phone_for(question)):
            return self._settle(Answer(question, own, "unasked"))
        # Faces given ahead are the giver's own, and no other player's.
        if not (self._faces and (self.script.real or question.player in self.script.own_dice)):
            raise self._needed(question)
        if (face := self._faces.pop(0)) not in faces_on(sides):
            hint = " Enter its 0 as 10." if (face, sides) == (0, 10) else ""
            number = len(self.script.faces) - len(self._faces)
            raise NoSuchFace(f"A {die_name(sides)} has no face {face} (number {number} of the dice entered).{hint}")
        return self._settle(Answer(question, face, "entered"))

    def fate(self) -> int:
        return self.face(FATE)

    def choose(self, usual: bool) -> bool:
        question = Question(0, self.purpose, self.roller, called_for=True)
        if len(self._answers) < len(self.script.settled):
            return bool(self._replay(question))
        if not self._choices:
            raise self._needed(question)
        return bool(self._settle(Answer(question, self._choices.pop(0), "entered")))

    def finish(self) -> None:
        if len(self._answers) < len(self.script.settled):
            raise self._overtaken()
        if self._faces and not self.spare_allowed:
            used = len(self.script.faces) - len(self._faces)
            why, needed = ("", counted(used, "face")) if used else (f"{self.none_wanted} ", "none")
            raise TenfootError(
                f"{why}Too many dice: {len(self.script.faces)} entered, but this needs {needed}.".strip()
            )

    def _settle(self, answer: Answer) -> int:
        self._answers.append(answer)
        return answer.value

    def _replay(self, question: Question) -> int:
        answer = self.script.settled[len(self._answers)]
        if answer.question != question:
            raise self._overtaken()
        return self._settle(answer)

    def _needed(self, question: Question) -> Needed:
        left = {"faces": tuple(self._faces), "choices": tuple(self._choices), "settled": tuple(self._answers)}
        return Needed(question, replace(self.script, **left))  # type: ignore[arg-type]

    def _overtaken(self) -> Overtaken:
        faces = ", ".join(str(each.value) for each in self.script.settled if each.question.sides)
        return Overtaken(f"Things have changed since this began, and its dice ({faces}) no longer fit.")


def entered(faces: Iterable[int]) -> Scripted:
    """Dice that show the given faces in order, and never roll for themselves."""
    return Scripted(Script.of(faces))


def read_face(word: str) -> int | None:
    return _SIGNS.get(word.lower(), int(word) if re.fullmatch("[-+]?[0-9]{1,9}", word) else None)


def read_faces(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if bad := [word for word in words if read_face(word) is None]:
        raise TenfootError(f"Enter dice as numbers with commas between, such as 17,9, not {quoted(bad[0])}.")
    return [read_face(word) or 0 for word in words]
