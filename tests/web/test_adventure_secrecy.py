"""Two campaigns that differ only in what the party has not found look the same to a player, byte for byte."""

import json
import re
from dataclasses import replace

import pytest
from adventures.dungeons import MINE, delve, one_page_dungeon

from tenfoot.web import limits

PLAYERS_PATHS = ("/seat", "/api/view", "/api/log", "/api/log?search=door", "/api/map", "/api/recap")
REFEREES_PATHS = ("/api/room", "/api/room?room=9", "/api/adventure", "/adventure/map.svg", "/referee/television")

# Beyond the winch house all is different: keys, names, contents, the order of rooms, and a secret door into it.
OTHER_MINE = (
    MINE[: MINE.index("## 3.")].replace("east to 4", "east to 9").replace("down to 3", "down to 7")
    + "## 9. Shrine\n\n6 orcs guard 900 gp. A secret door leads south to 1. A stuck door leads north to 7.\n\n"
    + "## 7. Well\n\nA pit trap: 2d6 damage.\n\n## 8. Lost hall\n\nA secret door leads east to 2.\n"
)

IN_THE_MINE = [
    ("go", {"room": "1"}),
    ("explore", {"check": "search", "party": True, "dice": [6, 6]}),
    ("go", {"room": "2"}),
    ("explore", {"check": "listen", "who": ["Tam"], "exit": "east", "dice": [1]}),
    ("reveal", {}),
    ("explore", {"check": "open-locks", "who": ["Tam"], "ask": True}),
    ("answer", {"who": "Tam", "dice": [1]}),
    ("explore", {"check": "search-for-traps", "who": ["Hild"], "dice": [1]}),
    ("go", {"room": "south"}),
]
ON_THE_MAP = [
    ("go", {"room": "1"}),
    ("go", {"room": "2"}),
    ("explore", {"check": "search", "who": ["Hild"], "dice": [5]}),
    ("go", {"room": "1"}),
]


def all_that_tam_sees(serve, folder, adventure, deeds):
    folder.mkdir()
    referee = serve(delve(folder, adventure).campaign).referee
    tam, seen = referee.invite("Tam"), []
    for command, fields in [("allow", {"map": True}), *deeds]:
        referee(command, **fields)
        seen += [f"{each.status_code} {each.text}" for each in map(tam.get, PLAYERS_PATHS + REFEREES_PATHS)]
        seen += [referee.get("/referee/television").text, referee.get("/adventure/players-map.svg").text]
    return [re.sub(r"\d{4}-\d\d-\d\dT[\d:+]+|\d\d:\d\d(?=</time>)", "", each) for each in seen]


@pytest.mark.parametrize(
    ("one", "other", "deeds"),
    [
        (MINE, OTHER_MINE, IN_THE_MINE),
        (one_page_dungeon(3), one_page_dungeon(9, secret_doors=[1, 2, 7], west=-40), ON_THE_MAP),
    ],
    ids=["a key", "a map"],
)
def test_rooms_not_entered_and_doors_not_found_do_not_show(serve, tmp_path, monkeypatch, one, other, deeds):
    # Tam looks everywhere after each deed, faster than a phone may.
    monkeypatch.setattr(limits, "FOR_PLAYER", replace(limits.FOR_PLAYER, burst=1000))
    seen = all_that_tam_sees(serve, tmp_path / "one", one, deeds)
    assert seen == all_that_tam_sees(serve, tmp_path / "other", other, deeds)
    assert "The party" in seen[-1] and not re.search("Winch|Adit|37 sp|door between", " ".join(seen))


def test_a_secret_door_shows_once_it_is_found(serve, tmp_path):
    found = [*ON_THE_MAP[:1], ("explore", {"check": "search", "who": ["Hild"], "dice": [1]})]
    *_, plain = all_that_tam_sees(serve, tmp_path / "one", one_page_dungeon(3), found)
    *_, with_door = all_that_tam_sees(serve, tmp_path / "other", one_page_dungeon(3, secret_doors=[1]), found)
    assert ">S<" in with_door and ">S<" not in plain


def test_there_is_no_map_until_the_referee_allows_it(serve, tmp_path):
    game = delve(tmp_path, MINE)
    game.do("go", room="1")
    referee = serve(game.campaign).referee
    tam = referee.invite("Tam")
    assert tam.get("/api/map").status_code == 403 and "data-map" not in tam.get("/seat").text
    assert "data-map" not in referee.get("/referee/television").text
    assert tam.order("go", room="2").status_code == 403
    assert "Winch house" in referee.get("/api/map").json()["svg"]
    assert referee.get("/api/room?room=sump").json()["key"] == "3"
    assert len(referee.post("/api/forecast-rooms", {"fights": 5}).json()["rooms"]) == 3
    assert "2. Winch house" in json.loads(referee.post("/previews/rooms", {"fights": 5}).text.splitlines()[-1])


def test_an_authors_markup_stays_text(serve, tmp_path):
    game = delve(tmp_path, MINE)
    text = '**2 orcs** <b id="x">shout</b> at ![a banner](banner.png) by [a door](elsewhere.html).'
    game.do("write-room", room="1", name="<i>Adit</i> & yard", text=text)
    game.do("go", room="1")
    referee = serve(game.campaign).referee
    page = referee.get("/referee/table").text
    assert not re.search('<i>Adit|<b id="x"|banner.png|elsewhere.html', page)
    assert re.search('<strong><label class="finding monsters" for="monsters-0">2 orcs</label></strong>', page)
    assert "&lt;i&gt;Adit&lt;/i&gt; &amp; yard" in referee.get("/adventure/map.svg").text
