"""The referee's routes about remote players: two for the Seats page, and two for the tab that talks to phones."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from tenfoot.site.remote import Remote, Troubles
from tenfoot.site.servers import Servers
from tenfoot.web.access import REFEREE_ONLY, Seated, TheHub, TheServer
from tenfoot.web.live import Listener


class ServerChoice(BaseModel):
    servers: Servers | None = None


def routes_for(remote: Remote) -> APIRouter:
    router = APIRouter(prefix="/remote", dependencies=REFEREE_ONLY, include_in_schema=False)

    @router.post("/servers")
    async def choose_servers(choice: ServerChoice, server_state: TheServer, hub: TheHub) -> dict[str, list[str]]:
        await run_in_threadpool(remote.choose_servers, server_state.dispatcher.campaign, choice.servers)
        hub.stir()
        return {"notices": ["Saved. A link names its servers, so show their code again to any player who has one."]}

    @router.post("/let-in")
    async def let_in(server_state: TheServer, hub: TheHub) -> dict[str, list[str]]:
        await run_in_threadpool(remote.let_in, server_state.dispatcher.campaign)
        hub.stir()
        return {"notices": []}

    @router.get("/invitations")
    async def follow_invitations(request: Request, seat: Seated, hub: TheHub) -> Response:
        return hub.stream(Listener(seat, request.state.token, "invitations", remote.to_answer))

    @router.post("/troubles", status_code=204)
    async def report_troubles(troubles: Troubles, hub: TheHub) -> None:
        remote.troubles = troubles
        hub.stir()

    return router
