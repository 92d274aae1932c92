"""Something that happened, in words: as the referee is told it, and as the players are."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tenfoot.frozen import frozen
from tenfoot.text.check_results import Result

_SAFE_TO_SHOW = ("title", "grade", "verdict", "dice", "roll", "rolls")
_SAME_AS = {"public": "text", "public_check": "check"}

ANOTHER = "-"
# What comes before the text of a secret roll, when it is told again.
REVEALED = "Revealed: "


@frozen
class Telling:
    """`public` is empty if the players hear nothing. A check also carries its result, for each audience.

    `about` has the ids of the characters in it, and `roller` that of the one who made the check, attacked, cast or
    used something. It is `ANOTHER` where a monster's deed or a new round begins.
    """

    text: str
    public: str = ""
    check: dict[str, Any] | None = None
    public_check: dict[str, Any] | None = None
    about: tuple[str, ...] = ()
    roller: str | None = None

    def unheard(self, instead: str = "") -> "Telling":
        return replace(self, public=instead, public_check=None)

    def as_record(self) -> dict[str, Any]:
        """The dict that a campaign stores.

        To save space, empty fields are dropped and a public copy is stored as True.
        """
        same = {name: True for name, full in _SAME_AS.items() if getattr(self, name) == getattr(self, full)}
        return {name: same.get(name, value) for name, value in vars(self).items() if value}

    @classmethod
    def of_record(cls, record: dict[str, Any]) -> "Telling":
        fields = record | {name: record[full] for name, full in _SAME_AS.items() if record.get(name) is True}
        fields["about"] = tuple(fields.get("about", ()))
        return cls(fields.pop("text", ""), **fields)


def records_of(tellings: Iterable[Telling]) -> list[dict[str, Any]]:
    return [each.as_record() for each in tellings]


def check_telling(heading: str, result: Result, *, veiled_as: str | None = None, by_monster: bool = False) -> Telling:
    """A check's result for both audiences.

    With `veiled_as`, the players get that heading, the dice and the verdict, but not the numbers behind them.
    A roll `by_monster` is marked, as its success is bad news.
    """
    check = {name: getattr(result, name) for name in (*_SAFE_TO_SHOW, "result", "working", "says", "faces")}
    whose = {"by_monster": True} if by_monster else {}
    check |= {"heading": heading} | whose
    text = f"{heading}. {result.explanation}"
    if veiled_as is None:
        return Telling(text, text, check, check)
    public = " ".join([f"{veiled_as}.", *(f"{step}." for step in result.rolls), f"{result.verdict}."])
    return Telling(text, public, check, {"heading": veiled_as} | whose | {name: check[name] for name in _SAFE_TO_SHOW})
