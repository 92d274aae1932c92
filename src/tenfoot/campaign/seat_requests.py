"""A command, or an answer, as it comes from a seat."""

import json

from pydantic import BaseModel, ConfigDict, Field, StrictInt, model_validator

from tenfoot.campaign.commands.catalogue import AnyCommand


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    key: str | None = Field(None, max_length=100, description="Names this request, so that a retry acts only once.")
    seen: str | None = Field(None, max_length=100, description="From your view. If that has changed, nothing is done.")

    @model_validator(mode="before")
    @classmethod
    def _is_whole_text(cls, sent: object) -> object:
        """Refuses lone surrogates, which JSON can spell but which could never be sent out again as UTF-8."""
        json.dumps(sent, ensure_ascii=False, default=str).encode()
        return sent


class CommandRequest(Request):
    """A command, and where its dice come from."""

    command: AnyCommand
    dice: list[StrictInt] = Field([], max_length=100, description="Real dice, in the order that they are needed.")
    real: bool = Field(False, description="Wait for each real die that is not in dice.")
    choices: list[bool] = Field([], max_length=100, description="For the referee: answers to the choices that come up.")


class AnswerRequest(Request):
    """The die or the choice that a command is waiting for."""

    face: StrictInt | None = Field(None, description="What a real die shows. Without it, Tenfoot rolls.")
    yes: bool | None = Field(None, description="Whether a choice is taken.")
    rest: bool = Field(False, description="Tenfoot rolls all the dice that are left, too.")
    cancel: bool = Field(False, description="For the referee: drop the command.")
    giver: str | None = Field(None, description="For the referee: the giver of the command, if several are waiting.")
    waiting: int | None = Field(None, description="For the referee: its id. By default, the newest.")
