"""Errors as people and programs are told them: a page for a browser's address bar, and otherwise JSON."""

from dataclasses import asdict
from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from tenfoot.campaign.dispatcher import Stale
from tenfoot.campaign.permissions import Forbidden
from tenfoot.campaign.seat_links import REFEREE
from tenfoot.campaign.store import StoreError
from tenfoot.dice.answers import NoSuchFace
from tenfoot.errors import Advice, TenfootError
from tenfoot.text.validation_errors import errors_in_words
from tenfoot.web.advice import with_advice
from tenfoot.web.rendering import render
from tenfoot.web.server_state import NoCampaign

HANDLED = (TenfootError, HTTPException, RequestValidationError)

_STATUS = {Forbidden: 403, Stale: 409, NoCampaign: 409, StoreError: 503}
_FIT_FOR_PLAYERS = (Forbidden, NoSuchFace, Stale)


async def refuse(request: Request, error: Exception) -> Response:
    status, message = _explain(request, error)
    headers = error.headers if isinstance(error, HTTPException) else None
    if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
        if isinstance(error, NoCampaign):
            return RedirectResponse("/", 303)
        for_referee = request.state.seat == REFEREE
        return HTMLResponse(
            render("refused.html", status=status, message=message, for_referee=for_referee), status, headers
        )
    body: dict[str, Any] = {"error": message}
    if isinstance(error, TenfootError) and error.advice is Advice.ANYWAY and request.state.seat == REFEREE:
        body["can_be_done_anyway"] = True
    if isinstance(error, Stale):
        body["view"] = await run_in_threadpool(_fresh_view, request)
    return JSONResponse(body, status, headers)


def _explain(request: Request, error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        return error.status_code, "There is no such page." if error.status_code == 404 else error.detail
    if isinstance(error, RequestValidationError):
        return 422, errors_in_words(error.errors())
    assert isinstance(error, TenfootError)
    seat = request.state.seat
    may_read = (seat and seat.is_referee) or isinstance(error, _FIT_FOR_PLAYERS)
    message = with_advice(error) if may_read else "That cannot be done now. Ask the referee."
    return _STATUS.get(type(error), 400), message


def _fresh_view(request: Request) -> dict[str, Any]:
    with request.app.state.server_state.dispatcher.views() as views:
        return asdict(views.view(request.state.seat))
