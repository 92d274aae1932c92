"""Playtests for the party as it stands, played apart so that the table never waits."""

import asyncio
import json
import os
import threading
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from typing import Any

from fastapi import Depends, HTTPException, Request
from fastapi.responses import StreamingResponse
from pydantic import AliasChoices, BaseModel, Field, field_validator
from sse_starlette.sse import AppStatus
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool

from tenfoot.authoring.sharing.trials import Trial
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands.rulebooks import BookText
from tenfoot.campaign.state import CampaignState
from tenfoot.engine.encounters import named_or_at_hand
from tenfoot.errors import TenfootError
from tenfoot.forecast.forecasts import Forecast, first_estimate
from tenfoot.forecast.playtests import Findings, Playtest
from tenfoot.forecast.replays import Replay, replay
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.loading import checked_game
from tenfoot.rulebook.source.restacking import restacked, without
from tenfoot.web.access import TheServer
from tenfoot.web.advice import with_advice
from tenfoot.web.drafts import carried_over
from tenfoot.web.server_state import ServerState

MOST_FIGHTS = 100_000
MOST_SWEPT = 12
PLAY_IT_ELSEWHERE = 421  # the status of a request that the worker for forecasts should answer

_WHOSE = "as it stands"
_A_GLANCE = 2000, 0.6  # fights, or seconds
_WAIT_FOR_TURN = 5  # seconds, in which a forecast that was just stopped has ended

# Whose party plays: a campaign's, or the sample that a shared rule is tried on.
PlayedOn = Campaign | Trial


class Matchup(BaseModel):
    """Monsters to set against the party. With `books` or `without`, the rules in use are compared with those."""

    monsters: list[str] = Field(
        [],
        max_length=20,
        validation_alias=AliasChoices("monsters", "creatures"),
        description='Each kind with its number. A range such as "1..6" gives a forecast for each number. '
        "By default, those at hand.",
    )
    then: list[str] = Field([], max_length=50, description='Later fights, and waits such as "12 turns".')
    turn_back: int | None = Field(None, description="The percentage of its hit points at which the party goes home.")
    tactics: str | None = Field(None, description="By default, the rules' own.")
    who: list[str] = Field([], description="Those who fight. By default, the whole party.")
    caught: list[str] | None = Field(None, description="Those whom an opening ability reaches. By default, all.")
    ambush: bool = False
    books: list[BookText] = Field([], max_length=10, description="Bundled books or drafts to try. None is adopted.")
    without: list[str] = Field([], max_length=10, description="Books in use, to try doing without.")
    fights: int | None = Field(None, ge=1, le=MOST_FIGHTS, description="By default, enough to be within a point.")
    seed: int | None = None

    @field_validator("turn_back", mode="before")
    @classmethod
    def _without_its_sign(cls, share: object) -> object:
        return share.strip().removesuffix("%").strip() if isinstance(share, str) else share

    @field_validator("books", mode="before")
    @classmethod
    def _by_name_alone(cls, books: object) -> object:
        return [{"name": each} if isinstance(each, str) else each for each in books] if type(books) is list else books


class Rerun(Matchup):
    run: str = Field(max_length=50, description="A seed from a forecast's typical.")
    changed: bool = Field(False, description="Under the rules that were tried, in place of those in use.")


async def _played_here(server_state: TheServer) -> None:
    if not server_state.plays_forecasts:
        raise HTTPException(PLAY_IT_ELSEWHERE)


# For every route that plays fights and changes nothing.
PLAYS_FIGHTS = [Depends(_played_here)]


async def findings(
    played_on: PlayedOn, matchup: Matchup, request: Request, *, watched: bool
) -> AsyncGenerator[Findings, None]:
    """Runs a playtest and yields its latest findings, skipping any that a slow reader missed.

    The playtest stops if the client disconnects or the server exits.
    """
    called_off, latest = threading.Event(), list[Findings]()
    server_state = request.app.state.server_state
    playing = asyncio.create_task(_play(server_state, played_on, matchup, called_off, latest, watched))
    try:
        while not (playing.done() or await request.is_disconnected() or AppStatus.should_exit):
            await asyncio.wait([playing], timeout=0.2 if latest or not watched else 0.05)
            if latest and not playing.done():
                yield latest[-1]
    finally:
        called_off.set()
        # Retrieve any exception, or asyncio logs it when the client has gone and nothing awaits the task.
        playing.add_done_callback(lambda done: done.cancelled() or done.exception())
    await playing
    yield latest[-1]


async def settled(campaign: Campaign, matchup: Matchup, request: Request) -> Findings:
    return [each async for each in findings(campaign, matchup, request, watched=False)][-1]


async def streamed(
    played_on: PlayedOn, matchup: Matchup, request: Request, worded: Callable[[Findings], object]
) -> StreamingResponse:
    """Streams a playtest's findings as lines of JSON. The first is awaited here, so bad input gets a normal error."""
    going = findings(played_on, matchup, request, watched=True)
    first = await anext(going)

    async def lines() -> AsyncIterator[str]:
        last = first
        yield json.dumps(await run_in_threadpool(worded, first)) + "\n"
        try:
            async for found in going:
                if found is not last:
                    yield json.dumps(await run_in_threadpool(worded, last := found)) + "\n"
        except TenfootError as error:
            yield json.dumps({"error": with_advice(error)}) + "\n"

    # A client that goes while a line is being sent leaves `lines` unfinished, and so the playtest still going.
    async def call_off() -> None:
        await going.aclose()

    return StreamingResponse(lines(), media_type="application/x-ndjson", background=BackgroundTask(call_off))


def at_a_glance(campaign: Campaign) -> Forecast:
    """A quick, rough forecast of the encounter at hand."""
    return first_estimate(playtest_of(campaign, Matchup.model_validate({})).only(), _WHOSE, 1, *_A_GLANCE)


async def replayed(server_state: ServerState, played_on: PlayedOn, rerun: Rerun) -> Replay:
    def play() -> Replay:
        return replay(playtest_of(played_on, rerun).only(-1 if rerun.changed else 0), rerun.run)

    async with _in_turn(server_state):
        return await run_in_threadpool(play)


async def _play(
    server_state: ServerState,
    played_on: PlayedOn,
    matchup: Matchup,
    called_off: threading.Event,
    latest: list[Findings],
    watched: bool,
) -> None:
    playtest = await run_in_threadpool(playtest_of, played_on, matchup)
    spare_cores = max(1, min(4, (os.cpu_count() or 1) - 1))
    in_other_processes: dict[str, Any] = (
        {} if server_state.in_browser else {"cores": spare_cores, "called_off": called_off}
    )
    going = playtest.run(fights=matchup.fights, seed=matchup.seed, watched=watched, **in_other_processes)
    async with _in_turn(server_state):
        with closing(going):
            while found := await run_in_threadpool(next, going, None):
                latest[:] = [found]
                if called_off.is_set():
                    return


@asynccontextmanager
async def _in_turn(server_state: ServerState) -> AsyncIterator[None]:
    try:
        await asyncio.wait_for(server_state.one_forecast_at_a_time.acquire(), _WAIT_FOR_TURN)
    except TimeoutError:
        raise HTTPException(429, "Another forecast is still being played. Try again when it is done.") from None
    try:
        yield
    finally:
        server_state.one_forecast_at_a_time.release()


def playtest_of(played_on: PlayedOn, matchup: Matchup) -> Playtest:
    how = matchup.model_dump(include={"ambush", "caught", "then", "turn_back", "tactics"})
    if isinstance(played_on, Trial):
        return played_on.playtest(matchup.monsters, MOST_SWEPT, **how)
    with played_on.look() as state:
        named = [state.character(name).id for name in matchup.who]
        worlds = [
            state.world,
            *([state.world_under(_changed(state, matchup))] if matchup.books or matchup.without else []),
        ]
        how |= {"tables": state.tables.for_forecast(), "met": {} if matchup.monsters else dict(state.world.met)}
        monsters = matchup.monsters or named_or_at_hand(state.world, ())
    parties = [replace(each, characters=[e for e in each.party if e.id in named or not named]) for each in worlds]
    return Playtest([(each, _WHOSE) for each in parties], monsters, MOST_SWEPT, **how)


def _changed(state: CampaignState, matchup: Matchup) -> Game:
    books, new = state.rules.books, [each.model_copy(update={"path": None}).book() for each in matchup.books]
    for name in matchup.without:
        books = without(books, name)
    return carried_over(state.game, checked_game(restacked(books, new), [e for e in new if not e.is_as_bundled]))
