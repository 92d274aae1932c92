"""What the application is told about running in a browser."""

from contextlib import suppress
from pathlib import Path

from tenfoot.campaign.campaign import Campaign
from tenfoot.errors import TenfootError
from tenfoot.web.folders import open_campaign
from tenfoot.web.server_state import ServerState

# A file beside the campaigns, which holds the name of the one that is open.
_OPEN = "open-campaign"


class BrowserState(ServerState):
    """`address` is where the table's pages are, with no slash at its end."""

    in_browser = True

    def __init__(self, folder: Path, address: str, *, plays_forecasts: bool) -> None:
        self.address, self.plays_forecasts = address, plays_forecasts
        super().__init__(folder, None, port=0, addresses=[])

    def link(self, token: str, address: str | None = None) -> str:
        return f"{self.address}/join/{token}"

    def open(self, campaign: Campaign) -> str:
        token = super().open(campaign)
        if self._name_kept() != campaign.path.stem:
            (self.folder / _OPEN).write_text(campaign.path.stem, "utf-8")
        return token

    def resume(self) -> None:
        """Opens the campaign that was open last. If that fails, the welcome page lists it, and picking it says why."""
        name = self._name_kept()
        if name and not (self.is_open and self.dispatcher.campaign.path.stem == name):
            with suppress(TenfootError):
                self.open(open_campaign(self.folder, name))

    def _name_kept(self) -> str | None:
        kept = self.folder / _OPEN
        return kept.read_text("utf-8") if kept.exists() else None
