"""Keeps every open page up to date.

A listener is sent its whole view, and only when that differs from the last. So one that missed something has
caught up as soon as it reconnects, and a change that a player may not see sends them nothing at all.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic

from fastapi import HTTPException
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from tenfoot.campaign.seat_links import Seat
from tenfoot.campaign.shared_phones import household
from tenfoot.campaign.views.seats import SeatViews
from tenfoot.errors import TenfootError
from tenfoot.web.limits import limits_of
from tenfoot.web.server_state import ServerState

POLL_SECONDS = 0.2  # how soon a change made by another process is noticed
PING_SECONDS = 5
SILENCE_SECONDS = 12  # after which a phone that answers pings is taken to be away

_CLOSED = ServerSentEvent("{}", event="closed").encode()


@dataclass(eq=False)
class Listener:
    """One open page's stream of updates.

    Listeners with the same seat and `subject` share one rendering. `household` is every seat that the token opens.
    """

    seat: Seat
    token: str
    subject: Hashable
    draw: Callable[[SeatViews], object]
    answers_pings: bool = False
    last_heard: float = field(default_factory=monotonic)
    household: Sequence[Seat] = ()
    message: bytes = b""
    has_news: asyncio.Event = field(default_factory=asyncio.Event)


class Hub:
    def __init__(self, server_state: ServerState) -> None:
        self._server_state = server_state
        self._listeners: list[Listener] = []
        self._woken = asyncio.Event()
        self._is_stirred = False
        self._revision: int | None = None
        # When each seat was last heard from, even if its page has since closed, and those whom a command waits for.
        self._last_heard: dict[Seat, float] = {}
        self._awaited: set[Seat] = set()

    @property
    def present(self) -> set[Seat]:
        since = monotonic() - SILENCE_SECONDS
        awake = (each for each in self._listeners.copy() if each.last_heard > since or not each.answers_pings)
        return {seat for each in awake for seat in (each.seat, *each.household)}

    def hear_from(self, seat: Seat) -> None:
        self._last_heard[seat] = monotonic()
        for each in self._listeners:
            if each.seat == seat:
                each.last_heard = monotonic()

    def wake(self) -> None:
        """Looks for a new revision now, without waiting for the next poll. If a poll has drawn it, nothing is done."""
        self._woken.set()

    def stir(self) -> None:
        """Redraws the pages now, for a change that is not a revision."""
        self._is_stirred = True
        self.wake()

    def stream(self, listener: Listener) -> EventSourceResponse:
        if sum(each.seat == listener.seat for each in self._listeners) >= limits_of(listener.seat).streams:
            raise HTTPException(429, "This seat has too many pages open. Close some.")
        return EventSourceResponse(
            self._messages(listener),
            ping=PING_SECONDS,
            ping_message_factory=lambda: ServerSentEvent("{}", event="ping"),
            send_timeout=6 * PING_SECONDS,
        )

    async def _messages(self, listener: Listener) -> AsyncIterator[bytes]:
        self._listeners.append(listener)
        self.stir()
        try:
            while True:
                await listener.has_news.wait()
                listener.has_news.clear()
                yield (message := listener.message)
                if message is _CLOSED:
                    return
        finally:
            self._listeners.remove(listener)
            self.stir()

    async def watch(self) -> None:
        present = self.present
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), POLL_SECONDS)
            stirred, present = self._is_stirred or present != self.present, self.present
            self._is_stirred = False
            self._woken.clear()
            await self._go_on_without_the_absent()
            if not self._listeners:
                continue
            try:
                messages = await run_in_threadpool(self._draw, self._listeners.copy(), stirred)
            except TenfootError:
                # The file is busy or gone, which the next command will report. Try again at the next poll.
                self._revision = None
                continue
            for listener, message in messages.items():
                if message and message != listener.message:
                    listener.message = message
                    listener.has_news.set()

    async def _go_on_without_the_absent(self) -> None:
        """A page that is reloaded, or a phone that drops out for a moment, is back before this gives up on it."""
        now = monotonic()
        for listener in self._listeners:
            heard = listener.last_heard if listener.answers_pings else now
            for seat in (listener.seat, *listener.household):
                self._last_heard[seat] = max(heard, self._last_heard.get(seat, heard))
        for seat in [each for each in self._awaited if now - self._last_heard.get(each, now) > SILENCE_SECONDS]:
            self._awaited.discard(seat)
            # If the command cannot go on, it is still on the referee's screen.
            with suppress(TenfootError):
                await run_in_threadpool(self._server_state.dispatcher.go_on_without, seat)

    def _draw(self, listeners: list[Listener], stirred: bool) -> dict[Listener, bytes]:
        with self._server_state.dispatcher.views() as views:
            if views.state.revision == self._revision and not stirred:
                return {}
            self._revision, holders = views.state.revision, self._server_state.holders(views.state)
            self._awaited = {Seat(each.phone) for each in views.waiting if each.phone}
            households = {token: household(views.state, seat) for token, seat in holders.items()}
            for each in listeners:
                each.household = households.get(each.token, ())
            distinct = {(each.seat, each.subject): each for each in listeners if each.seat in each.household}
            drawn = {alike: _message(each, views) for alike, each in distinct.items()}
        return {each: drawn[each.seat, each.subject] if each.seat in each.household else _CLOSED for each in listeners}


def _message(listener: Listener, views: SeatViews) -> bytes:
    try:
        return ServerSentEvent(json.dumps(listener.draw(views)), event="view").encode()
    except Exception:
        # One page that cannot be drawn must not freeze the others.
        logging.getLogger(__name__).exception("A page could not be brought up to date.")
        return b""
