"""What a command works with: the campaign at hand, and the dice."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from tenfoot.cli.output import aside
from tenfoot.dice.sources import Dice, DieNeeded, Entered, Rolled, read_faces, source
from tenfoot.errors import TenfootError
from tenfoot.words import key, listed, match, pairs, printable

if TYPE_CHECKING:
    from tenfoot.campaign.campaign import Campaign

T = TypeVar("T")


def campaigns_here() -> list[Path]:
    return sorted(path for path in Path().glob("*.tenfoot") if path.is_file() and not path.name.startswith("._"))


def campaign_if_any(file: Path | None) -> Campaign | None:
    """The campaign, for a command that can do without one."""
    here = [file] if file else campaigns_here()
    if len(here) > 1:
        aside(f"No campaign is used, as this folder has {listed(here)}. Pick one with -c.")
    return the_campaign(here[0]) if len(here) == 1 else None


def the_campaign(file: Path | None) -> Campaign:
    from tenfoot.campaign.campaign import Campaign

    here = [file] if file else campaigns_here()
    if not here:
        raise TenfootError(
            "There is no campaign in this folder. Make one with `tenfoot new`, or name one with -c FILE."
        )
    if len(here) > 1:
        raise TenfootError(f"This folder has {listed(here)}. Pick one with -c FILE.")
    named = here[0] if here[0].exists() or here[0].suffix or not here[0].name else here[0].with_suffix(".tenfoot")
    return Campaign.open(named)


def names(typed: Iterable[str], campaign: Campaign) -> list[str]:
    """Names with commas between them. A character's own name may hold a comma."""
    with campaign.look() as state:
        known = [each.name for each in state.characters]
    parts = (part for text in typed for part in ([text] if match(text, known) else text.split(",")))
    return [part.strip() for part in parts if part.strip()] or list(typed)


def name_and_pairs(words: list[str] | None) -> tuple[str | None, dict[str, str]]:
    """A name, which may be several words, and the name=value pairs among them."""
    name = " ".join(word for word in words or () if "=" not in word)
    return name or None, pairs(word for word in words or () if "=" in word)


def caught_names(typed: str | None) -> list[str] | None:
    if typed is None:
        return None
    return [] if key(typed) in ("nobody", "none", "") else [name.strip() for name in typed.split(",")]


@dataclass(frozen=True)
class Hand:
    """Where this command's dice come from."""

    faces: str | None = None
    real: bool = False
    seed: int | None = None

    def play(self, act: Callable[[Dice], T], before_asking: Callable[[], None] = lambda: None) -> T:
        entered = None if self.faces is None else read_faces(self.faces)
        if self.real and self.seed is None:
            return _asking(act, entered or [], before_asking)
        return act(source(entered, self.seed))


def _asking(act: Callable[[Dice], T], faces: list[int], before_asking: Callable[[], None]) -> T:
    """Runs the command again with each new die, until it needs no more. Until then, nothing is saved."""
    typed, answer = bool(faces), ""
    answers: list[str] = []
    while True:
        dice = Entered(faces, then_rolls=answer == "all")
        dice.origin = "entered" if typed else "rolled"
        try:
            result = act(dice)
        except DieNeeded as needed:
            before_asking()
            answer = _ask(needed, answers)
            typed = typed or answer.isdecimal()
            faces = [*needed.faces, int(answer) if answer.isdecimal() else Rolled().face(needed.sides)]
        else:
            if answers:
                aside(f"Not needed: {', '.join(answers)}.")
            return result


def _ask(needed: DieNeeded, answers: list[str]) -> str:
    """The next answer. Several may have been typed on one line, and the rest wait in `answers`."""
    if not needed.faces:
        aside('Type each die. Enter has Tenfoot roll that one, and "all" the rest.')
    while True:
        answers += [] if answers else _line(needed)
        answer = answers.pop(0)
        answer = str(needed.sides) if (answer, needed.sides) in [("0", 10), ("00", 100)] else answer
        if answer in ("", "all") or (answer.isdecimal() and 1 <= int(answer) <= needed.sides):
            return answer
        aside(f"A d{needed.sides} shows 1 to {needed.sides}, not {answer}.")
        answers.clear()


def _line(needed: DieNeeded) -> list[str]:
    print(printable(f"{needed.wanted}: "), end="", file=sys.stderr, flush=True)
    try:
        typed = sys.stdin.readline(2000)
    except KeyboardInterrupt:
        aside("\nCancelled. Nothing was changed.")
        raise
    if not typed:
        raise needed
    return typed.lower().replace(",", " ").split() or [""]
