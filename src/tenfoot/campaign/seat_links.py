"""Seats, and the secret token in each one's link. Tokens are not journalled, so no log, export or undo has them."""

import secrets

from tenfoot.campaign.state import CampaignState
from tenfoot.frozen import frozen


@frozen
class Seat:
    """The referee's place at the table, or a player's, which has their character's id."""

    id: str

    @property
    def is_referee(self) -> bool:
        return self == REFEREE


REFEREE = Seat("referee")


def new_token() -> str:
    return secrets.token_urlsafe(18)


def tokens(state: CampaignState) -> dict[Seat, str]:
    """Each seat's token. A character whose joining has been undone has none until that is redone."""
    query = "SELECT seat, token FROM links WHERE seat = ? OR seat IN (SELECT key FROM state WHERE kind = 'character')"
    return {Seat(seat): token for seat, token in state.db.execute(query, (REFEREE.id,))}


def same_token(one: str, other: str) -> bool:
    return secrets.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


def issue(state: CampaignState, seat: Seat) -> str:
    """A new token, in place of any that the seat had."""
    token = new_token()
    state.db.execute("INSERT OR REPLACE INTO links VALUES (?, ?)", (seat.id, token))
    return token


def revoke(state: CampaignState, seat: Seat) -> None:
    state.db.execute("DELETE FROM links WHERE seat = ?", (seat.id,))
