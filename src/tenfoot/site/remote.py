"""Players who join from anywhere: their links, and what the Seats page says. site/remote/ carries their requests."""

import json
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tenfoot.campaign import remote_invitations
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.remote_invitations import Invitation
from tenfoot.campaign.seat_links import Seat
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.views.seats import SeatViews
from tenfoot.site.servers import PUBLIC, Servers
from tenfoot.web.remote import NewLink

# Gives JSON with a `keyId` and a `signingKey`. Python has no such cryptography here, and the browser has.
NewKey = Callable[[], Awaitable[str]]

# A file beside the campaigns, which holds a random name for this browser.
_THIS_BROWSER = "this-browser"


class Troubles(BaseModel):
    """What keeps players out, as the tab that talks to them last said. `seats` is by each seat's id."""

    no_relay: bool = False
    seats: dict[str, Literal["no route", "other version"]] = {}


class Remote:
    """`folder` holds the campaigns, and `site` is the address of the site, with a slash at its end."""

    def __init__(self, folder: Path, site: str, new_key: NewKey) -> None:
        self._name_file, self._site, self._new_key = folder / _THIS_BROWSER, site, new_key
        self.troubles = Troubles()

    async def invite(self, campaign: Campaign, who: str) -> NewLink:
        key = json.loads(await self._new_key())

        def keep() -> NewLink:
            with campaign.outside_journal() as state:
                seat, browser = Seat(state.character(who).id), self._named_browser()
                made = remote_invitations.invite(
                    state, seat, key_id=key["keyId"], signing_key=key["signingKey"], browser=browser
                )
                return NewLink(made.token, self._link(made, _servers(state)))

        return await run_in_threadpool(keep)

    def let_in(self, campaign: Campaign) -> None:
        """Makes the links that came with the campaign's file work in this browser."""
        with campaign.outside_journal() as state:
            remote_invitations.move_to(state, self._named_browser())

    def choose_servers(self, campaign: Campaign, typed: Servers | None) -> None:
        """None stands for the public ones."""
        servers = typed.tidied(over_https=self._site.startswith("https:")) if typed else PUBLIC
        with campaign.outside_journal() as state:
            remote_invitations.choose_servers(state, None if servers == PUBLIC else servers.model_dump())

    def to_answer(self, views: SeatViews) -> dict[str, Any]:
        """The rooms that must be open. With none, no other host is contacted."""
        return {
            "servers": _servers(views.state).model_dump(),
            "invitations": [
                {"seat": seat.id, "token": each.token, "keyId": each.key_id, "signingKey": each.signing_key}
                for seat, each in remote_invitations.invitations(views.state).items()
                if self._is_for_this_browser(each)
            ],
        }

    def for_seats_page(self, views: SeatViews) -> dict[str, Any]:
        servers = _servers(views.state)
        invited = remote_invitations.invitations(views.state)
        return {
            "links": {views.name(seat): self._link(each, servers) for seat, each in invited.items()},
            "remote": {
                "servers": servers,
                "are_public": servers == PUBLIC,
                "not_let_in": [
                    views.name(seat) for seat, each in invited.items() if not self._is_for_this_browser(each)
                ],
                "no_relay": self.troubles.no_relay,
                "troubles": {views.name(seat): self.troubles.seats.get(seat.id) for seat in invited},
            },
        }

    def _link(self, invitation: Invitation, servers: Servers) -> str:
        return f"{self._site}join/#{invitation.token}.{invitation.key_id}{servers.in_a_link}"

    def _is_for_this_browser(self, invitation: Invitation) -> bool:
        return self._name_file.exists() and invitation.browser == self._name_file.read_text("utf-8")

    def _named_browser(self) -> str:
        if not self._name_file.exists():
            self._name_file.write_text(secrets.token_hex(16), "utf-8")
        return self._name_file.read_text("utf-8")


def _servers(state: CampaignState) -> Servers:
    chosen = remote_invitations.chosen_servers(state)
    return Servers.model_validate(chosen) if chosen else PUBLIC
