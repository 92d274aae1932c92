"""The live pages, and their streams of updates."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from tenfoot.campaign.seat_links import Seat
from tenfoot.web.access import Seated, TheHub, TheServer, remember
from tenfoot.web.live import Listener
from tenfoot.web.player_page import address_of
from tenfoot.web.rendering import anchor, render
from tenfoot.web.screens import REFEREE_SCREENS, draw
from tenfoot.web.screens.visit import Visit

router = APIRouter(include_in_schema=False)


def _check_screen(screen: str, seat: Seat) -> None:
    if screen not in (REFEREE_SCREENS if seat.is_referee else ["seat"]):
        raise HTTPException(404 if seat.is_referee else 403, "That is behind the referee's screen.")


@router.get("/referee/{screen}")
def page(screen: str, request: Request, seat: Seated, server_state: TheServer, hub: TheHub) -> Response:
    _check_screen(screen, seat)
    with server_state.dispatcher.views() as views:
        holder: Seat = request.state.holder
        body = draw(screen, views, Visit(server_state, seat, holder, request.query_params, hub.present))
        title = screen.capitalize() if seat.is_referee else views.name(seat)
        whose = "" if seat.is_referee else anchor(views.name(holder))
    address = whose and address_of(whose, None if seat == holder else title)
    response = HTMLResponse(render("live.html", title=title, screen=screen, seat=address, body=body))
    if whose:
        remember(response, server_state, whose, request.state.token)
    return response


@router.get("/seat")
def seat_page(request: Request, seat: Seated, server_state: TheServer, hub: TheHub) -> Response:
    return page("seat", request, seat, server_state, hub)


@router.get("/live/{screen}")
async def updates(screen: str, request: Request, seat: Seated, server_state: TheServer, hub: TheHub) -> Response:
    _check_screen(screen, seat)
    query, holder = request.query_params, request.state.holder
    return hub.stream(
        Listener(
            seat,
            request.state.token,
            (screen, str(query), holder),
            lambda views: draw(screen, views, Visit(server_state, seat, holder, query, hub.present)),
            answers_pings=not seat.is_referee,
        )
    )


@router.post("/live/here", status_code=204)
async def here(seat: Seated, hub: TheHub) -> None:
    hub.hear_from(seat)
