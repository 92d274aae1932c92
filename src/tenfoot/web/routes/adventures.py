"""The adventure: its previews, its downloads, and its part of the JSON API."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Response
from fastapi.responses import HTMLResponse, StreamingResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from tenfoot import api
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands.adventures import ImportAdventure
from tenfoot.campaign.commands.phones import allowed
from tenfoot.campaign.views.room_forecasts import forecast_rooms
from tenfoot.export.renderers.html import as_html
from tenfoot.export.results.adventures import reading_document
from tenfoot.export.results.room_forecasts import survey_document
from tenfoot.forecast.rooms import Survey
from tenfoot.web.access import REFEREE_ONLY, Seated, TheServer
from tenfoot.web.limits import slow_work
from tenfoot.web.rendering import render
from tenfoot.web.routes.downloads import attachment

ROOMS_PREVIEWED = 60
MOST_FIGHTS = 10_000

router = APIRouter(dependencies=REFEREE_ONLY, include_in_schema=False)
in_json = APIRouter(prefix="/api", dependencies=[Depends(HTTPBearer(auto_error=False))])


class Pasted(ImportAdventure):
    model_config = ConfigDict(defer_build=False)


@router.post("/previews/adventure")
def preview(pasted: Pasted, server_state: TheServer) -> HTMLResponse:
    if not (pasted.text.strip() or pasted.files):
        return HTMLResponse("")
    with slow_work, server_state.dispatcher.campaign.look() as state:
        summary, *rooms = reading_document(pasted.read(state), state.lexicon)
    shown = {"summary": summary, "rooms": rooms[:ROOMS_PREVIEWED], "more": len(rooms[ROOMS_PREVIEWED:])}
    return HTMLResponse(render("previews/adventure.html", replaces=pasted.replace, **shown))


class RoomsWanted(BaseModel):
    model_config = ConfigDict(extra="forbid")

    fights: int | None = Field(None, ge=1, le=MOST_FIGHTS, description="For each room. By default, 1,000.")
    seed: int | None = None


def _surveys(campaign: Campaign, wanted: RoomsWanted) -> Iterator[Survey]:
    """Each room takes its turn with other slow work, so that a long adventure holds up no page."""
    going = forecast_rooms(campaign, fights=wanted.fights, seed=wanted.seed)

    def in_turn() -> Survey | None:
        with slow_work:
            return next(going, None)

    return iter(in_turn, None)


@router.post("/previews/rooms")
def rooms_as_they_are_played(wanted: RoomsWanted, server_state: TheServer) -> Response:
    surveys = _surveys(server_state.dispatcher.campaign, wanted)
    lines = (json.dumps(as_html(survey_document(each))) + "\n" for each in surveys)
    return StreamingResponse(lines, media_type="application/x-ndjson")


@router.get("/adventure/{name}")
def download(name: Literal["key.md", "map.svg", "players-map.svg"], server_state: TheServer) -> Response:
    campaign = server_state.dispatcher.campaign
    with slow_work:
        text = (
            api.export_adventure(campaign)
            if name == "key.md"
            else api.draw_map(campaign, for_players=name != "map.svg")
        )
    return attachment(name, text)


@in_json.get("/room", dependencies=REFEREE_ONLY)
def room(server_state: TheServer, room: str | None = None) -> dict[str, Any]:
    """For the referee: a room of the adventure as it now is. By default, the party's."""
    return api.room(server_state.dispatcher.campaign, room)


@in_json.get("/adventure", dependencies=REFEREE_ONLY)
def adventure(server_state: TheServer) -> dict[str, Any]:
    """For the referee: the whole adventure as it now is."""
    return api.adventure(server_state.dispatcher.campaign)


@in_json.get("/map")
def draw_map(seat: Seated, server_state: TheServer, players: bool = False) -> dict[str, str]:
    """The map, as SVG. A player gets only where the party has been, and only if the referee allows it."""
    campaign = server_state.dispatcher.campaign
    with campaign.look() as state:
        if not (seat.is_referee or allowed(state).map):
            raise HTTPException(403, "The referee has not allowed the map.")
    return {"svg": api.draw_map(campaign, for_players=players or not seat.is_referee)}


@in_json.get("/recap")
def recap(seat: Seated, server_state: TheServer, players: bool = False) -> dict[str, Any]:
    """The latest evening, as your seat knows it."""
    return asdict(api.recap(server_state.dispatcher.campaign, for_players=players or not seat.is_referee))


@in_json.post("/forecast-rooms", dependencies=REFEREE_ONLY)
def forecast_every_room(wanted: RoomsWanted, server_state: TheServer) -> dict[str, Any]:
    """For the referee: how deadly each room is, and how much treasure and XP there is."""
    [settled] = (each for each in _surveys(server_state.dispatcher.campaign, wanted) if each.settled)
    return settled.as_json()
