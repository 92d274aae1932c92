"""Opens a seat's link, and sends a visitor on to their first page."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import RedirectResponse

from tenfoot.campaign.seat_links import REFEREE
from tenfoot.web.access import PLAYER, Seated, TheServer, remember
from tenfoot.web.routes.campaigns import campaigns_page

router = APIRouter(include_in_schema=False)


@router.get("/join/{token}")
def join(token: str, server_state: TheServer) -> Response:
    """Moves the token from the address bar into a cookie."""
    seat = server_state.seat_of(token)
    if seat is None:
        raise HTTPException(401, "This link does not open this table, or no longer does.")
    response = RedirectResponse("/" if seat.is_referee else "/seat", 303)
    remember(response, server_state, REFEREE.id if seat.is_referee else PLAYER, token)
    return response


@router.get("/")
def home(seat: Seated, server_state: TheServer) -> Response:
    if server_state.is_open:
        return RedirectResponse("/referee/table" if seat.is_referee else "/seat", 303)
    return campaigns_page(server_state)
