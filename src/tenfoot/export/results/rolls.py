"""A roll: a check, or bare dice."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

from tenfoot.frozen import frozen
from tenfoot.text.tellings import REVEALED


class Told(Protocol):
    """A telling, or a line of either log."""

    @property
    def text(self) -> str: ...

    @property
    def check(self) -> Mapping[str, Any] | None: ...


@frozen
class RollRow:
    """`dice` are the throws in words, and `working` the sums. `tone` is the grade whose colour it takes.

    The rest is for a picture of it: the number `on_die`, the grade of each of that die's `faces`, and those `thrown`.
    """

    heading: str
    verdict: str
    on_die: str
    is_check: bool = True
    grade: str = ""
    tone: str = "plain"
    dice: Sequence[str] = ()
    working: Sequence[str] = ()
    says: str = ""
    by_monster: bool = False
    faces: Sequence[str | None] = ()
    thrown: Sequence[int] = ()

    @property
    def steps(self) -> list[str]:
        """The dice and then the working. There are none if the number `on_die` says it all."""
        is_plain = list(map(str, self.thrown)) == [self.on_die] and not self.working
        return [] if is_plain else [*self.dice, *self.working]


def roll_row(line: Told, *, brief: bool = False) -> RollRow | None:
    """None if the line is not a roll. A player's line holds only what they may know of it."""
    if not line.check:
        return None
    heading = (REVEALED if line.text.startswith(REVEALED) else "") + line.check["heading"]
    if "title" not in line.check:
        return replace(dice_row(line.check["heading"], line.check["rolls"][0], line.check["verdict"]), heading=heading)
    return check_row(heading, line.check, brief=brief)


def dice_row(notation: str, explanation: str, total: str) -> RollRow:
    """The explanation starts with the notation, which the heading already gives."""
    return RollRow(notation, verdict=explanation.removeprefix(f"{notation}: "), on_die=total, is_check=False)


def check_row(heading: str, check: Mapping[str, Any], *, brief: bool = False) -> RollRow:
    """A `brief` one has no working and no faces."""
    grade, by_monster = check["grade"] or "", check.get("by_monster", False)
    return RollRow(
        heading=heading,
        verdict=check["verdict"],
        on_die="–" if check["roll"] is None else str(check["roll"]),
        grade=grade,
        tone=_tone_for_a_monster(grade) if by_monster else grade or "plain",
        dice=check["rolls"],
        working=() if brief else check.get("working", ()),
        says=check.get("says", ""),
        by_monster=by_monster,
        faces=() if brief else check.get("faces") or (),
        thrown=check["dice"] if len(check["rolls"]) == 1 else (),
    )


def _tone_for_a_monster(grade: str) -> str:
    """Its success is bad news, and its failure is no news."""
    return "failure" if grade in ("success", "critical") else "plain"
