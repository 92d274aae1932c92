"""Who is looking at a page, and what they asked of it."""

from collections.abc import Mapping
from typing import Any

from tenfoot.campaign.seat_links import Seat
from tenfoot.frozen import frozen
from tenfoot.web.server_state import ServerState

Context = dict[str, Any]


@frozen
class Visit:
    """One request for a page: the `seat` being shown, the `holder` whose link was used, and the seats `present`."""

    server_state: ServerState
    seat: Seat
    holder: Seat
    query: Mapping[str, str]
    present: set[Seat]
