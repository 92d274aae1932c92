"""Finds the campaign that a command means: the one named, or the only one in the folder."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from tenfoot.campaign.file_names import campaigns_in
from tenfoot.cli.output import aside
from tenfoot.errors import TenfootError
from tenfoot.words import listed

if TYPE_CHECKING:
    from tenfoot.campaign.campaign import Campaign


def campaigns_here() -> list[Path]:
    return list(campaigns_in(Path()).values())


def campaign_if_any(file: Path | None) -> Campaign | None:
    """The campaign, for a command that can do without one."""
    here = [file] if file else campaigns_here()
    if len(here) > 1:
        aside(f"No campaign is used, as this folder has {listed(here)}. Pick one with -c.")
    return the_campaign(here[0]) if len(here) == 1 else None


def the_campaign(file: Path | None) -> Campaign:
    from tenfoot.campaign.campaign import Campaign

    here = [file] if file else campaigns_here()
    if not here:
        raise TenfootError(
            "There is no campaign in this folder. Make one with `tenfoot new`, or name one with -c FILE."
        )
    if len(here) > 1:
        raise TenfootError(f"This folder has {listed(here)}. Pick one with -c FILE.")
    named = here[0] if here[0].exists() or here[0].suffix or not here[0].name else here[0].with_suffix(".tenfoot")
    campaign = Campaign.open(named)
    if campaign.kept_copy:
        aside(f"{named} is now in this version's format. The file as it was is kept as {campaign.kept_copy.name}.")
    return campaign
