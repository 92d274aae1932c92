"""The base of every command."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from tenfoot.campaign.state import CampaignState


class Part(BaseModel):
    """A command, or a part of one. It refuses fields that it does not have."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, coerce_numbers_to_str=True)


class Command(Part):
    """Something to do to a campaign. `do` names it, in the journal and in the JSON API."""

    def apply(self, state: CampaignState) -> dict[str, Any] | None:
        """Changes the state, and may give back facts for a program to read."""
        raise NotImplementedError

    def takes_a_turn(self, state: CampaignState) -> bool:
        """Whether it plays someone's turn in a fight. Only one such command can be under way at a time."""
        return False

    def as_json(self) -> dict[str, Any]:
        return {"do": vars(self)["do"]} | self.model_dump(mode="json", exclude_defaults=True)

    def for_journal(self) -> dict[str, Any]:
        return self.as_json()
