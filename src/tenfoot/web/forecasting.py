"""Forecasts for the party as it stands, played in other processes so that the table never waits."""

import asyncio
import os
import threading
from dataclasses import replace

from fastapi import HTTPException, Request
from pydantic import AliasChoices, BaseModel, Field
from sse_starlette.sse import AppStatus

from tenfoot.campaign.campaign import Campaign
from tenfoot.engine.encounters import named_or_at_hand
from tenfoot.errors import TenfootError
from tenfoot.forecast.forecasts import Forecast, forecast, sweep
from tenfoot.forecast.simulation import Encounter, Simulation

MOST_FIGHTS = 100_000
MOST_SWEPT = 12

_running = threading.Lock()


class Matchup(BaseModel):
    """Monsters to set against the party."""

    monsters: list[str] = Field(
        [],
        max_length=20,
        validation_alias=AliasChoices("monsters", "creatures"),
        description='Each kind with its number. A range such as "1..6" gives a forecast for each number. '
        "By default, those at hand.",
    )
    who: list[str] = Field([], description="Those who fight. By default, the whole party.")
    caught: list[str] | None = Field(None, description="Those whom an opening ability reaches. By default, all.")
    ambush: bool = False
    fights: int | None = Field(None, ge=1, le=MOST_FIGHTS, description="By default, enough to be within a point.")


async def forecasts(campaign: Campaign, matchup: Matchup, request: Request) -> list[Forecast]:
    """They are called off if whoever asked goes away, or the server stops."""
    called_off = threading.Event()
    playing = asyncio.ensure_future(asyncio.to_thread(_played, campaign, matchup, called_off))
    try:
        while not (playing.done() or await request.is_disconnected() or AppStatus.should_exit):
            await asyncio.wait([playing], timeout=0.2)
    finally:
        called_off.set()
    return await playing


def _played(campaign: Campaign, matchup: Matchup, called_off: threading.Event) -> list[Forecast]:
    with campaign.look() as state:
        game, named = state.game, [state.character(name) for name in matchup.who]
        world = replace(state.world, characters=[each for each in state.party if each in named or not named])
        monsters, tables = matchup.monsters or named_or_at_hand(world, ()), state.tables.for_forecast()
    tactics = matchup.model_dump(include={"ambush", "caught"}) | {"tables": tables}
    encounters = [Encounter.of(world, each, **tactics) for each in sweep(monsters).values()]
    if len(encounters) > MOST_SWEPT:
        raise TenfootError(f"Forecast at most {MOST_SWEPT} numbers of a monster at once.")
    if not _running.acquire(timeout=1):
        raise HTTPException(429, "Another forecast is still being played. Try again when it is done.")
    try:
        spare_cores = max(1, min(4, (os.cpu_count() or 1) - 1))
        return [
            forecast(
                Simulation(each, game), "as it stands", fights=matchup.fights, cores=spare_cores, called_off=called_off
            )
            for each in encounters
        ]
    finally:
        _running.release()
