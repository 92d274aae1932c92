"""Making and picking a campaign, and taking its file in or out."""

from collections.abc import Callable

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tenfoot.authoring.sharing.links import named_rules
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.file_names import SUFFIX, campaigns_in
from tenfoot.campaign.seat_links import REFEREE
from tenfoot.rulebook.source.books import bundled, shelf
from tenfoot.web import folders
from tenfoot.web.access import REFEREE_ONLY, TheHub, TheServer, remember
from tenfoot.web.limits import CAMPAIGN_FILE
from tenfoot.web.live import Hub
from tenfoot.web.rendering import render
from tenfoot.web.routes.downloads import attachment
from tenfoot.web.server_state import ServerState
from tenfoot.web.shared_rules import game_with_rule

router = APIRouter(dependencies=REFEREE_ONLY, include_in_schema=False)


@router.get("/campaigns")
def campaigns_page(server_state: TheServer) -> Response:
    current = server_state.dispatcher.campaign.path.stem if server_state.is_open else None
    campaigns = [name for name in campaigns_in(server_state.folder) if name != current]
    folder = None if server_state.in_browser else server_state.folder.resolve()
    page = render(
        "welcome.html",
        campaigns=campaigns,
        games=[bundled(name) for name in shelf()["games"]],
        books=[bundled(name) for name in named_rules()],
        featured=[bundled(name) for name in shelf()["featured"]],
        folder=folder,
        current=current,
    )
    return HTMLResponse(page)


@router.get("/campaign")
def current_campaign(server_state: TheServer) -> dict[str, object]:
    """`revision` goes up with every change."""
    campaign = server_state.dispatcher.campaign
    with campaign.look() as state:
        return {"campaign": campaign.path.stem, "file": campaign.path.name, "revision": state.revision}


class Named(BaseModel):
    name: str


class Choice(Named):
    new: bool = False
    books: list[str] = []
    with_party: bool = False
    # A shared rule to start with. The first of the books is then the game.
    link: str | None = None


@router.post("/campaign")
async def choose_campaign(choice: Choice, server_state: TheServer, hub: TheHub, response: Response) -> dict[str, str]:
    def chosen() -> Campaign:
        if choice.new and choice.link:
            game = game_with_rule(choice.link, next(iter(choice.books), None))
            return folders.start_campaign(server_state.folder, choice.name, game, with_party=choice.with_party)
        if choice.new:
            return folders.make_campaign(server_state.folder, choice.name, choice.books, with_party=choice.with_party)
        return folders.open_campaign(server_state.folder, choice.name)

    return {"campaign": await switch_to(chosen, server_state, hub, response)}


@router.post("/campaign/demo")
async def try_demo(server_state: TheServer, hub: TheHub, response: Response) -> dict[str, str]:
    return {
        "campaign": await switch_to(lambda: folders.demo_campaign(server_state.folder), server_state, hub, response)
    }


async def switch_to(chosen: Callable[[], Campaign], server_state: ServerState, hub: Hub, response: Response) -> str:
    """Opens the campaign, and returns its name. Links belong to a campaign, so those of the one before stop working."""
    campaign = await run_in_threadpool(chosen)
    remember(response, server_state, REFEREE.id, await run_in_threadpool(server_state.open, campaign))
    hub.stir()
    return campaign.path.stem


@router.get(CAMPAIGN_FILE)
def copy_of_campaign(name: str, server_state: TheServer) -> Response:
    campaign = folders.open_campaign(server_state.folder, name)
    return attachment(campaign.path.name, campaign.as_bytes(), "application/octet-stream")


@router.post(CAMPAIGN_FILE)
async def bring_in_campaign(
    name: str, request: Request, server_state: TheServer, hub: TheHub, response: Response
) -> dict[str, object]:
    """The body is a campaign's file, and `name` is what that was called."""
    data, wanted = await request.body(), name.removesuffix(SUFFIX)
    opened = await switch_to(lambda: folders.bring_in(server_state.folder, wanted, data), server_state, hub, response)
    renamed = f"That file is now the campaign called {opened}. No other campaign was changed."
    return {"campaign": opened, "notices": [] if opened == wanted else [renamed]}


@router.post("/campaign/remove")
def remove_campaign(named: Named, server_state: TheServer) -> dict[str, str]:
    """Only for a browser, whose files cannot be reached in any other way."""
    if not server_state.in_browser:
        raise HTTPException(404)
    current = server_state.dispatcher.campaign.path if server_state.is_open else None
    return {"campaign": folders.remove_campaign(server_state.folder, named.name, keeping=current)}
