"""What the referee's pages show of an adventure, and what their buttons do."""

import json

import pytest
from adventures.dungeons import MINE, delve
from bs4 import BeautifulSoup


@pytest.fixture
def table(serve, tmp_path):
    introduced = MINE.replace("\n\n", "\n\nThe miners left in a hurry.\n\n", 1)
    return serve(delve(tmp_path, introduced).campaign)


def page(referee, screen):
    return BeautifulSoup(referee.get(f"/referee/{screen}").text, "html.parser")


def press(referee, button):
    referee(**json.loads(button.find_parent("form")["data-body"]) | json.loads(button.get("data-body", "{}")))


def test_a_trap_is_found_and_disarmed_by_its_buttons(referee):
    referee("go", room="4")
    room = page(referee, "table")
    assert room.select_one("label.trap")["for"] == "trap-0" and room.select_one("button#trap-0").text == "Spring"
    assert not room.select("[aria-label^=Disarmed]")
    press(referee, room.select_one("[aria-label^=Found]"))
    press(referee, page(referee, "table").select_one("[aria-label^=Disarmed]"))
    assert referee.get("/api/room").json()["traps"][0]["state"] == "disarmed"


def test_a_room_shows_who_has_searched_it_and_a_tap_on_its_text_finds_no_treasure(referee):
    referee("write-room", room="1", text="Hidden under a flagstone are 200 gp.")
    referee("go", room="1")
    referee("explore", check="search", who=["Hild"], dice=[6])
    text = page(referee, "table").select_one(".room .written")
    assert "Tried:" in text.text and "Hild" in text.text
    assert [(each.name, each.text) for each in text.select(".treasure")] == [("span", "200 gp")]


def test_another_room_is_read_without_going_there_and_can_be_gone_to_anyway(referee):
    referee("go", room="1")
    room = page(referee, "table?room=4")
    assert room.find("a", string="Back to 1") and referee.get("/api/room").json()["key"] == "1"
    press(referee, room.find("button", string="Anyway"))
    assert referee.get("/api/room").json()["key"] == "4"


def test_the_adventure_s_page_has_its_introduction_and_where_the_party_has_been(referee):
    referee("allow", map=True)
    referee("go", room="1")
    referee("go", room="2")
    shown = page(referee, "adventure")
    assert "The miners left in a hurry." in shown.select_one("#passages").text
    tags = [[tag.text for tag in row.select(".tag")] for row in shown.select("[id^=listed-]")]
    assert tags[:3] == [["visited"], ["the party is here"], []]
    assert shown.select_one("#players-map a")["href"] == "/referee/television"


def test_the_fight_s_page_offers_the_monsters_that_are_met(referee):
    referee("go", room="1")
    referee("go", room="2")
    assert "3 goblins" in page(referee, "fight").select_one("#at-hand").text.lower()
