"""Reads names, things and name=value pairs from a command's arguments."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tenfoot.things.lists import split_entries
from tenfoot.words import key, match, pairs

if TYPE_CHECKING:
    from tenfoot.campaign.campaign import Campaign


def typed_things(campaign: "Campaign", words: list[str]) -> list[str]:
    """Splits arguments into the words for things, which are each quoted or else separated by commas."""
    with campaign.look() as state:
        lexicon = state.lexicon
    joined = ";".join(words) if any(" " in word for word in words) else " ".join(words)
    return [each.strip() for each in split_entries(joined, lexicon) if each.strip()] or [""]


def names(typed: Iterable[str], campaign: "Campaign") -> list[str]:
    """Splits arguments into names at commas, except where a character's own name has a comma."""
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


def is_for_players(campaign: "Campaign", seat: str | None) -> bool:
    """Whether --as was given. It must be "players", or a character's name."""
    if seat is not None and key(seat) != "players":
        with campaign.look() as state:
            state.character(seat)
    return seat is not None
