"""Commands that keep time and take notes."""

from typing import Literal

from tenfoot.campaign.state import CampaignState, Command
from tenfoot.engine.events import Event
from tenfoot.errors import TenfootError
from tenfoot.rulebook.fields import Field

MAX_NOTE = 20_000


class PassTurns(Command):
    """Moves the dungeon turn counter on."""

    do: Literal["turn"] = "turn"
    turns: int = 1

    def apply(self, state: CampaignState) -> dict[str, int]:
        Field.number("The number of turns", least=1).read(self.turns)
        state.records.put("clock", "turn", state.turn + self.turns)
        state.announce(f"Dungeon turn {state.turn} begins.")
        return {"turn": state.turn}


class Note(Command):
    """Adds a note to the log. It is the referee's alone unless it is open."""

    do: Literal["note"] = "note"
    text: str
    open: bool = False

    def apply(self, state: CampaignState) -> None:
        if not 0 < len(self.text.strip()) <= MAX_NOTE:
            raise TenfootError(f"A note needs some text, and at most {MAX_NOTE:,} characters of it.")
        text = f"Note: {self.text.strip()}"
        state.events.append(Event(text, text if self.open else ""))
