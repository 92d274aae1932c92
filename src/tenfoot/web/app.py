"""Puts the routes behind the gate."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from tenfoot.web import refusals
from tenfoot.web.gate import Gate
from tenfoot.web.live import Hub
from tenfoot.web.network import LOOPBACK
from tenfoot.web.routes import api, entrance, house_rules, pages, papers, playtests, previews, tables
from tenfoot.web.venue import Venue

ROUTERS = [each.router for each in (entrance, pages, papers, previews, playtests, house_rules, tables, api)]


def application(venue: Venue) -> FastAPI:
    hub = Hub(venue)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        watching = asyncio.create_task(hub.watch())
        yield
        watching.cancel()

    hosts = [LOOPBACK, "localhost", *venue.addresses]
    app = FastAPI(
        title="Tenfoot",
        version=version("tenfoot"),
        description="The table's commands and views, as JSON. Send the token from a seat's link as a bearer token.",
        lifespan=lifespan,
        # FastAPI's own pages load from the internet, and its traces would hold tokens.
        openapi_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=hosts), Middleware(Gate, venue=venue)],
        exception_handlers=dict.fromkeys(refusals.HANDLED, refusals.refuse),
    )
    app.state.venue, app.state.hub = venue, hub
    for router in ROUTERS:
        app.include_router(router)
    return app
