"""Something that happened, as the referee is told it and as the players are."""

from dataclasses import dataclass, replace
from typing import Any

from tenfoot.text.results import Result

_SAFE_TO_SHOW = ("title", "grade", "verdict", "dice", "roll", "rolls")


@dataclass(frozen=True)
class Event:
    """`public` is empty if the players hear nothing. A check also carries its result, for each audience."""

    text: str
    public: str = ""
    check: dict[str, Any] | None = None
    public_check: dict[str, Any] | None = None

    @classmethod
    def open(cls, text: str) -> "Event":
        return cls(text, text)

    def unheard(self, instead: str = "") -> "Event":
        return replace(self, public=instead, public_check=None)


def check_event(heading: str, result: Result, *, veiled: bool = False) -> Event:
    """When `veiled`, the players get the dice and the verdict, but not the numbers that stood against them."""
    check = {name: getattr(result, name) for name in (*_SAFE_TO_SHOW, "result", "working", "says", "faces")}
    check["heading"] = heading
    text = f"{heading}. {result.explanation}"
    if not veiled:
        return Event(text, text, check, check)
    public = " ".join([f"{heading}.", *(f"{step}." for step in result.rolls), f"{result.verdict}."])
    return Event(text, public, check, {name: check[name] for name in ("heading", *_SAFE_TO_SHOW)})
