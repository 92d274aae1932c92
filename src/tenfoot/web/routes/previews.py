"""Pieces of a page that answer a form as it is filled in. They are the referee's, and change nothing.

Charts are imported when first wanted, as they would double the time that the table takes to open.
"""

import threading
from contextlib import suppress
from typing import Literal

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tenfoot.campaign.commands.rulebooks import BookText, restacked
from tenfoot.campaign.views.chances import Way, own_ways, ways
from tenfoot.engine.characters import sheet_of
from tenfoot.engine.comparison import Contender, compare
from tenfoot.errors import TenfootError
from tenfoot.forecast.playtests import Findings
from tenfoot.forecast.simulation import world_of
from tenfoot.proofreading.proofs import proofread
from tenfoot.readers.statblocks import read_stat_blocks
from tenfoot.readers.statblocks.importing import as_monsters, with_traits_shown
from tenfoot.rulebook.checks import Situation
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.traits import traits_in
from tenfoot.web.access import REFEREE_ONLY, TheVenue
from tenfoot.web.advice import with_advice
from tenfoot.web.check_form import CheckSoFar, check_form
from tenfoot.web.forecasting import Matchup, settled
from tenfoot.web.rendering import render
from tenfoot.words import match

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


class Draft(BaseModel):
    books: tuple[BookText]


@router.post("/rulebook")
def rulebook(draft: Draft, venue: TheVenue) -> HTMLResponse:
    with venue.dispatcher.campaign.look() as state:
        in_use, party = state.rules, [sheet_of(each) for each in state.party]
    with slow_work:
        book = BookText(name=draft.books[0].name, text=draft.books[0].text or "").book()
        proof = proofread(book, restacked(in_use.books, [book]))
        rules = proof.game.rules
        with suppress(TenfootError):
            rules = rules.with_settings(in_use.chosen)
        odds: dict[str, list[tuple[str, Way]]] = {each.name: [] for each in rules.checks_of(book)}
        for name, rows in odds.items():
            with suppress(TenfootError):
                rows += [("With the defaults", way) for way in ways(rules.check(name), Situation())]
        for sheet in party[:6]:
            with suppress(TenfootError):
                world = world_of(Game(rules), [rules.sheets.revalidated(sheet)])
                for way in own_ways(world, world.characters[0]):
                    odds.get(way.check, []).append((sheet["name"], way))
    return HTMLResponse(render("previews/rulebook.html", examples=proof.examples, odds=odds))


class Contest(BaseModel):
    checks: list[str] = []
    edges: list[Literal["advantage", "disadvantage"]] = []
    given: dict[str, str] = {}


@router.post("/chart")
def chart(contest: Contest, venue: TheVenue) -> HTMLResponse:
    from tenfoot.export.charts import comparison_chart

    with venue.dispatcher.campaign.look() as state:
        checks = [state.rules.check(name) for name in contest.checks]
    inputs = {name: field for each in checks for name, field in each.inputs.items() if not field.ask.optional}
    contenders = [
        Contender(f"{each.name} {edge}".strip(), each, Situation().leaning(edge == "advantage", edge == "disadvantage"))
        for each in checks
        for edge in ["", *contest.edges]
    ]
    given = {name: value for name, value in contest.given.items() if match(name, inputs)}
    drawn: dict[str, object] = {"comparison": None, "trouble": None}
    try:
        if contenders:
            with slow_work:
                comparison = compare(contenders, given)
                drawn |= {"chart": comparison_chart(comparison, "svg"), "comparison": comparison}
    except TenfootError as error:
        drawn["trouble"] = with_advice(error)
    return HTMLResponse(render("previews/chart.html", inputs=inputs, **drawn))
