"""What one running server holds: its campaign, its addresses, and the links that let people in."""

import asyncio
from contextlib import suppress
from pathlib import Path

from tenfoot.campaign import seat_links
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.dispatcher import Dispatcher
from tenfoot.campaign.renames import once_called
from tenfoot.campaign.seat_links import REFEREE, Seat
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.store import StoreError
from tenfoot.errors import TenfootError
from tenfoot.web.network import LOOPBACK
from tenfoot.web.remote import RemotePlayers


class NoCampaign(TenfootError):
    """No campaign is open, as the referee has yet to make or pick one."""


class ServerState:
    """A running server's campaign and links.

    `addresses` are its network addresses, and empty if it is loopback only.
    """

    # A browser has no other processes, and leaves forecasts to a second copy of the application.
    in_browser = False
    plays_forecasts = True
    # Nor can it listen on the Wi-Fi, so its players come another way.
    remote: RemotePlayers | None = None

    def __init__(self, folder: Path, campaign: Campaign | None, port: int, addresses: list[str]) -> None:
        self.folder, self.port, self.addresses = folder, port, addresses
        self.one_forecast_at_a_time = asyncio.Lock()
        self._dispatcher: Dispatcher | None = None
        self._last_holders: dict[str, Seat] = {}
        # With no campaign to keep the referee's token, one is made that lasts for this run only.
        self._token_for_now = None if campaign else seat_links.new_token()
        self.opening_link = self.link(self.open(campaign) if campaign else str(self._token_for_now), LOOPBACK)

    @property
    def is_open(self) -> bool:
        return self._dispatcher is not None

    @property
    def dispatcher(self) -> Dispatcher:
        if self._dispatcher is None:
            raise NoCampaign("Make or pick a campaign first.")
        return self._dispatcher

    def open(self, campaign: Campaign) -> str:
        """Switches to this campaign, and returns the referee's token for it."""
        with campaign.outside_journal() as state:
            token = seat_links.tokens(state).get(REFEREE) or seat_links.issue(state, REFEREE)
            self._last_holders = self.holders(state)
        self._dispatcher = Dispatcher(campaign)
        return token

    def link(self, token: str, address: str | None = None) -> str:
        return f"http://{address or next(iter(self.addresses), LOOPBACK)}:{self.port}/join/{token}"

    def holders(self, state: CampaignState | None) -> dict[str, Seat]:
        """The seat that each live token opens."""
        kept = {token: seat for seat, token in seat_links.tokens(state).items()} if state else {}
        return kept | ({self._token_for_now: REFEREE} if self._token_for_now else {})

    def seat_of(self, token: str) -> Seat | None:
        """The seat that a token opens, if any. If the file cannot be read, the tokens last read from it still count."""
        if self._dispatcher is None:
            self._last_holders = self.holders(None)
        else:
            with suppress(StoreError), self._dispatcher.campaign.look() as state:
                self._last_holders = self.holders(state)
        return next((seat for known, seat in self._last_holders.items() if seat_links.same_token(known, token)), None)

    def held_by(self, seat: Seat, wanted: str) -> Seat:
        """The seat of the character called `wanted` if `seat`'s phone plays them, or else `seat` itself."""
        with self.dispatcher.views() as views:
            character = once_called(views.state, wanted)
            return next((each for each in views.household(seat) if character and each.id == character.id), seat)

    def renew(self, who: str | None) -> str:
        """A new token for a character's seat, or for the referee's. The old one stops working."""
        with self.dispatcher.campaign.outside_journal() as state:
            token = seat_links.issue(state, REFEREE if who is None else Seat(state.character(who).id))
            self._last_holders = self.holders(state)
        if who is None:
            self._token_for_now = None
        return token

    def revoke(self, who: str) -> None:
        with self.dispatcher.campaign.outside_journal() as state:
            seat_links.revoke(state, Seat(state.character(who).id))
            self._last_holders = self.holders(state)
