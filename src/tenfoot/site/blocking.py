"""Blocking work, where there are no threads to give it to."""

import asyncio
from collections.abc import Awaitable, Callable

import anyio.to_thread

from tenfoot.campaign.store import StoreError

# Stores the files that have changed. If it cannot, it puts them back as they were and gives the reason.
Keep = Callable[[], Awaitable[str | None]]


def run_blocking_work_in_turn(keep: Keep) -> None:
    """Replaces the thread pool that Starlette and FastAPI use.

    Every read and write of a campaign is a piece of blocking work. None ends, and no other begins, until what it
    changed is stored. So nothing is answered or shown that the browser could still lose.
    """
    one_at_a_time = asyncio.Lock()

    async def run_and_keep(work: Callable[..., object], *arguments: object) -> object:
        async with one_at_a_time:
            try:
                return work(*arguments)
            finally:
                if reason := await keep():
                    raise StoreError(reason)

    async def run_sync(work: Callable[..., object], *arguments: object, **thread_options: object) -> object:
        # A request that is given up must not leave its change half stored.
        return await asyncio.shield(run_and_keep(work, *arguments))

    anyio.to_thread.run_sync = run_sync  # type: ignore[assignment]
