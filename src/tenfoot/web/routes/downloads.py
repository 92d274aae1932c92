"""Files for the referee to keep: the log, the party and a rulebook."""

from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter, Response

from tenfoot.campaign.party_members import export_notices, members
from tenfoot.campaign.shelved_books import own_copy
from tenfoot.campaign.views import log as logs
from tenfoot.campaign.views.for_players import player_log
from tenfoot.export.log import log_as_markdown
from tenfoot.rulebook.characters.party_files import write_party
from tenfoot.web.access import REFEREE_ONLY, TheServer

router = APIRouter(include_in_schema=False)


@router.get("/download/{name}", dependencies=REFEREE_ONLY)
def download(name: Literal["log.md", "players-log.md", "party.toml"], server_state: TheServer) -> Response:
    campaign, everything = server_state.dispatcher.campaign, logs.LogFilter(limit=None)
    with campaign.look() as state:
        if name == "party.toml":
            text = "".join(f"# {each}\n" for each in export_notices(state)) + write_party(members(state))
        elif name == "log.md":
            text = log_as_markdown(campaign.path.stem, logs.log(state, everything), for_players=False)
        else:
            text = log_as_markdown(campaign.path.stem, player_log(state, everything), for_players=True)
    return attachment(name, text)


@router.get("/rulebook", dependencies=REFEREE_ONLY)
def download_book(book: str, server_state: TheServer) -> Response:
    with server_state.dispatcher.campaign.look() as state:
        copy = own_copy(state, book)
    return attachment(f"{copy.name}.toml", copy.text)


def attachment(name: str, content: str | bytes, media_type: str = "text/plain") -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
