"""The web application, started and called as a server would."""

import asyncio
import json
from collections.abc import Callable
from contextlib import AsyncExitStack
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from starlette.concurrency import run_in_threadpool

from tenfoot.site.blocking import Keep, run_blocking_work_in_turn
from tenfoot.site.exchanges import Exchange, Headers, Request
from tenfoot.site.prepared import use_compiled_templates
from tenfoot.site.remote import NewKey, Remote
from tenfoot.site.remote_routes import routes_for
from tenfoot.site.state import BrowserState
from tenfoot.web.app import application
from tenfoot.web.rendering import templates


class Table:
    """`folder` holds the campaigns, and `address` is where the table's pages are."""

    def __init__(self, folder: str, address: str, keep: Keep, plays_forecasts: bool, new_key: NewKey) -> None:
        run_blocking_work_in_turn(keep)
        use_compiled_templates()
        templates.globals["root"] = urlsplit(address).path
        self._state = BrowserState(Path(folder), address, plays_forecasts=plays_forecasts)
        self._state.remote = remote = Remote(Path(folder), urljoin(address, "."), new_key)
        self._app = application(self._state)
        self._app.include_router(routes_for(remote))
        # A browser keeps no cookies from a worker, so they are kept here for its pages.
        self._cookies = SimpleCookie()
        self._running = AsyncExitStack()

    @property
    def campaign_file(self) -> str | None:
        """The name of the open campaign's file."""
        return self._state.dispatcher.campaign.path.name if self._state.is_open else None

    async def start(self) -> None:
        await self._running.enter_async_context(self._app.router.lifespan_context(self._app))
        # This browser is the referee's, so it opens the referee's link.
        opening = Request("GET", self._state.opening_link.removeprefix(self._state.address))
        await self._run(Exchange(opening, lambda status, headers: None, lambda chunk: None))
        await self.resume()

    async def resume(self) -> None:
        await run_in_threadpool(self._state.resume)

    def ask(
        self,
        request: str,
        body: memoryview,
        on_head: Callable[[int, str], None],
        on_chunk: Callable[[bytes], None],
        on_end: Callable[[], None],
    ) -> Callable[[], None]:
        """Begins to answer a request, and returns the function that hangs up on it.

        The request, less its body, is JSON, as are the response's headers.
        """
        asked = Request(**json.loads(request), body=bytes(body))
        exchange = Exchange(asked, lambda status, headers: on_head(status, json.dumps(headers)), on_chunk)

        def ended(task: asyncio.Task[None]) -> None:
            on_end()
            # Any fault is raised again, for the browser's console.
            task.result()

        asyncio.create_task(self._run(exchange)).add_done_callback(ended)
        return exchange.hang_up

    async def _run(self, exchange: Exchange) -> None:
        if exchange.request.outsider is not None:
            await exchange.run(self._app, cookies="")
            return
        pass_on = exchange.on_head

        def keep_cookies(status: int, headers: Headers) -> None:
            for name, value in headers:
                if name == "set-cookie":
                    self._cookies.load(value)
            pass_on(status, headers)

        exchange.on_head = keep_cookies
        await exchange.run(self._app, "; ".join(f"{name}={each.coded_value}" for name, each in self._cookies.items()))
