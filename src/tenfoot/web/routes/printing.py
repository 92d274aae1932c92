"""Pages to print: the rules, as they are or with a draft, and a character's sheet."""

import re
from base64 import b64encode
from hashlib import sha256
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from starlette.concurrency import run_in_threadpool

from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.renames import linked_character
from tenfoot.engine.characters import sheet_of
from tenfoot.errors import TenfootError
from tenfoot.export.printed.character_sheet import character_sheet
from tenfoot.export.printed.page import Page
from tenfoot.export.printed.rules_sheet import rules_sheet
from tenfoot.export.printed.writing import as_html
from tenfoot.web.access import REFEREE_ONLY, TheServer
from tenfoot.web.advice import with_advice
from tenfoot.web.drafts import Draft, EditorBoxes, draft_games
from tenfoot.web.gate import LOCKED_DOWN
from tenfoot.web.limits import slow_work
from tenfoot.web.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/sheet", dependencies=REFEREE_ONLY)
def printed_sheet(
    server_state: TheServer, party: bool = False, secrets: bool = False, who: str | None = None
) -> Response:
    with server_state.dispatcher.campaign.look() as state:
        if who is not None:
            return _printable(character_sheet(state.game, sheet_of(linked_character(state, who))))
        rules, sheets = state.rules, [sheet_of(each) for each in state.party if party]
    return _printable(rules_sheet(rules, sheets, secrets=secrets))


@router.post("/sheet", dependencies=REFEREE_ONLY)
async def draft_sheet(request: Request, server_state: TheServer) -> Response:
    """The sheet as it would be with the editor's draft. That comes as a plain form, so that it can open a new tab."""
    form = dict(parse_qsl((await request.body()).decode(errors="replace")))
    draft = Draft(books=(EditorBoxes.model_validate(form),))
    return await run_in_threadpool(_draft_sheet, server_state.dispatcher.campaign, draft, in_full="in_full" in form)


def _draft_sheet(campaign: Campaign, draft: Draft, *, in_full: bool) -> Response:
    try:
        with slow_work:
            game = draft_games(campaign, draft).draft
            with campaign.look() as state:
                sheets = [sheet_of(each) for each in state.world_under(game).party if in_full]
            return _printable(rules_sheet(game.rules, sheets, secrets=in_full))
    except TenfootError as error:
        return HTMLResponse(render("unprintable.html", faults=with_advice(error)), 400)


def _printable(page: Page) -> Response:
    html = as_html(page, with_button=True)
    policy = "; ".join([LOCKED_DOWN, _allowing("style", html), _allowing("script", html)])
    return HTMLResponse(html, headers={"Content-Security-Policy": policy})


def _allowing(tag: str, html: str) -> str:
    """The part of a security policy that allows the page's one element of this kind, and no other."""
    text = re.findall(f"<{tag}>(.*?)</{tag}>", html, re.DOTALL)[0]
    return f"{tag}-src 'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
