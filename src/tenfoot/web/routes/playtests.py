"""Forecasts and playtests, as pieces of a page."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from tenfoot.campaign.commands.rulebooks import BookText
from tenfoot.errors import TenfootError
from tenfoot.export.charts import forecast_chart
from tenfoot.export.renderers.html import as_html
from tenfoot.export.results.forecasts import glance_document
from tenfoot.forecast.playtests import Findings
from tenfoot.web.access import REFEREE_ONLY, TheServer
from tenfoot.web.drafts import Draft
from tenfoot.web.forecasting import PLAYS_FIGHTS, Matchup, PlayedOn, Rerun, at_a_glance, replayed, streamed
from tenfoot.web.limits import slow_work
from tenfoot.web.rendering import render
from tenfoot.web.server_state import ServerState

router = APIRouter(prefix="/previews", dependencies=REFEREE_ONLY + PLAYS_FIGHTS, include_in_schema=False)


class DraftMatchup(Matchup):
    """A matchup posted from the editor, where `each` holds the draft rulebook to try."""

    each: list[Draft] = []

    def as_matchup(self) -> Matchup:
        drafts = [BookText(name=each.books[0].name, text=each.text) for each in self.each]
        return Matchup.model_validate(self.model_dump(exclude={"each"}) | {"books": self.books + drafts})


class TypicalRun(Rerun):
    """`result` is how the run ended when it was forecast."""

    result: str | None = None


@router.post("/forecast")
async def forecast(wanted: DraftMatchup, server_state: TheServer, request: Request) -> Response:
    campaign = server_state.dispatcher.campaign
    return await drawn_forecast(campaign, wanted.as_matchup(), request, replays="/previews/replay")


async def drawn_forecast(played_on: PlayedOn, matchup: Matchup, request: Request, *, replays: str) -> Response:
    """Streams a line of JSON for each estimate, holding its HTML. `replays` is the route that reads a run back."""

    def drawn(found: Findings) -> str:
        chart = _chart_of(found) if found.settled and found.limits else None
        asked = matchup.model_dump(mode="json", exclude_defaults=True)
        return render("previews/forecast.html", found=found, chart=chart, asked=asked, replays=replays)

    return await streamed(played_on, matchup, request, drawn)


@router.post("/encounter")
def encounter(server_state: TheServer) -> HTMLResponse:
    with slow_work:
        return HTMLResponse(as_html(glance_document(at_a_glance(server_state.dispatcher.campaign))))


@router.post("/replay")
async def replay(rerun: TypicalRun, server_state: TheServer) -> HTMLResponse:
    return await drawn_replay(server_state, server_state.dispatcher.campaign, rerun)


async def drawn_replay(server_state: ServerState, played_on: PlayedOn, rerun: TypicalRun) -> HTMLResponse:
    run = await replayed(server_state, played_on, rerun)
    if rerun.result not in (None, run.result):
        raise TenfootError("The campaign has changed since this was played. Play it out again.")
    return HTMLResponse(render("previews/replay.html", run=run))


def _chart_of(found: Findings) -> bytes:
    with slow_work:
        return forecast_chart(found, "svg")
