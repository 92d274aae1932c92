"""Pieces of a page that answer a form as it is filled in. They are the referee's, and change nothing.

Charts are imported when first wanted, as they would double the time that the table takes to open.
"""

import threading
from typing import Literal

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tenfoot.forecast.playtests import Findings
from tenfoot.readers.statblocks import read_stat_blocks
from tenfoot.readers.statblocks.importing import as_monsters, with_traits_shown
from tenfoot.rulebook.traits import traits_in
from tenfoot.web.access import REFEREE_ONLY, TheVenue
from tenfoot.web.check_form import CheckSoFar, check_form
from tenfoot.web.forecasting import Matchup, settled
from tenfoot.web.rendering import render

router = APIRouter(prefix="/previews", dependencies=REFEREE_ONLY, include_in_schema=False)

FORMS_SHOWN = 20

# Slow work takes turns, so that typing fast cannot crowd out the table's rolls.
slow_work = threading.Lock()


@router.post("/check")
def check(filled: CheckSoFar, venue: TheVenue) -> HTMLResponse:
    if not filled.check:
        return HTMLResponse(render("previews/check.html", form=None))
    with venue.dispatcher.campaign.look() as state:
        filled = filled.still_meant(state.rules)
        return HTMLResponse(render("previews/check.html", form=check_form(state, filled), filled=filled))


class Paste(BaseModel):
    text: str = ""
    ac: Literal["ascending", "descending"] | None = None


@router.post("/stat-blocks")
def stat_blocks(paste: Paste, venue: TheVenue) -> HTMLResponse:
    if not paste.text.strip():
        return HTMLResponse("")
    with venue.dispatcher.campaign.look() as state:
        rules = state.rules
    with slow_work:
        blocks = read_stat_blocks(paste.text, paste.ac)
        shown = [with_traits_shown(each, rules) for each in blocks[:FORMS_SHOWN]]
        monsters = as_monsters(blocks, rules, "Monster" if len(blocks) == 1 and not blocks[0].name else None)
    rest = [{"name": name, "fields": fields} for name, fields in monsters.items()][FORMS_SHOWN:]
    return HTMLResponse(
        render("previews/stat_blocks.html", monsters=monsters, blocks=shown, rest=rest, traits=traits_in(rules))
    )


@router.post("/forecast")
async def forecast(matchup: Matchup, venue: TheVenue, request: Request) -> HTMLResponse:
    made = await settled(venue.dispatcher.campaign, matchup, request)
    chart = await run_in_threadpool(_chart_of, made) if len(made.forecasts) > 1 else None
    return HTMLResponse(render("previews/forecast.html", forecasts=made.forecasts, chart=chart))


def _chart_of(made: Findings) -> bytes:
    from tenfoot.export.charts import forecast_chart

    with slow_work:
        return forecast_chart(made, "svg")
