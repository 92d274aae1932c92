"""The referee's notes."""

from typing import Literal

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.state import CampaignState
from tenfoot.errors import TenfootError
from tenfoot.words import names_in

MAX_NOTE = 20_000


class Note(Command):
    """Adds a note to the log. It is the referee's alone unless it is open."""

    do: Literal["note"] = "note"
    text: str
    open: bool = False

    def apply(self, state: CampaignState) -> None:
        if not 0 < len(self.text.strip()) <= MAX_NOTE:
            raise TenfootError(f"A note needs some text, and at most {MAX_NOTE:,} characters of it.")
        by_name = {each.name: each for each in state.characters}
        about = [by_name[name] for name in names_in(self.text, by_name)]
        (state.announce if self.open else state.confide)(f"Note: {self.text.strip()}", *about)
