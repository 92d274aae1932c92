"""Previews for the rulebook editor and Compare checks.

They are the referee's, and change nothing.
"""

from collections.abc import Callable
from contextlib import suppress

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from tenfoot.authoring.catalogue import by_subject
from tenfoot.authoring.proofreading.locating import line_finder, located
from tenfoot.authoring.proofreading.proofs import proofread
from tenfoot.authoring.recipes import Recipe, recipes
from tenfoot.campaign.views.chances import WayToRoll, ways
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.export.charts import joint_charts
from tenfoot.export.results.proofs import proof_details, proof_verdict
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.source.restacking import restacked
from tenfoot.web.access import REFEREE_ONLY, TheServer
from tenfoot.web.advice import with_advice
from tenfoot.web.compare_checks import EVERYONE, ROWS_SHOWN, CompareForm, Worlds, charted, entrants
from tenfoot.web.drafts import Draft, carried_over, draft_games
from tenfoot.web.limits import slow_work
from tenfoot.web.rendering import render
from tenfoot.web.trial_rolls import TrialRoll, new_seed, trial_roll
from tenfoot.words import find, key, match

router = APIRouter(prefix="/previews", dependencies=REFEREE_ONLY, include_in_schema=False)

CHARACTERS_SHOWN = 6
# In pixels. A chart beside the editor is drawn narrower, so that its words stay large enough to read.
WIDE, NARROW = 800, 550


@router.post("/rulebook")
def rulebook(draft: Draft, server_state: TheServer) -> HTMLResponse:
    campaign = server_state.dispatcher.campaign
    with campaign.look() as state:
        present = state.game
    if not draft.text.strip():
        return HTMLResponse(render("previews/rulebook.html", faults=None))
    try:
        with slow_work:
            book = draft.book(present.rules)
            proof = proofread(book, restacked(present.rules.books, [book]))
            game = carried_over(present, proof.game)
            with campaign.look() as state:
                world = state.world_under(game)
            odds = {check: _odds_so_far(check, world) for check in game.rules.checks_of(book)}
    except TenfootError as error:
        faults = located(error, draft.file(present.rules), draft.text)
        return HTMLResponse(render("previews/rulebook.html", faults=faults))
    new = [each for each in game.rules.named_books if not match(each.name, [b.name for b in present.rules.books])]
    line_of = line_finder(book)
    page = render(
        "previews/rulebook.html",
        faults=[],
        verdict=proof_verdict(proof),
        details=proof_details(proof),
        doubted=[line_of(each.place) for each in proof.doubts],
        brings=[each.title for each in new if each.name != book.name],
        odds=odds,
    )
    return HTMLResponse(page)


def _odds_so_far(check: Check, world: World) -> list[tuple[str, WayToRoll]]:
    """The check's odds with its defaults and for the first few characters, skipping any that lack an input."""
    rows = []
    for me in [None, *(world.party[:CHARACTERS_SHOWN] if check.footprint.reads("me") else [])]:
        with suppress(TenfootError):
            found = ways(check, Situation(me=me, world=world))
            rows += [(me.name if me else "With the defaults", way) for way in found]
    return rows


class Insertion(BaseModel):
    """A bundled `recipe`, or else an `example` from the help, to add to the draft's `text`."""

    text: str
    recipe: str = ""
    example: str = Field("", max_length=5000)


@router.post("/recipe")
def recipe(insertion: Insertion) -> dict[str, str]:
    with slow_work:
        example = insertion.example
        added = Recipe.of("the example", example) if example else find("recipe", insertion.recipe, recipes())
        return {"text": added.added_to(insertion.text)}


@router.post("/catalogue")
def catalogue(server_state: TheServer) -> HTMLResponse:
    with server_state.dispatcher.campaign.look() as state:
        rules = state.rules
    in_use = [book.name for book in rules.books]
    return HTMLResponse(render("previews/catalogue.html", subjects=by_subject(), rules=rules, in_use=in_use))


class DraftCompareForm(CompareForm):
    """The Compare checks form within the editor, where `each` holds the draft."""

    each: tuple[Draft]


@router.post("/chart")
def chart(form: CompareForm, server_state: TheServer) -> HTMLResponse:
    with server_state.dispatcher.campaign.look() as state:
        world = state.world
    with slow_work:
        return drawn_chart(form, {"": world}, None)


@router.post("/draft-chart")
def draft_chart(trial: DraftCompareForm, server_state: TheServer) -> HTMLResponse:
    campaign, [draft] = server_state.dispatcher.campaign, trial.each
    with slow_work:
        try:
            games = draft_games(campaign, draft)
            with campaign.look() as state:
                worlds = games.worlds(state)
        except TenfootError:
            # A refusal would take the place of the boxes, and lose what is in them.
            return HTMLResponse(render("previews/chart_waiting.html", form=trial))
        return drawn_chart(trial, worlds, draft.file(games.present.rules))


def drawn_chart(form: CompareForm, worlds: Worlds, draft_file: str | None, called: str = "draft") -> HTMLResponse:
    """`draft_file` is the book that is being tried, if one is. The page's words, and its routes, say it is `called`."""
    *_, (tried, world) = worlds.items()
    checks = {key(name): check for each in worlds.values() for name, check in each.game.rules.checks.items()}
    picked = [charted(form, worlds, name) for name in _picked(form, worlds)]
    charts, trouble = [], None
    if comparisons := [comparison for each in picked for comparison in each.comparisons]:
        try:
            charts = joint_charts(comparisons, "svg", NARROW if draft_file else WIDE)
        except TenfootError as error:
            trouble = with_advice(error)
    page = render(
        "previews/chart.html",
        form=form,
        checks=list(checks.values()),
        draft_file=draft_file,
        called=called,
        tried=tried,
        party=world.party,
        everyone=EVERYONE,
        opponents=list(world.game.bestiary.places)
        if any(each.check.footprint.reads("foe") for each in picked)
        else None,
        picked=picked,
        charts=charts,
        trouble=trouble,
        rows_shown=ROWS_SHOWN,
    )
    return HTMLResponse(page)


def _picked(form: CompareForm, worlds: Worlds) -> list[str]:
    """The ticked checks that still exist, as one may have been renamed or dropped since."""
    known = [name for each in worlds.values() for name in each.game.rules.checks]
    return list(dict.fromkeys(found for name in form.checks if (found := match(name, known))))


@router.post("/draft-roll")
def draft_roll(trial: DraftCompareForm, server_state: TheServer) -> HTMLResponse:
    campaign = server_state.dispatcher.campaign
    with slow_work:
        games = draft_games(campaign, trial.each[0])
        with campaign.look() as state:
            return drawn_rolls(trial, lambda: games.worlds(state))


def drawn_rolls(form: CompareForm, fresh_worlds: Callable[[], Worlds]) -> HTMLResponse:
    worlds, seed = fresh_worlds(), new_seed()
    rolls: list[TrialRoll] = []
    for name in _picked(form, worlds):
        for place, entrant in enumerate(entrants(form, worlds, name)):
            # Each roll starts from the world as it is, whatever the one before did.
            if entrant.contender.check.acts:
                entrant = entrants(form, fresh_worlds(), name)[place]
            rolls.append(trial_roll(entrant, seed))
    return HTMLResponse(render("previews/trial_rolls.html", rolls=rolls))
