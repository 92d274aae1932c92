"""What is said when pasted monsters or tables are saved, in a campaign or in a rulebook's file."""

from collections.abc import Collection

from tenfoot.words import briefly, listed


def imported(names: Collection[str], noun: str, *, into: str = "") -> str:
    return f"Imported {briefly(names, noun)}{f' into {into}' if into else ''}."


def name_is_taken(skipped: Collection[str]) -> str:
    return f"Not saved, as the name is taken: {listed(skipped)}."


def not_saved(reason: str) -> str:
    return f"Not saved. {reason}"
