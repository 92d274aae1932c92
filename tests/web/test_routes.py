"""Every route, as a stranger, a player and the referee."""

import pytest

from tenfoot.web.app import ROUTERS
from tenfoot.web.screens import REFEREE_SCREENS

ANYONE, SEATED, REFEREE = (200, 200, 200), (401, 200, 200), (401, 403, 200)
BOOK = {"name": "house", "text": '[check.listen]\nroll = "d6"\nsucceeds = "roll <= 2"'}
SNEAK = {"check": "sneak", "who": ["Finn"]}

# The route; the address and body to call it with; and what a stranger, a player and the referee get.
CALLS = [
    ("GET /static/{name}", "/static/main.js", None, ANYONE),
    ("GET /join/{token}", "/join/no-such-token", None, (401, 401, 401)),
    ("GET /", "/", None, (401, 303, 303)),
    ("GET /campaigns", "/campaigns", None, REFEREE),
    ("POST /campaign", "/campaign", {"name": "keep"}, REFEREE),
    ("GET /campaign", "/campaign", None, REFEREE),
    ("GET /campaign/file", "/campaign/file?name=keep", None, REFEREE),
    ("POST /campaign/file", "/campaign/file?name=other", {}, (401, 403, 503)),
    ("POST /campaign/remove", "/campaign/remove", {"name": "keep"}, (401, 403, 404)),
    *(("GET /referee/{screen}", f"/referee/{screen}", None, REFEREE) for screen in REFEREE_SCREENS),
    ("GET /seat", "/seat", None, (401, 200, 404)),
    ("GET /sheet", "/sheet?party=yes", None, REFEREE),
    *(("GET /download/{name}", f"/download/{n}", None, REFEREE) for n in ("log.md", "players-log.md", "party.toml")),
    ("GET /rulebook", "/rulebook?book=d6", None, REFEREE),
    ("POST /live/here", "/live/here", {}, (401, 204, 204)),
    ("GET /api", "/api", None, SEATED),
    ("GET /openapi.json", "/openapi.json", None, SEATED),
    ("POST /previews/check", "/previews/check", SNEAK, REFEREE),
    ("POST /previews/stat-blocks", "/previews/stat-blocks", {"text": "Imp: AC 7, HD 1, Att bite (1d4)"}, REFEREE),
    ("POST /previews/hoard", "/previews/hoard", {"text": "Imp: AC 7, HD 1, Att bite (1d4)"}, REFEREE),
    ("POST /previews/bills", "/previews/bills", {}, REFEREE),
    ("POST /previews/forecast", "/previews/forecast", {"monsters": ["1..2 mint jellies"], "fights": 5}, REFEREE),
    ("POST /previews/replay", "/previews/replay", {"monsters": ["mint jelly"], "run": "1-1"}, REFEREE),
    ("POST /previews/encounter", "/previews/encounter", {}, (401, 403, 400)),
    ("POST /previews/adventure", "/previews/adventure", {"text": "1. Gate\n\n2. Yard"}, REFEREE),
    ("GET /api/recap", "/api/recap", None, SEATED),
    # This campaign has no adventure. test_adventure_secrecy.py calls these in one that has.
    ("POST /previews/rooms", "/previews/rooms", {}, (401, 403, 400)),
    ("POST /api/forecast-rooms", "/api/forecast-rooms", {}, (401, 403, 400)),
    ("GET /adventure/{name}", "/adventure/key.md", None, (401, 403, 400)),
    *((f"GET {path}", path, None, (401, 403, 400)) for path in ("/api/room", "/api/adventure", "/api/map")),
    ("POST /previews/checks", "/previews/checks", {"who": ["Finn"]}, REFEREE),
    ("POST /previews/monsters", "/previews/monsters", {"find": "ooze"}, REFEREE),
    ("POST /previews/overrides", "/previews/overrides", {"who": "Mint Jelly"}, REFEREE),
    ("POST /previews/rulebook", "/previews/rulebook", {"books": [BOOK]}, REFEREE),
    ("POST /previews/chart", "/previews/chart", {"checks": ["test"]}, REFEREE),
    *(
        (f"POST {path}", path, {"checks": ["listen"], "each": [{"books": [BOOK]}]}, REFEREE)
        for path in ("/previews/draft-chart", "/previews/draft-roll")
    ),
    ("POST /previews/book-link", "/previews/book-link", {"book": "d6"}, REFEREE),
    ("POST /previews/draft-link", "/previews/draft-link", {"books": [BOOK]}, REFEREE),
    ("GET /rule", "/rule", None, REFEREE),
    *(
        (f"POST {path}", path, {"link": "#rule=cleave", "fights": 5, "run": "1-1"}, REFEREE)
        for part in ("", "-in-play", "-adoption", "-chart", "-roll", "-forecast", "-replay")
        for path in [f"/previews/rule{part}"]
    ),
    ("POST /previews/catalogue", "/previews/catalogue", {}, REFEREE),
    ("POST /previews/recipe", "/previews/recipe", {"recipe": "slots", "text": ""}, REFEREE),
    ("POST /sheet", "/sheet", {}, (401, 403, 400)),
    ("POST /api/commands", "/api/commands", {"command": {"do": "check", **SNEAK}}, SEATED),
    ("POST /api/commands", "/api/commands", {"command": {"do": "turn"}}, REFEREE),
    ("POST /api/die", "/api/die", {}, (401, 409, 409)),
    ("GET /api/view", "/api/view", None, SEATED),
    ("GET /api/log", "/api/log", None, SEATED),
    ("GET /api/checks", "/api/checks", None, REFEREE),
    ("POST /api/odds", "/api/odds", SNEAK, REFEREE),
    ("GET /api/obstacles", "/api/obstacles", None, REFEREE),
    ("POST /api/forecast", "/api/forecast", {"monsters": ["mint jelly"], "fights": 5}, REFEREE),
    ("POST /api/playtest", "/api/playtest", {"monsters": ["mint jelly"], "fights": 5}, REFEREE),
    ("POST /api/replay", "/api/replay", {"monsters": ["mint jelly"], "run": "1-1"}, REFEREE),
    ("GET /api/tables", "/api/tables?name=effort", None, REFEREE),
    *(
        (f"POST {path}", path, {"text": "1. ash\n2. bone"}, REFEREE)
        for path in ("/api/tables/read", "/previews/tables")
    ),
    *((f"POST {path}", path, {"table": "effort"}, REFEREE) for path in ("/api/tables/odds", "/previews/table-odds")),
    ("POST /api/links", "/api/links", {"who": "Edda"}, REFEREE),
    # Last, as it opens another campaign, in which the links of this one are no good.
    ("POST /campaign/demo", "/campaign/demo", {}, REFEREE),
]
STREAMS = [
    *(("GET /live/{screen}", f"/live/{screen}", REFEREE) for screen in REFEREE_SCREENS),
    ("GET /live/{screen}", "/live/seat", (401, 200, 404)),
    ("GET /api/events", "/api/events", SEATED),
]


def test_no_route_is_left_out():
    served = {f"{method} {route.path}" for router in ROUTERS for route in router.routes for method in route.methods}
    assert served == {route for route, *_ in CALLS + STREAMS}


def test_each_route_answers_only_those_it_should(table, referee, finn):
    referee("start-fight", monsters=["2 mint jellies"])
    for _, path, body, expected in CALLS:
        table.client.cookies.clear()  # the three share a client
        answers = [
            each.get(path) if body is None else each.post(path, body) for each in (table.stranger, finn, referee)
        ]
        assert tuple(each.status_code for each in answers) == expected, path
        assert all("default-src 'none'" in each.headers["content-security-policy"] for each in answers), path
        assert not any("unsafe" in each.headers["content-security-policy"] for each in answers), path


def test_each_stream_answers_only_those_it_should(server):
    callers = [{}, server.referee.invite("Finn").headers, server.referee.headers]
    for _, path, expected in STREAMS:
        for headers, status in zip(callers, expected, strict=True):
            with server.client.stream("GET", path, headers=headers) as response:
                assert response.status_code == status, path
                assert status != 200 or next(response.iter_lines()) == "event: view"


@pytest.mark.sweep(2)
@pytest.mark.parametrize("books", ["classic", "d6", "over-under", "dungeoneering", "bx"])
def test_pages_and_forms_come_from_any_rulebook(serve, books):
    referee = serve(None).referee
    referee.post("/campaign", {"new": True, "name": "Crypt", "books": [books], "with_party": True})
    player = referee.invite(tam := referee.view["party"][3]["name"])
    referee("start-fight", monsters=["silver slime"])
    for screen in REFEREE_SCREENS:
        assert "Crypt" in referee.get(f"/referee/{screen}").text
    assert "Silver Slime" in player.get("/seat").text
    for name, check in referee.get("/api/checks").json().items():
        form = referee.post("/previews/check", {"check": name, "who": [tam]}).text
        assert all(f'name="given.{each}"' in form for each in check["inputs"])


def test_the_rules_page_offers_each_part_of_a_game(serve, bx):
    referee = serve(bx().campaign).referee
    page = referee.get("/referee/rules").text
    assert 'href="/referee/editor?book=bx-road"' in page and 'href="/rulebook?book=bx-road"' in page
    assert "[check.evade]" in referee.get("/rulebook?book=bx-road").text


def test_a_replay_says_once_what_befalls_several(serve, bx):
    referee = serve(bx().campaign).referee
    pages = (referee.post("/previews/replay", {"monsters": ["24 kobolds"], "run": f"1-{run}"}) for run in range(1, 9))
    assert any("have fled" in each.text for each in pages)
