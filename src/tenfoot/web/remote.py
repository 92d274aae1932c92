"""What the pages ask of a host whose players reach it from anywhere, and not by its address on the Wi-Fi."""

from typing import Any, NamedTuple, Protocol

from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.views.seats import SeatViews


class NewLink(NamedTuple):
    token: str
    link: str


class RemotePlayers(Protocol):
    async def invite(self, campaign: Campaign, who: str) -> NewLink:
        """A new link for a character's seat. The old one stops working."""

    def for_seats_page(self, views: SeatViews) -> dict[str, Any]:
        """The `links`, by each character's name, and as `remote` all that parts/remote.html shows."""
