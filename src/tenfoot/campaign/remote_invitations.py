"""Links that players open from anywhere, and the servers through which they find the table.

Like tokens, these are outside the journal, so no log, export or undo has them.
"""

from typing import Any

from tenfoot.campaign import seat_links
from tenfoot.campaign.packing import pack, unpack
from tenfoot.campaign.seat_links import REFEREE, Seat
from tenfoot.campaign.state import CampaignState
from tenfoot.frozen import frozen

SCHEMA = [
    "CREATE TABLE invitations (seat TEXT PRIMARY KEY, token TEXT NOT NULL, key_id TEXT NOT NULL, "
    "signing_key TEXT NOT NULL, browser TEXT NOT NULL)",
    "CREATE TABLE servers (chosen BLOB NOT NULL)",
]


@frozen
class Invitation:
    """A seat's token, with a key by which the referee proves themselves to whoever has the link.

    The link holds `key_id`, a digest of the key's public half. `browser` is the one in which the referee agreed to
    let this player in, as a campaign's file may come from anyone.
    """

    token: str
    key_id: str
    signing_key: str
    browser: str


def invitations(state: CampaignState) -> dict[Seat, Invitation]:
    """Each seat's invitation. One ends with its token, and a token that was made for the Wi-Fi has none."""
    issued = seat_links.tokens(state)
    # Whatever a file says, the referee's own token is never given to a phone.
    tokens = {seat: token for seat, token in issued.items() if token != issued.get(REFEREE)}
    rows = state.db.execute("SELECT seat, token, key_id, signing_key, browser FROM invitations ORDER BY seat")
    kept = {Seat(seat): Invitation(*rest) for seat, *rest in rows}
    return {seat: invitation for seat, invitation in kept.items() if invitation.token == tokens.get(seat)}


def invite(state: CampaignState, seat: Seat, *, key_id: str, signing_key: str, browser: str) -> Invitation:
    """A new invitation, in place of any link that the seat had."""
    token = seat_links.issue(state, seat)
    row = (seat.id, token, key_id, signing_key, browser)
    state.db.execute("INSERT OR REPLACE INTO invitations VALUES (?, ?, ?, ?, ?)", row)
    return Invitation(token, key_id, signing_key, browser)


def move_to(state: CampaignState, browser: str) -> None:
    state.db.execute("UPDATE invitations SET browser = ?", (browser,))


def chosen_servers(state: CampaignState) -> Any:
    """What `choose_servers` was last given, or None."""
    row = state.db.execute("SELECT chosen FROM servers").fetchone()
    return row and unpack(row[0])


def choose_servers(state: CampaignState, chosen: object) -> None:
    state.db.execute("DELETE FROM servers")
    state.db.execute("INSERT INTO servers VALUES (?)", (pack(chosen),))
