"""Routes that read, list and give the odds of random tables, for the referee. Commands import, roll and remove them."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query
from fastapi.responses import HTMLResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel, Field

from tenfoot.campaign.campaign import Campaign
from tenfoot.engine.table_rolls.links import TableCall, every_table, find_table
from tenfoot.engine.table_rolls.odds import TableOdds, table_odds
from tenfoot.export.renderers.html import as_html
from tenfoot.export.results.random_tables import table_odds_section
from tenfoot.web.access import REFEREE_ONLY, TheServer
from tenfoot.web.limits import slow_work
from tenfoot.web.rendering import render

router = APIRouter(dependencies=[*REFEREE_ONLY, Depends(HTTPBearer(auto_error=False))])

TABLES_SHOWN = 20
RESULTS_SHOWN = 100


class TablePaste(BaseModel):
    text: str = ""
    name: str | None = Field(None, max_length=100)


class TableRollProposal(BaseModel):
    """The fields of the roll-table command."""

    table: str
    column: str | None = None
    modifier: int = Field(0, ge=-(10**6), le=10**6)

    def odds(self, campaign: Campaign) -> TableOdds:
        with slow_work, campaign.look() as state:
            return table_odds(state.world, TableCall(find_table(state.world, self.table), self.column), self.modifier)


@router.get("/api/tables")
def tables(server_state: TheServer, name: Annotated[str | None, Query(max_length=200)] = None) -> dict[str, Any]:
    """For the referee: each random table in brief, or the one named in full."""
    with server_state.dispatcher.campaign.look() as state:
        if name is not None:
            return find_table(state.world, name).as_json()
        return {"tables": [each.in_brief() for each in every_table(state.world)]}


@router.post("/api/tables/read")
def read(paste: TablePaste) -> dict[str, Any]:
    """For the referee: the tables in a paste. Nothing is saved."""
    from tenfoot.readers.pasted_tables.reader import read_tables

    with slow_work:
        return {"tables": [each.as_json() for each in read_tables(paste.text, paste.name)]}


@router.post("/api/tables/odds")
def odds(proposal: TableRollProposal, server_state: TheServer) -> dict[str, Any]:
    """For the referee: the exact chance of each result of a table."""
    return proposal.odds(server_state.dispatcher.campaign).as_json()


@router.post("/previews/tables", include_in_schema=False)
def preview(paste: TablePaste) -> HTMLResponse:
    from tenfoot.readers.pasted_tables.reader import read_tables

    if not paste.text.strip():
        return HTMLResponse("")
    with slow_work:
        found = read_tables(paste.text, paste.name)
    return HTMLResponse(render("previews/tables.html", found=found, shown=[each.name for each in found[:TABLES_SHOWN]]))


@router.post("/previews/table-odds", include_in_schema=False)
def odds_preview(proposal: TableRollProposal, server_state: TheServer) -> HTMLResponse:
    odds = table_odds_section(proposal.odds(server_state.dispatcher.campaign))
    return HTMLResponse(as_html(odds.blocks, most_rows=RESULTS_SHOWN))
