"""A command as it comes from a seat, and what becomes of it."""

import json
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field, StrictInt, model_validator

from tenfoot.campaign.commands.catalogue import AnyCommand
from tenfoot.campaign.links import Seat
from tenfoot.campaign.state import Command
from tenfoot.campaign.table_dice import DieAwaited


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    key: str | None = Field(None, max_length=100, description="Names this request, so that a retry acts only once.")
    seen: str | None = Field(None, max_length=100, description="From your view. If that has changed, nothing is done.")

    @model_validator(mode="before")
    @classmethod
    def _is_whole_text(cls, sent: object) -> object:
        """JSON can spell half a character, which could be logged but never sent out again."""
        json.dumps(sent, ensure_ascii=False, default=str).encode()
        return sent


class CommandRequest(Message):
    """A command, and where its dice come from."""

    command: AnyCommand
    dice: list[StrictInt] = Field([], max_length=100, description="Real dice, in the order that they are needed.")
    real: bool = Field(False, description="Wait for each real die that is not in dice.")


class AnswerRequest(Message):
    """The die that the table is waiting for."""

    face: StrictInt | None = Field(None, description="What a real die shows. Without it, Tenfoot rolls.")
    rest: bool = Field(False, description="Tenfoot rolls all the dice that are left, too.")
    cancel: bool = Field(False, description="For the referee: drop the command.")
    giver: str | None = Field(None, description="For the referee: the giver of the command, if several are waiting.")


@dataclass(frozen=True)
class Play:
    """A command under way. `phones` are the characters whose players throw their own open dice."""

    giver: Seat
    command: Command
    phones: dict[str, Seat]
    real: bool


@dataclass(frozen=True)
class Waiting:
    """A command that has stopped for a die. It lapses if the giver's `footing` changes."""

    play: Play
    die: DieAwaited
    footing: str

    @property
    def phone(self) -> Seat | None:
        return self.play.phones.get(self.die.player or "")
