"""Turns a function that builds a campaign command into a command-line command that gives it."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import typer

from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands.base import Command
from tenfoot.cli import options as o
from tenfoot.cli.answering import DiceOptions
from tenfoot.cli.finding_campaign import the_campaign
from tenfoot.cli.replies import give

Build = TypeVar("Build", bound=Callable[..., Command])
Give = Callable[[Campaign, Command, bool, DiceOptions], object]


def _dice_options(
    dice: o.Faces = None, real: o.Real = False, seed: o.Seed = None, choose: o.Choices = None
) -> None: ...


def _campaign_options(file: o.CampaignFile = None, as_json: o.Json = False) -> None: ...


def campaign_command(app: typer.Typer, name: str, *, rolls: bool = False, by: Give = give) -> Callable[[Build], Build]:
    """A decorator that registers a function returning a Command as a typer command, with the shared options.

    A parameter called `campaign` is given the open campaign. `rolls` adds the dice options, and `by` runs the Command
    and prints the reply.
    """

    def register(build: Build) -> Build:
        own = dict(inspect.signature(build).parameters)
        wants_campaign = own.pop("campaign", None)

        def run(
            file: Path | None,
            as_json: bool,
            dice: str | None = None,
            real: bool = False,
            seed: int | None = None,
            choose: str | None = None,
            **given: Any,
        ) -> None:
            campaign = the_campaign(file)
            command = build(**given, campaign=campaign) if wants_campaign else build(**given)
            by(campaign, command, as_json, DiceOptions(dice, real, seed, choose))

        for shared in [_dice_options, _campaign_options] if rolls else [_campaign_options]:
            own |= inspect.signature(shared).parameters  # type: ignore[arg-type]
        run.__signature__ = inspect.Signature(list(own.values()))  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in own.values()}
        app.command(name, help=build.__doc__)(run)
        return build

    return register
