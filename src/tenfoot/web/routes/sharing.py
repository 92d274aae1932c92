"""Making the link to a house rule, and the page that such a link opens. Nothing here changes a campaign."""

from dataclasses import replace
from itertools import chain, count

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tenfoot.authoring.proofreading.proofs import capped
from tenfoot.authoring.sharing.link_contents import to_share
from tenfoot.authoring.sharing.links import write_link
from tenfoot.authoring.sharing.trials import game_needed_by
from tenfoot.campaign.file_names import campaigns_in
from tenfoot.campaign.shelved_books import own_copy
from tenfoot.export.results.proofs import proof_in_play
from tenfoot.export.results.shared_rules import rule_sections
from tenfoot.rulebook.fights.tactics import tactics_in
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, bundled, shelf
from tenfoot.web.access import REFEREE_ONLY, TheServer
from tenfoot.web.adoption_offers import offers
from tenfoot.web.compare_checks import CompareForm
from tenfoot.web.drafts import Draft
from tenfoot.web.forecasting import PLAYS_FIGHTS, Matchup
from tenfoot.web.limits import slow_work
from tenfoot.web.rendering import render
from tenfoot.web.routes.house_rules import drawn_chart, drawn_rolls
from tenfoot.web.routes.playtests import TypicalRun, drawn_forecast, drawn_replay
from tenfoot.web.screens.rulebooks import SUGGESTED
from tenfoot.web.shared_rules import Linked, blaming_the_rule
from tenfoot.words import match

router = APIRouter(dependencies=REFEREE_ONLY, include_in_schema=False)

NEW_CAMPAIGN = "My campaign"


class Named(BaseModel):
    book: str


@router.post("/previews/book-link")
def book_link(named: Named, server_state: TheServer) -> HTMLResponse:
    with server_state.dispatcher.campaign.look() as state:
        book, rules = own_copy(state, named.book), state.rules
    return _link_to(book, rules, on_the_site=server_state.in_browser)


@router.post("/previews/draft-link")
def draft_link(draft: Draft, server_state: TheServer) -> HTMLResponse:
    with server_state.dispatcher.campaign.look() as state:
        rules = state.rules
    return _link_to(replace(draft.book(rules), edited="new"), rules, on_the_site=server_state.in_browser)


def _link_to(book: Book, rules: Rules, *, on_the_site: bool) -> HTMLResponse:
    with slow_work:
        rule = to_share(book, rules)
    page = render(
        "previews/link.html",
        title=book.title,
        fragment=write_link(rule),
        texts=[each.name for each in reversed(rule.books) if each.text is not None],
        game=bundled(rule.game).title,
        on_the_site=on_the_site,
    )
    return HTMLResponse(page)


@router.get("/rule")
def rule_page() -> HTMLResponse:
    """A browser keeps a link's fragment to itself, so this page's script sends it to the routes below."""
    return HTMLResponse(render("rule.html"))


@router.post("/previews/rule")
def rule(linked: Linked) -> HTMLResponse:
    with slow_work:
        trial = linked.trial()
        with blaming_the_rule():
            doubts = trial.proofread()
            sections, party = rule_sections(trial), trial.party
    page = render(
        "previews/rule.html",
        trial=trial,
        sections=sections,
        doubts=doubts,
        listed_doubts=capped([f"{place}: {says}" for place, says in doubts]),
        party=[sheet["name"] for sheet in party],
        monsters=list(trial.game.bestiary.places)[:SUGGESTED],
        tactics=tactics_in(trial.game.rules.books),
    )
    return HTMLResponse(page)


@router.post("/previews/rule-in-play")
def rule_in_play(linked: Linked) -> HTMLResponse:
    with slow_work:
        trial = linked.trial()
        played = proof_in_play(trial.proof_of(trial.book))
    return HTMLResponse(render("previews/rule_in_play.html", played=played))


@router.post("/previews/rule-adoption")
def rule_adoption(linked: Linked, server_state: TheServer) -> HTMLResponse:
    current, offered = None, []
    with slow_work:
        trial = linked.trial()
        if server_state.is_open:
            campaign = server_state.dispatcher.campaign
            with campaign.look() as state:
                rules = state.rules
            current, offered = campaign.path.stem, offers(trial.books, rules)
    campaigns = campaigns_in(server_state.folder)
    names = chain([NEW_CAMPAIGN], (f"{NEW_CAMPAIGN} {number}" for number in count(2)))
    needed = game_needed_by(trial.books)
    page = render(
        "previews/adoption.html",
        link=linked.link,
        current=current,
        offers=offered,
        others=[name for name in campaigns if name != current],
        new_name=next(name for name in names if not match(name, campaigns)),
        games=[bundled(name) for name in ([needed] if needed else shelf()["games"])],
        usual_game=trial.base.name,
    )
    return HTMLResponse(page)


class LinkedCompareForm(CompareForm, Linked):
    """The Compare checks form on a shared rule's page."""


@router.post("/previews/rule-chart")
def rule_chart(form: LinkedCompareForm) -> HTMLResponse:
    with slow_work:
        trial = form.trial()
        return drawn_chart(form, trial.worlds(), trial.book.place.file, called="rule")


@router.post("/previews/rule-roll")
def rule_roll(form: LinkedCompareForm) -> HTMLResponse:
    with slow_work:
        return drawn_rolls(form, form.trial().worlds)


class LinkedMatchup(Matchup, Linked):
    """Monsters to set against a shared rule's sample party."""


class LinkedRun(TypicalRun, Linked):
    """A typical run of such a matchup."""


@router.post("/previews/rule-forecast", dependencies=PLAYS_FIGHTS)
async def rule_forecast(matchup: LinkedMatchup, request: Request) -> Response:
    trial = await run_in_threadpool(matchup.trial)
    return await drawn_forecast(trial, matchup, request, replays="/previews/rule-replay")


@router.post("/previews/rule-replay", dependencies=PLAYS_FIGHTS)
async def rule_replay(rerun: LinkedRun, server_state: TheServer) -> HTMLResponse:
    return await drawn_replay(server_state, await run_in_threadpool(rerun.trial), rerun)
