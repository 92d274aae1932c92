"""Builds the FastAPI application from the routers and middleware."""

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
from tenfoot.web.routes import (
    adventures,
    api,
    api_reference,
    campaigns,
    downloads,
    house_rules,
    joining,
    pages,
    playtests,
    previews,
    printing,
    random_tables,
    sharing,
    static_files,
)
from tenfoot.web.server_state import ServerState

_ROUTES = (
    static_files, joining, campaigns, pages, printing, downloads, api_reference,
    previews, playtests, house_rules, random_tables, adventures, api, sharing,
)  # fmt: skip
ROUTERS = [*(each.router for each in _ROUTES), adventures.in_json]


def application(server_state: ServerState) -> FastAPI:
    hub = Hub(server_state)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        watching = asyncio.create_task(hub.watch())
        yield
        watching.cancel()

    hosts = [LOOPBACK, "localhost", *server_state.addresses]
    app = FastAPI(
        title="Tenfoot",
        version=version("tenfoot"),
        description="The table's commands and views, as JSON. Send the token from a seat's link as a bearer token.",
        lifespan=lifespan,
        # FastAPI's own pages load from the internet, and its traces would hold tokens.
        openapi_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        middleware=[
            Middleware(TrustedHostMiddleware, allowed_hosts=hosts),
            Middleware(Gate, server_state=server_state),
        ],
        exception_handlers=dict.fromkeys(refusals.HANDLED, refusals.refuse),
    )
    app.state.server_state, app.state.hub = server_state, hub
    for router in ROUTERS:
        app.include_router(router)
    return app
