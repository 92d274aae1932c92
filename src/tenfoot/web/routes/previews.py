"""Pieces of a page that answer a form as it is filled in. They are the referee's, and change nothing."""

from typing import Literal

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from tenfoot.campaign.views.fights import fight_view
from tenfoot.export.renderers.html import as_html
from tenfoot.export.results.treasure import hoard_document
from tenfoot.readers.statblocks.importing import as_monsters, with_traits_shown
from tenfoot.rulebook.monsters.traits import traits_in
from tenfoot.web.access import REFEREE_ONLY, TheServer
from tenfoot.web.check_form import CheckSoFar, check_form
from tenfoot.web.check_list import CheckSearch
from tenfoot.web.limits import slow_work
from tenfoot.web.monster_list import Search
from tenfoot.web.rendering import render
from tenfoot.web.shopping import Baskets
from tenfoot.words import spoken

router = APIRouter(prefix="/previews", dependencies=REFEREE_ONLY, include_in_schema=False)

FORMS_SHOWN = 20


@router.post("/check")
def check(filled: CheckSoFar, server_state: TheServer) -> HTMLResponse:
    if not filled.check:
        return HTMLResponse(render("previews/check.html", form=None))
    with server_state.dispatcher.campaign.look() as state:
        filled = filled.still_meant(state.rules)
        return HTMLResponse(render("previews/check.html", form=check_form(state, filled), filled=filled))


class Paste(BaseModel):
    text: str = ""
    ac: Literal["ascending", "descending"] | None = None


@router.post("/stat-blocks")
def stat_blocks(paste: Paste, server_state: TheServer) -> HTMLResponse:
    from tenfoot.readers.statblocks.reader import read_stat_blocks

    if not paste.text.strip():
        return HTMLResponse("")
    with server_state.dispatcher.campaign.look() as state:
        rules = state.rules
    with slow_work:
        blocks = read_stat_blocks(paste.text, paste.ac, rules)
        shown = [with_traits_shown(each, rules) for each in blocks[:FORMS_SHOWN]]
        monsters = as_monsters(blocks, rules, "Monster" if len(blocks) == 1 and not blocks[0].name else None)
    rest = [{"name": name, "fields": fields} for name, fields in monsters.items()][FORMS_SHOWN:]
    return HTMLResponse(
        render("previews/stat_blocks.html", monsters=monsters, blocks=shown, rest=rest, traits=traits_in(rules))
    )


@router.post("/hoard")
def hoard(paste: Paste, server_state: TheServer) -> HTMLResponse:
    if not paste.text.strip():
        return HTMLResponse("")
    with server_state.dispatcher.campaign.look() as state:
        lexicon = state.lexicon
    with slow_work:
        return HTMLResponse(as_html(hoard_document(paste.text, lexicon)))


@router.post("/bills")
def bills(filled: Baskets, server_state: TheServer) -> HTMLResponse:
    with server_state.dispatcher.campaign.look() as state:
        owed, purse = filled.bills(state), spoken(state.rules.sheets.roles.purse)
    return HTMLResponse(render("previews/bills.html", bills=owed, purse=purse, is_filled=bool(filled.baskets)))


@router.post("/checks")
def checks(search: CheckSearch, server_state: TheServer) -> HTMLResponse:
    with server_state.dispatcher.campaign.look() as state:
        return HTMLResponse(render("previews/checks.html", checks=search.offered(state), picked=search.check))


@router.post("/monsters")
def monsters(search: Search, server_state: TheServer) -> HTMLResponse:
    with server_state.dispatcher.campaign.look() as state:
        game, fighting = state.game, state.world.fight is not None
    found, more = search.found(game)
    return HTMLResponse(render("previews/monsters.html", monsters=found, more=more, game=game, fighting=fighting))


class Fighter(BaseModel):
    who: str


@router.post("/overrides")
def overrides(fighter: Fighter, server_state: TheServer) -> HTMLResponse:
    with server_state.dispatcher.campaign.look() as state:
        fight, rules = fight_view(state), state.rules
    creature = next((each for each in fight.creatures if each.name == fighter.who), None) if fight else None
    return HTMLResponse(creature and render("previews/overrides.html", creature=creature, fight=fight, rules=rules))
