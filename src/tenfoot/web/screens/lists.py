"""What the pages that list monsters, tables and the log need."""

from tenfoot.campaign.renames import linked_character
from tenfoot.campaign.views import log as logs
from tenfoot.campaign.views.seats import SeatViews
from tenfoot.engine.table_rolls.links import every_table
from tenfoot.export.results.random_tables import tables_found, why_no_tables
from tenfoot.rulebook.monsters.traits import traits_in
from tenfoot.web.screens.visit import Context, Visit
from tenfoot.words import key

TABLES_SHOWN = 40


def bestiary(views: SeatViews, visit: Visit) -> Context:
    game = views.state.game
    return {"imported": game.imported, "traits": traits_in(game.rules), "sample": next(iter(game.bestiary.places), "")}


def random(views: SeatViews, visit: Visit) -> Context:
    state, search, opened = views.state, visit.query.get("search", ""), key(visit.query.get("open", ""))
    tables = every_table(state.world)
    found = tables_found(tables, search)
    return {
        "tables": found[:TABLES_SHOWN],
        "why_none": why_no_tables(search),
        "more": len(found[TABLES_SHOWN:]),
        "opened": next((each for each in tables if key(each.name) == opened), None),
        "imported": opened in state.tables,
        "drawn": state.records.get("drawn", opened, []),
    }


def log(views: SeatViews, visit: Visit) -> Context:
    query = visit.query
    number = query.get("page", "")
    page = max(1, int(number)) if number.isdecimal() and len(number) < 9 else 1
    wanted = logs.LogFilter(query.get("who"), None, query.get("search"), secret="secret" in query, page=page)
    entries = logs.log(views.state, wanted)
    who = wanted.who and linked_character(views.state, wanted.who).name
    return {"entries": entries, "who": who, "number": page, "has_older": len(entries) == logs.PAGE}
