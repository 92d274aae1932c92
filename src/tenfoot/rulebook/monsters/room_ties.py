"""What ties monsters to a room of an adventure.

A group has a home to return to after a fight, as in "3 goblins home=2:goblin". A stat block that is printed in a room
may be named for it, as in "Goblin (room 2)".
"""

import re
from functools import lru_cache

HOME = "home"

_HOME = re.compile(rf" {HOME}=(\S+)")
_WHERE_PRINTED = re.compile(r" \((?:room [^()]+|this adventure(?:, \d+)?)\)$")


def told_apart(name: str, room_key: str | None, times: int) -> str:
    """A name for a stat block whose own is taken. It has its room, if any, and a number if `times` is over 1."""
    where = f"room {room_key}" if room_key else "this adventure"
    return f"{name[:70]} ({where}{f', {times}' if times > 1 else ''})"


@lru_cache(maxsize=1024)
def as_met(stat_block: str) -> str:
    """What such a monster is called in play, where the players must hear no key."""
    return _WHERE_PRINTED.sub("", stat_block)


def home_in(typed: str) -> str | None:
    found = _HOME.search(typed)
    return found and found[1]


def without_home(typed: str) -> str:
    return _HOME.sub("", typed)
