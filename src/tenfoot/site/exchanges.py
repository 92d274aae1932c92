"""One request to the application and its response, as ASGI wants them, with no socket in between."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from starlette.types import ASGIApp, Message, Scope

from tenfoot.web.network import LOOPBACK

Headers = Sequence[tuple[str, str]]

# Whoever calls, these are all that they can set. The others say who and where they are.
_PASSED_ON = {"accept", "authorization", "content-type"}


@dataclass(frozen=True)
class Request:
    """`path` is the table's own, with any query. `outsider` names the caller, if it is not a page of this browser."""

    method: str
    path: str
    headers: Headers = ()
    body: bytes = b""
    outsider: str | None = None


class Exchange:
    """The response is given as it comes: once to `on_head`, and then piece by piece to `on_chunk`."""

    def __init__(
        self, request: Request, on_head: Callable[[int, Headers], None], on_chunk: Callable[[bytes], None]
    ) -> None:
        self.request, self.on_head, self._on_chunk = request, on_head, on_chunk
        self._body_is_read = False
        self._hung_up = asyncio.Event()

    def hang_up(self) -> None:
        self._hung_up.set()

    async def run(self, app: ASGIApp, cookies: str) -> None:
        await app(self._scope(cookies), self._receive, self._send)

    def _scope(self, cookies: str) -> Scope:
        path, _, query = self.request.path.partition("?")
        headers = [(name.lower(), value) for name, value in self.request.headers if name.lower() in _PASSED_ON]
        headers += [("host", LOOPBACK), ("cookie", cookies), ("content-length", str(len(self.request.body)))]
        return {
            "type": "http",
            "asgi": {"version": "3.0"},
            "http_version": "1.1",
            "scheme": "http",
            "method": self.request.method,
            "path": unquote(path),
            "query_string": query.encode(errors="replace"),
            "headers": [(name.encode(), value.encode(errors="replace")) for name, value in headers],
            "client": (self.request.outsider or LOOPBACK, 0),
        }

    async def _receive(self) -> Message:
        if not self._body_is_read:
            self._body_is_read = True
            return {"type": "http.request", "body": self.request.body}
        await self._hung_up.wait()
        return {"type": "http.disconnect"}

    async def _send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = [(name.decode("latin-1"), value.decode("latin-1")) for name, value in message["headers"]]
            self.on_head(message["status"], headers)
        elif body := message.get("body"):
            self._on_chunk(body)
