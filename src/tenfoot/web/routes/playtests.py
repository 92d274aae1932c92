"""Forecasts and playtests, as pieces of a page."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from tenfoot.campaign.commands.rulebooks import BookText
from tenfoot.errors import TenfootError
from tenfoot.export.charts import forecast_chart
from tenfoot.forecast.playtests import Findings
from tenfoot.web.access import REFEREE_ONLY, TheServer
from tenfoot.web.drafts import Draft
from tenfoot.web.forecasting import PLAYS_FIGHTS, Matchup, Rerun, at_a_glance, replayed, streamed
from tenfoot.web.rendering import render
from tenfoot.web.routes.previews import slow_work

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
    """Streams a forecast as a line of JSON for each estimate, holding that estimate's HTML."""
    matchup = wanted.as_matchup()

    def drawn(found: Findings) -> str:
        chart = _chart_of(found) if found.settled and found.limits else None
        asked = matchup.model_dump(mode="json", exclude_defaults=True)
        return render("previews/forecast.html", found=found, chart=chart, asked=asked)

    return await streamed(server_state.dispatcher.campaign, matchup, request, drawn)


@router.post("/encounter")
def encounter(server_state: TheServer) -> HTMLResponse:
    with slow_work:
        return HTMLResponse(render("previews/encounter.html", made=at_a_glance(server_state.dispatcher.campaign)))


@router.post("/replay")
async def replay(rerun: TypicalRun, server_state: TheServer) -> HTMLResponse:
    run = await replayed(server_state, rerun)
    if rerun.result not in (None, run.result):
        raise TenfootError("The campaign has changed since this was played. Play it out again.")
    return HTMLResponse(render("previews/replay.html", run=run))


def _chart_of(found: Findings) -> bytes:
    with slow_work:
        return forecast_chart(found, "svg")
