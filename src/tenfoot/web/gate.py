"""What every request passes first: where it came from, whose it is, and whether it is within the limits."""

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tenfoot.campaign.seat_links import Seat
from tenfoot.errors import TenfootError
from tenfoot.web.access import offered_tokens
from tenfoot.web.limits import Allowances, limits_of, most_bytes
from tenfoot.web.refusals import refuse
from tenfoot.web.server_state import ServerState

LOCKED_DOWN = "default-src 'none'; base-uri 'none'; frame-ancestors 'self'"
HEADERS = {
    "Content-Security-Policy": f"{LOCKED_DOWN}; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    def __init__(self, app: ASGIApp, server_state: ServerState) -> None:
        self._app, self._server_state, self._allowances = app, server_state, Allowances()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        request.state.seat = request.state.token = None
        app: ASGIApp
        try:
            app = RequestBodyLimitMiddleware(self._app, most_bytes(await self._admit(request), scope["path"]))
        except (HTTPException, TenfootError) as error:
            app = await refuse(request, error)
        await app(scope, receive, send_with_headers)

    async def _admit(self, request: Request) -> Seat | None:
        own = f"http://{request.headers['host']}"
        if request.headers.get("origin", own) != own:
            raise HTTPException(403, "That request came from another site.")
        if request.scope["path"].startswith("/static/"):
            return None
        seat = None
        for token in offered_tokens(request, self._server_state):
            if seat := await run_in_threadpool(self._server_state.seat_of, token):
                request.state.seat, request.state.holder, request.state.token = seat, seat, token
                if not seat.is_referee and (wanted := request.query_params.get("for")):
                    request.state.seat = await run_in_threadpool(self._server_state.held_by, seat, wanted)
                break
        if not self._allowances.spend(seat or (request.client and request.client.host), limits_of(seat)):
            raise HTTPException(429, "Too many requests. Wait a moment.", {"Retry-After": "1"})
        return seat
