"""Reads tokens from cookies and headers, and gives routes the dependencies that check who is calling."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response

from tenfoot.campaign.seat_links import REFEREE, Seat
from tenfoot.web.live import Hub
from tenfoot.web.server_state import ServerState

PLAYER = "player"

_A_YEAR = 365 * 24 * 60 * 60


def _cookie(server_state: ServerState, whose: str) -> str:
    """A cookie's name.

    `whose` is the referee, a character, or PLAYER for the player's link opened last. The port is in the name because
    browsers share cookies between ports.
    """
    return f"tenfoot-{server_state.port}-{whose}"


def remember(response: Response, server_state: ServerState, whose: str, token: str) -> None:
    # Lax, because a strict cookie is not sent when the link was opened from another app.
    response.set_cookie(_cookie(server_state, whose), token, _A_YEAR, httponly=True, samesite="lax")


def offered_tokens(request: Request, server_state: ServerState) -> list[str]:
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return [bearer.strip()]
    named = request.query_params.get("as") or (PLAYER if request.scope["path"] == "/seat" else None)
    names = [_cookie(server_state, whose) for whose in ([named] if named else [REFEREE.id, PLAYER])]
    return [request.cookies[name] for name in names if name in request.cookies]


async def _server_state(request: Request) -> ServerState:
    server_state: ServerState = request.app.state.server_state
    return server_state


async def _hub(request: Request) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


async def seated(request: Request) -> Seat:
    seat: Seat | None = request.state.seat
    if seat is None and not request.app.state.server_state.is_open:
        waiting = "No campaign is open yet. The referee picks one, at the link that Tenfoot printed when it started."
        raise HTTPException(401, waiting, {"WWW-Authenticate": "Bearer", "Retry-After": "1"})
    if seat is None:
        raise HTTPException(
            401,
            "You need a link to join this table. One that has been renewed or revoked no longer works.",
            {"WWW-Authenticate": "Bearer"},
        )
    return seat


async def referee(request: Request) -> Seat:
    seat = await seated(request)
    if not seat.is_referee:
        raise HTTPException(403, "That is behind the referee's screen.")
    return seat


TheServer = Annotated[ServerState, Depends(_server_state)]
TheHub = Annotated[Hub, Depends(_hub)]
Seated = Annotated[Seat, Depends(seated)]
REFEREE_ONLY = [Depends(referee)]
