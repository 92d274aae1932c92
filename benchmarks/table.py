"""Loads a table of B/X: 50 pages connected while 1,000 rolls are made, all on loopback. Exits 1 on a miss.

Each page is a connection to the stream that a browser follows: drawing and sending are measured, but not painting.
"""

import asyncio
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import httpx2

import tenfoot

PAGES, REFEREES_PAGES, CHARACTERS, ROLLS = 50, 2, 12, 1000
RETRY_EVERY = 10
WITHIN_MS, SHARE, MOST_MB = 100, 95, 200
PATIENCE = 20

# Each roll is at an obstacle of its own, whose name then marks it in the log.
MARK = re.compile(rb"\(step (\d+)\)")


@dataclass
class Page:
    """When each roll first showed on it, and the rolls that it ever showed twice."""

    arrivals: dict[int, float] = field(default_factory=dict)
    doubled: set[int] = field(default_factory=set)
    updated: asyncio.Event = field(default_factory=asyncio.Event)

    async def follow(self, port: int, screen: str, token: str) -> None:
        # A bare socket, because the client shares the cores with the server. HTTP/1.0 leaves the stream unchunked.
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**22)
        writer.write(
            f"GET /live/{screen} HTTP/1.0\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
        )
        try:
            while line := await reader.readline():
                if line.startswith(b'data: "'):
                    self._note([int(number) for number in MARK.findall(line.rpartition(b'id=\\"log\\"')[2])])
        finally:
            writer.close()

    def _note(self, shown: list[int]) -> None:
        now = perf_counter()
        for number in shown:
            self.arrivals.setdefault(number, now)
        self.doubled |= {number for number in shown if shown.count(number) > 1}
        self.updated.set()

    async def shows(self, number: int) -> None:
        while number not in self.arrivals:
            self.updated.clear()
            await self.updated.wait()


def make_campaign(path: Path) -> list[str]:
    campaign = tenfoot.new_campaign(path, "bx")
    tenfoot.give(campaign, "allow", spells_and_gear=True)
    return list(tenfoot.give(campaign, "roll-party", count=CHARACTERS, seed=1).facts["names"])


async def play(port: int, token: str, names: list[str]) -> tuple[list[Page], list[float], list[int]]:
    """The pages, when each roll was sent, and the rolls in the log at the end."""
    headers, address = {"Authorization": f"Bearer {token}"}, f"http://127.0.0.1:{port}"
    async with httpx2.AsyncClient(base_url=address, headers=headers, trust_env=False, timeout=PATIENCE) as client:
        tokens = [(await client.post("/api/links", json={"who": name})).json()["token"] for name in names]
        seats = [("table", token)] * REFEREES_PAGES
        seats += [("seat", tokens[place % len(tokens)]) for place in range(PAGES - REFEREES_PAGES)]
        pages, sent = [Page() for _ in seats], []
        following = [asyncio.create_task(page.follow(port, *seat)) for page, seat in zip(pages, seats, strict=True)]
        await asyncio.wait_for(asyncio.gather(*(page.updated.wait() for page in pages)), PATIENCE)
        for number in range(ROLLS):
            command = {
                "do": "check",
                "check": "force-door",
                "who": [names[number % len(names)]],
                "on": f"step {number}",
            }
            order = {"command": command, "key": f"roll {number}"}
            sent.append(perf_counter())
            taps = 1 if number % RETRY_EVERY else 2
            await asyncio.gather(*(client.post("/api/commands", json=order) for _ in range(taps)))
            try:
                await asyncio.wait_for(asyncio.gather(*(page.shows(number) for page in pages)), PATIENCE)
            except TimeoutError:
                break
        for task in following:
            task.cancel()
        log = (await client.get("/download/log.md")).text.replace("\\", "")
    return pages, sent, [int(number) for number in MARK.findall(log.encode())]


async def watch_memory(server: subprocess.Popen[str], peaks: list[float]) -> None:
    while True:
        kilobytes = await asyncio.to_thread(subprocess.check_output, ["ps", "-o", "rss=", "-p", str(server.pid)])
        peaks.append(int(kilobytes) / 1000)
        await asyncio.sleep(1)


async def measure(server: subprocess.Popen[str], names: list[str]) -> bool:
    assert server.stdout
    port, token = next(found.groups() for line in server.stdout if (found := re.search(r":(\d+)/join/(\S+)", line)))
    memory: list[float] = []
    watching = asyncio.create_task(watch_memory(server, memory))
    pages, sent, logged = await play(int(port), token, names)
    watching.cancel()
    everywhere = [number for number in range(ROLLS) if all(number in page.arrivals for page in pages)]
    delays = [1000 * (max(page.arrivals[number] for page in pages) - sent[number]) for number in everywhere]
    lost = ROLLS - len(set(everywhere) & set(logged))
    doubled = len(logged) - len(set(logged)) + len(set().union(*(page.doubled for page in pages)))
    slow = quantiles(delays, n=100)[SHARE - 1]
    print(f"{PAGES} pages ({REFEREES_PAGES} the referee's, the rest on {CHARACTERS} seats), {ROLLS:,} rolls")
    print(f"Lost: {lost}. Doubled: {doubled}. One roll in {RETRY_EVERY} was sent twice.")
    print(f"To the last page: median {median(delays):.0f} ms, {SHARE}% within {slow:.0f} ms (limit {WITHIN_MS} ms)")
    print(f"The server's memory, at most: {max(memory):.0f} MB (limit {MOST_MB} MB)")
    return not lost and not doubled and slow <= WITHIN_MS and max(memory) < MOST_MB


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        names = make_campaign(path := Path(folder, "load.tenfoot"))
        command = [sys.executable, "-m", "tenfoot", "serve", "--no-browser", "--port", "0", "-c", str(path)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                return 0 if asyncio.run(measure(server, names)) else 1
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(main())
