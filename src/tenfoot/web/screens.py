"""Each live page, and what it needs besides the seat's own view."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any

import segno
from markupsafe import Markup

from tenfoot.campaign import links
from tenfoot.campaign.households import holders
from tenfoot.campaign.links import REFEREE, Seat
from tenfoot.campaign.obstacles import latest_obstacles
from tenfoot.campaign.shelf import shelved
from tenfoot.campaign.views import log as logs
from tenfoot.campaign.views.deeds import aimed_checks, providing, spells_and_items
from tenfoot.campaign.views.seats import SeatViews
from tenfoot.engine.belongings import as_worn
from tenfoot.engine.changes import why_no_level
from tenfoot.engine.fights.rounds import reward
from tenfoot.engine.tables.links import every_table
from tenfoot.engine.world import Creature, World
from tenfoot.formula.things import counts
from tenfoot.rulebook.books import Book, bundled, bundled_names, shelf
from tenfoot.rulebook.casting import SPELLS
from tenfoot.rulebook.recipes import recipes
from tenfoot.rulebook.starters import new_rulebook
from tenfoot.rulebook.traits import traits_in
from tenfoot.rulebook.triggers import AWARD
from tenfoot.rulebook.verbs import GEAR
from tenfoot.web.check_list import are_many
from tenfoot.web.phone import Tab, address_of, draw_phone
from tenfoot.web.rendering import anchor, render
from tenfoot.web.venue import Venue
from tenfoot.words import key, match

OBSTACLES_SHOWN = 6
TABLES_SHOWN = 40
SUGGESTED = 300
NEW_BOOK = "house-rules"

Context = dict[str, Any]


@dataclass(frozen=True)
class Visit:
    """The `holder` is the seat whose link was used."""

    venue: Venue
    seat: Seat
    holder: Seat
    query: Mapping[str, str]
    present: set[Seat]


def _table(views: SeatViews, visit: Visit) -> Context:
    shown, more = latest_obstacles(views.state, visit.query.get("obstacle", ""), OBSTACLES_SHOWN)
    return {"obstacles": shown, "more": more, "many_checks": are_many(views.state.rules)} | _clock(views)


def _clock(views: SeatViews) -> Context:
    world = views.state.world
    return {"providing": {word: providing(world, word) for word in world.game.rules.party.watches}}


def _fight(views: SeatViews, visit: Visit) -> Context:
    world, game = views.state.world, views.state.game
    if world.fight is None:
        return _clock(views)
    to_act = [each for each in takewhile(lambda each: not each.is_monster, world.fight.waiting) if not each.out]
    # Everyone has a light of some kind, and few would spend a turn on it.
    needless = {
        deed.name for word in game.rules.party.watches for deed in providing(world, word) if "item" in deed.command
    }
    return {
        "combat": game.combat,
        "deeds": {
            each.name: aimed_checks(world, each) + [e for e in spells_and_items(world, each) if e.name not in needless]
            for each in to_act
        },
        "xp": reward(game, world.fight) if world.fight.result else 0,
    }


def _party(views: SeatViews, visit: Visit) -> Context:
    """One character is open: the one asked for, or else the first who lives."""
    state, game, wanted = views.state, views.state.game, visit.query.get("who", "")
    everyone = sorted(state.characters, key=lambda each: (each.retired, each.is_lost))
    opened = next((e for e in everyone if wanted == e.id or key(wanted) == key(e.name)), next(iter(everyone), None))
    return {
        "ids": {each.name: each.id for each in everyone},
        "awards": AWARD in game.clock_triggers,
        "choices": {key(each): each for each in game.choices},
        "opened": opened and opened.name,
    } | (_belongings(state.world, opened) if opened else {})


def _belongings(world: World, character: Creature) -> Context:
    game, sheets = world.game, world.game.rules.sheets
    has_shop = any(book.contents.shop for book in game.rules.books)
    levels = character.usual.kept(game.casting.choices) if game.rules.spells and SPELLS in sheets.fields else {}
    held, deeds = character.sheet.get(SPELLS, ()), spells_and_items(world, character)
    on_themselves = [each.name for each in deeds if each.command["do"] == "use" and not each.targets]
    return {
        "deeds": deeds,
        "usable": {
            thing: "Use" if item else "Take up"
            for thing in counts(character.sheet.get(GEAR, ()))
            if (item.name in on_themselves if (item := game.item(thing)) else as_worn(sheets, thing))
        },
        "shop": game.shop if has_shop else None,
        "can_level": bool(sheets.level_barred.rows) and not why_no_level(game, character),
        "slots": [
            (level, names, spell)
            for level, names in levels.items()
            for mine in [[each for each in held if each in names]]
            for spell in [*mine, *[None] * ((game.casting.slots(character.usual, level) or len(mine) + 1) - len(mine))]
        ],
    }


def _bestiary(views: SeatViews, visit: Visit) -> Context:
    game = views.state.game
    return {"imported": game.imported, "traits": traits_in(game.rules), "sample": next(iter(game.bestiary.places), "")}


def _random(views: SeatViews, visit: Visit) -> Context:
    state, wanted, opened = views.state, key(visit.query.get("search", "")), key(visit.query.get("open", ""))
    tables = every_table(state.world)
    found = [each for each in tables if wanted in key(each.name)]
    return {
        "tables": found[:TABLES_SHOWN],
        "more": len(found[TABLES_SHOWN:]),
        "opened": next((each for each in tables if key(each.name) == opened), None),
        "imported": opened in state.tables,
        "drawn": state.records.get("drawn", opened, []),
    }


def _rules(views: SeatViews, visit: Visit) -> Context:
    books = views.state.rules.books
    wholes = [
        (book, parts, [ruling for each in [book, *parts] for ruling in each.contents.ruling.values()])
        for book in reversed(books)
        if not any(map(book.is_part_of, books))
        for parts in [[each for each in books if each.is_part_of(book)]]
    ]
    return {"wholes": wholes, "shelved": shelved(views.state), "unused": _unused(views)}


def _unused(views: SeatViews) -> list[Book]:
    in_use = [book.name for book in views.state.rules.books]
    return [bundled(name) for name in shelf()["books"] if not match(name, in_use)]


def _playtest(views: SeatViews, visit: Visit) -> Context:
    """A book that another builds on cannot be done without."""
    game, books = views.state.game, views.state.rules.books
    needed = {key(Path(name).stem) for book in game.rules.named_books for name in book.builds_on}
    return {
        "monsters": list(game.bestiary.places)[:SUGGESTED],
        "tactics": list(dict.fromkeys(name for book in books for name in book.contents.tactics)),
        "unused": _unused(views),
        "spare": [book for book in game.rules.named_books if key(book.name) not in needed and book.builds_on],
    }


def _editor(views: SeatViews, visit: Visit) -> Context:
    samples, in_use = [bundled(name) for name in bundled_names()], {key(b.name): b for b in views.state.rules.books}
    books = {key(book.name): book for book in samples} | {key(name): b for name, b in shelved(views.state).items()}
    wanted = key(visit.query.get("book") or NEW_BOOK)
    book = (books | in_use).get(wanted)
    return {
        "name": book.name if book else NEW_BOOK,
        "text": book.text if book else _starter(),
        "was": in_use[wanted].checksum if wanted in in_use else "new",
        "draft": wanted,
        "samples": samples,
        "recipes": recipes(),
    } | _playtest(views, visit)


def _starter() -> str:
    """The page has a box for the name, which a name in the text would overrule."""
    return re.sub(r"^name = .*\n", "", new_rulebook(NEW_BOOK), count=1, flags=re.MULTILINE)


def _log(views: SeatViews, visit: Visit) -> Context:
    query = visit.query
    number = query.get("page", "")
    page = max(1, int(number)) if number.isdecimal() and len(number) < 9 else 1
    wanted = logs.LogFilter(query.get("who"), None, query.get("search"), secret="secret" in query, page=page)
    entries = logs.log(views.state, wanted)
    return {"entries": entries, "number": page, "has_older": len(entries) == logs.PAGE}


def _seats(views: SeatViews, visit: Visit) -> Context:
    venue = visit.venue
    address = match(visit.query.get("address", ""), venue.addresses)
    made = {seat: venue.link(token, address) for seat, token in links.tokens(views.state).items()}
    return {
        "links": {views.name(seat): link for seat, link in made.items() if not seat.is_referee},
        "own_link": made[REFEREE],
        "qr_code": _qr_code,
        "addresses": venue.addresses,
        "holders": {views.name(held): views.name(holder) for held, holder in holders(views.state).items()},
    }


@lru_cache(maxsize=256)
def _qr_code(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(scale=6, light="white")


def _nothing_more(views: SeatViews, visit: Visit) -> Context:
    return {}


REFEREE_SCREENS: dict[str, Callable[[SeatViews, Visit], Context]] = {
    "table": _table,
    "fight": _fight,
    "party": _party,
    "bestiary": _bestiary,
    "random": _random,
    "rules": _rules,
    "editor": _editor,
    "charts": _nothing_more,
    "playtest": _playtest,
    "log": _log,
    "seats": _seats,
}


def _tabs(views: SeatViews, visit: Visit) -> list[Tab]:
    link = visit.query.get("as") or anchor(views.name(visit.holder))
    return [
        Tab(
            views.name(each),
            address_of(link, None if each == visit.holder else views.name(each)),
            views.is_wanted(each),
        )
        for each in views.household(visit.holder)
    ]


def draw(screen: str, views: SeatViews, visit: Visit) -> Markup:
    if not visit.seat.is_referee:
        return draw_phone(views.player_view(visit.seat), _tabs(views, visit))
    shared = {
        "screen": screen,
        "campaign": visit.venue.dispatcher.campaign.path.stem,
        "view": views.referee_view(visit.seat),
        "rules": views.state.rules,
        "query": visit.query,
        "present": {views.name(seat) for seat in visit.present},
    }
    return Markup(render(f"{screen}.html", **shared, **REFEREE_SCREENS[screen](views, visit)))
