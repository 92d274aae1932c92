"""How much, and how often, each kind of caller may ask, and the lock that slow requests share."""

import threading
from collections.abc import Hashable
from dataclasses import dataclass
from time import monotonic

from tenfoot.campaign.seat_links import REFEREE, Seat
from tenfoot.files import MAX_FILE_BYTES

CALLERS_KEPT = 5000
CAMPAIGN_FILE = "/campaign/file"
MAX_CAMPAIGN_BYTES = 200_000_000


@dataclass(frozen=True)
class Limits:
    body_bytes: int
    per_second: int
    burst: int
    streams: int


# The largest file must fit, and base64 makes it a third longer.
FOR_REFEREE = Limits(body_bytes=MAX_FILE_BYTES * 3 // 2, per_second=100, burst=500, streams=64)
FOR_PLAYER = Limits(body_bytes=4_000, per_second=5, burst=100, streams=8)
FOR_STRANGER = Limits(body_bytes=4_000, per_second=5, burst=100, streams=0)


def limits_of(seat: Seat | None) -> Limits:
    return FOR_STRANGER if seat is None else FOR_REFEREE if seat.is_referee else FOR_PLAYER


def most_bytes(seat: Seat | None, path: str) -> int:
    """The largest body that a request may have."""
    return MAX_CAMPAIGN_BYTES if seat == REFEREE and path == CAMPAIGN_FILE else limits_of(seat).body_bytes


class Allowances:
    """A token bucket for each caller, so that one who floods the table slows only themselves."""

    def __init__(self) -> None:
        self._left: dict[Hashable, tuple[float, float]] = {}

    def spend(self, caller: Hashable, limits: Limits) -> bool:
        now = monotonic()
        left, then = self._left.pop(caller, (limits.burst, now))
        left = min(limits.burst, left + (now - then) * limits.per_second)
        self._left[caller] = (left - 1 if left >= 1 else left), now
        if len(self._left) > CALLERS_KEPT:
            del self._left[next(iter(self._left))]
        return left >= 1


# Slow work takes turns, so that typing fast cannot crowd out the table's rolls.
slow_work = threading.Lock()
