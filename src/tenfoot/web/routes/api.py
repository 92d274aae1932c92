"""The JSON API. The pages give their commands through it too."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool

from tenfoot.campaign.commands.checks import CheckRequest
from tenfoot.campaign.dispatcher import Dispatcher
from tenfoot.campaign.replies import Reply
from tenfoot.campaign.seat_links import REFEREE, Seat
from tenfoot.campaign.seat_requests import AnswerRequest, CommandRequest
from tenfoot.campaign.views import log as logs
from tenfoot.campaign.views.chances import WayToRoll, ways
from tenfoot.campaign.views.for_players import heard, player_log
from tenfoot.campaign.views.obstacles import ObstacleView, obstacle_views
from tenfoot.campaign.views.seats import PlayerView, RefereeView
from tenfoot.forecast.playtests import Findings
from tenfoot.text.merged_lines import in_a_few_lines
from tenfoot.web.access import REFEREE_ONLY, Seated, TheHub, TheServer, remember
from tenfoot.web.forecasting import PLAYS_FIGHTS, Matchup, Rerun, replayed, settled, streamed
from tenfoot.web.live import Hub, Listener

# The gate reads the token. This only puts it in the OpenAPI document.
router = APIRouter(prefix="/api", dependencies=[Depends(HTTPBearer(auto_error=False))])


@dataclass(frozen=True)
class Outcome:
    """The reply to a command.

    If not `done`, it waits for an answer. Only the referee gets `entry`, `notices` and `facts`.
    `in_brief` is the `lines`, merged and cut short to be read at a glance.
    """

    done: bool
    seen: str
    lines: list[logs.Line]
    entry: int | None
    notices: list[str]
    facts: dict[str, Any]
    in_brief: list[str]


async def _act(dispatcher: Dispatcher, hub: Hub, seat: Seat, act: Callable[[], Reply]) -> Outcome:
    def outcome() -> Outcome:
        reply = act()
        with dispatcher.views() as views:
            seen = views.seen(seat)
        if seat.is_referee:
            lines = [logs.Line(event.text, event.check) for event in reply.events]
            return Outcome(
                not reply.waiting, seen, lines, reply.entry, reply.notices, reply.facts, in_a_few_lines(lines)
            )
        lines = [] if reply.waiting else heard(reply.events)
        return Outcome(not reply.waiting, seen, lines, None, [], {}, in_a_few_lines(lines))

    told = await run_in_threadpool(outcome)
    hub.wake()
    return told


@router.post("/commands")
async def give_command(order: CommandRequest, seat: Seated, server_state: TheServer, hub: TheHub) -> Outcome:
    """Gives a command. A player can give only those that their view lists under may."""
    return await _act(
        server_state.dispatcher, hub, seat, lambda: server_state.dispatcher.give(seat, order, hub.present)
    )


@router.post("/die")
async def give_answer(answer: AnswerRequest, seat: Seated, server_state: TheServer, hub: TheHub) -> Outcome:
    """Gives the die or choice that a command waits for, shown as `die` in a player's view or `waiting` in the
    referee's.
    """
    return await _act(server_state.dispatcher, hub, seat, lambda: server_state.dispatcher.answer(seat, answer))


@router.get("/view")
def view(seat: Seated, server_state: TheServer) -> RefereeView | PlayerView:
    """The table as your seat sees it."""
    with server_state.dispatcher.views() as views:
        return views.view(seat)


@router.get("/events", response_class=EventSourceResponse)
async def events(request: Request, seat: Seated, hub: TheHub) -> Response:
    """Server-sent events: your view at once, and again whenever it changes."""
    return hub.stream(Listener(seat, request.state.token, "json", lambda views: asdict(views.view(seat))))


@router.get("/log")
def log(
    seat: Seated,
    server_state: TheServer,
    search: Annotated[str | None, Query(max_length=200)] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = logs.PAGE,
    page: Annotated[int, Query(ge=1, le=10**6, description="1 is the latest.")] = 1,
) -> dict[str, Any]:
    """A page of the log as your seat sees it, oldest first."""
    wanted = logs.LogFilter(search=search, limit=limit, page=page)
    with server_state.dispatcher.campaign.look() as state:
        return {"entries": logs.log(state, wanted) if seat.is_referee else player_log(state, wanted)}


@router.get("/checks", dependencies=REFEREE_ONLY)
def checks(server_state: TheServer) -> dict[str, Any]:
    """For the referee: each check, with its inputs."""
    with server_state.dispatcher.campaign.look() as state:
        return {
            name: {
                "about": each.about,
                "secret": each.secret,
                "inputs": {n: f.as_json() for n, f in each.inputs.items()},
            }
            for name, each in state.rules.checks.items()
        }


class Proposal(CheckRequest):
    """The fields of the check command."""

    model_config = ConfigDict(defer_build=False)


@router.post("/odds", dependencies=REFEREE_ONLY)
def odds(request: Proposal, server_state: TheServer) -> dict[str, list[WayToRoll]]:
    """For the referee: the exact odds of a check, for each who would roll it. Nothing is rolled."""
    with server_state.dispatcher.campaign.look() as state:
        check = request.rule(state)
        return {name: ways(check, request.situation(state, check, name)) for name in request.names(state) or [""]}


@router.get("/obstacles", dependencies=REFEREE_ONLY)
def obstacles(server_state: TheServer) -> dict[str, list[ObstacleView]]:
    """For the referee: each obstacle, and who may still try it."""
    with server_state.dispatcher.campaign.look() as state:
        return {"obstacles": obstacle_views(state)}


@router.post("/forecast", dependencies=REFEREE_ONLY + PLAYS_FIGHTS)
async def forecast(matchup: Matchup, server_state: TheServer, request: Request) -> Findings:
    """For the referee: how a fight or an expedition tends to end."""
    return await settled(server_state.dispatcher.campaign, matchup, request)


@router.post("/playtest", dependencies=REFEREE_ONLY + PLAYS_FIGHTS, response_class=StreamingResponse)
async def playtest(matchup: Matchup, server_state: TheServer, request: Request) -> Response:
    """For the referee: a forecast streamed as a line of JSON for each better estimate. Disconnect to stop it."""
    return await streamed(server_state.dispatcher.campaign, matchup, request, Findings.as_json)


@router.post("/replay", dependencies=REFEREE_ONLY + PLAYS_FIGHTS)
async def replay(rerun: Rerun, server_state: TheServer) -> dict[str, Any]:
    """For the referee: one run of a forecast, as a log."""
    run = await replayed(server_state, server_state.dispatcher.campaign, rerun)
    return asdict(run) | {"lines": [each.text for each in run.lines], "ending": run.ending}


class LinkChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    who: str | None = Field(description="A character, or null for the referee's own link.")
    revoke: bool = Field(False, description="Leave the character's seat with no link.")


@router.post("/links", dependencies=REFEREE_ONLY)
async def change_link(
    change: LinkChange, server_state: TheServer, hub: TheHub, response: Response
) -> dict[str, str | None]:
    """For the referee: makes a new link for a seat, or revokes it. Either way, its old link stops working."""
    token = link = None
    if change.revoke:
        await run_in_threadpool(server_state.revoke, change.who or "")
    elif server_state.remote and change.who is not None:
        token, link = await server_state.remote.invite(server_state.dispatcher.campaign, change.who)
    else:
        token = await run_in_threadpool(server_state.renew, change.who)
        link = server_state.link(token)
        if change.who is None:
            remember(response, server_state, REFEREE.id, token)
    hub.stir()
    return {"token": token, "link": link}
