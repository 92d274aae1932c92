"""What the Seats page needs."""

from functools import lru_cache

import segno

from tenfoot.campaign import seat_links
from tenfoot.campaign.seat_links import REFEREE
from tenfoot.campaign.shared_phones import holders
from tenfoot.campaign.views.seats import SeatViews
from tenfoot.web.screens.visit import Context, Visit
from tenfoot.words import match


def seats_page(views: SeatViews, visit: Visit) -> Context:
    remote = visit.server_state.remote
    return (remote.for_seats_page(views) if remote else _on_this_network(views, visit)) | {
        "qr_code": _qr_code,
        "holders": {views.name(held): views.name(holder) for held, holder in holders(views.state).items()},
    }


def _on_this_network(views: SeatViews, visit: Visit) -> Context:
    server_state = visit.server_state
    address = match(visit.query.get("address", ""), server_state.addresses)
    made = {seat: server_state.link(token, address) for seat, token in seat_links.tokens(views.state).items()}
    return {
        "links": {views.name(seat): link for seat, link in made.items() if not seat.is_referee},
        "own_link": made[REFEREE],
        "addresses": server_state.addresses,
        "remote": None,
    }


@lru_cache(maxsize=256)
def _qr_code(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(scale=6, light="white")
