"""A room's monsters, treasure, traps and exits, as they are typed to correct it."""

import re
from collections.abc import Callable
from typing import Any, TypeVar, get_args

from tenfoot.adventures.adventure import WayKind
from tenfoot.adventures.ways import OPPOSITE
from tenfoot.campaign.commands.room_contents import WrittenExit, WrittenMonsters, WrittenTrap, WrittenTreasure
from tenfoot.words import choose, key, pairs, singular

T = TypeVar("T")


def each_of(typed: list[str] | None, read: Callable[[str], T]) -> list[T] | None:
    return None if typed is None else [read(each) for each in typed if key(each) not in ("", "none")]


def _words_and_pairs(typed: str, what: str, names: list[str]) -> tuple[list[str], dict[str, str]]:
    words = re.sub(r"\s*([=,])\s*", r"\1", typed).split()
    given = pairs(word for word in words if "=" in word)
    return [word for word in words if "=" not in word], {choose(what, n, names): value for n, value in given.items()}


def monsters(typed: str) -> WrittenMonsters:
    """As in "3 goblins hp=5,3,2"."""
    words, given = _words_and_pairs(typed, "number of a room's monsters", ["hp"])
    count = words.pop(0) if len(words) > 1 and re.search("[0-9]", words[0]) else "1"
    name = " ".join(words)
    return WrittenMonsters(name=name if count == "1" else singular(name), count=count, hp=given.get("hp"))


def treasure(typed: str) -> WrittenTreasure:
    """As in "hidden crown (800 gp)"."""
    words = re.sub(r"(?i)^\s*hidden\b:?", "", typed)
    return WrittenTreasure(words=words, hidden=words != typed)


def trap(typed: str) -> WrittenTrap:
    """As in "pit damage=1d6 save=breath half", or "needle save=poison deadly"."""
    words, given = _words_and_pairs(typed, "part of a trap", ["save", "damage"])
    flags = set()
    while words and key(words[-1]) in ("half", "deadly"):
        flags.add(key(words.pop()))
    return WrittenTrap(
        name=" ".join(words) or "trap",
        save=given.get("save"),
        damage=given.get("damage"),
        deadly="deadly" in flags,
        save_halves="half" in flags,
    )


def room_exit(typed: str) -> WrittenExit:
    """As in "locked door north to 4", "stairs up out", or just "4"."""
    states = ["secret", "locked", "stuck"]
    known = [*states, *get_args(WayKind), *OPPOSITE, "out"]
    described, *to = re.split(r"(?i)(?:^|\s)to\s", typed.strip(), maxsplit=1)
    if not to and key(described) not in known and " " not in described:
        return WrittenExit(to=described)
    fields: dict[str, Any] = {"to": to[0] if to else None}
    for word in (choose("word for an exit", each, known) for each in described.split()):
        if word != "out":
            fields |= {word: True} if word in states else {"direction" if word in OPPOSITE else "kind": word}
    return WrittenExit(**fields)
