"""Commands that roll dice, and that reveal a secret roll."""

from dataclasses import replace
from typing import Any, Literal

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.obstacles import Obstacle
from tenfoot.campaign.search import query
from tenfoot.campaign.state import CampaignState
from tenfoot.dice.notation import Notation
from tenfoot.errors import TenfootError
from tenfoot.text.tellings import REVEALED, Telling


class Roll(Command):
    """Rolls dice notation."""

    do: Literal["roll"] = "roll"
    notation: str
    secret: bool = False

    def apply(self, state: CampaignState) -> dict[str, Any]:
        roll = Notation.read(self.notation).roll(state.dice)
        shown = {"heading": roll.notation, "dice": roll.dice, "verdict": str(roll.total), "rolls": [roll.explanation]}
        telling = Telling(f"{roll.explanation}.", f"{roll.explanation}.", shown, shown)
        state.withhold(telling) if self.secret else state.events.append(telling)
        return roll.as_json()


class Reveal(Command):
    """Tells the players a secret roll: the latest, unless an entry is named."""

    do: Literal["reveal"] = "reveal"
    entry: int | None = None

    def apply(self, state: CampaignState) -> None:
        journal = state.journal
        entries = journal.latest(query(secret=True, heard=False)) if self.entry is None else [journal.get(self.entry)]
        secrets = (each for each in entries if each and each.secret and each.status == "done")
        entry = next(secrets, None)
        if entry and state.records.get("revealed", str(entry.id)):
            # Asking twice must not give away an older secret.
            raise TenfootError(f"Entry {entry.id} is revealed already. To reveal an older secret, name its entry.")
        if entry is None:
            raise TenfootError(
                "There is no secret roll to reveal." if self.entry is None else f"Entry {self.entry} holds no secret."
            )
        if not any(each.public for each in entry.withheld):
            raise TenfootError(f"Entry {entry.id} names a monster that was hidden. Tell the players in an open note.")
        state.records.put("revealed", str(entry.id), True)
        if "on" in entry.command and entry.id in (obstacle := Obstacle.named(state, entry.command["on"])).secrets:
            obstacle.secrets.remove(entry.id)
            obstacle.save(state)
        for creature in state.play.world.creatures:
            for held in creature.conditions:
                held.secret = held.secret != entry.id and held.secret
        for each in entry.withheld:
            public = each.public and REVEALED + each.public
            state.events.append(replace(each, text=REVEALED + each.text, public=public))
