"""What the pages say and offer to someone who has no terminal."""

import html
import re

import pytest

from tenfoot.cli import advice as at_a_terminal
from tenfoot.errors import Advice, TenfootError
from tenfoot.web import advice as on_a_page


def test_each_face_words_advice_for_itself():
    error = TenfootError("Finn has no hp.", Advice.FILL_IN_SHEET, who="Finn", field="hp")
    assert str(error) == "Finn has no hp."
    assert at_a_terminal.with_advice(error) == 'Finn has no hp. Add it with: tenfoot character set "Finn" hp=...'
    assert on_a_page.with_advice(error) == "Finn has no hp. Fill in “HP” on their sheet."


def test_the_terminal_has_words_for_all_advice_and_no_page_speaks_of_a_terminal():
    assert set(at_a_terminal.WORDS) == set(Advice)
    assert [words for words in on_a_page.WORDS.values() if re.search("`|--|=|tenfoot", words)] == []


def test_a_form_names_the_box_that_it_lacks(referee):
    form = referee.post("/previews/check", {"check": "opposed", "who": ["Finn"]}).text
    assert "“Ability”" in form
    assert "=..." not in form


def test_a_new_rulebook_takes_the_name_in_its_box_and_needs_no_terminal(referee):
    text = html.unescape(re.search(r"<textarea.*?>(.*)</textarea>", referee.get("/referee/editor").text, re.S)[1])
    assert "tenfoot " not in text
    assert referee("adopt", books=[{"name": "Our Rules", "text": text}])["lines"][0]["text"].endswith("Our Rules.")


def test_a_book_on_the_shelf_can_be_read(referee):
    assert "[check.task]" in referee.get("/referee/editor?book=d6").text


@pytest.fixture
def plain(serve):
    """The referee of a campaign with no house rules."""
    referee = serve(None).referee
    referee.post("/campaign", {"new": True, "name": "Crypt"})
    referee("add-character", fields={"name": "Hild", "STR": 18}, roll=True)
    return referee


def test_a_players_own_check_can_use_their_sheet(plain):
    hild = plain.invite("Hild")
    ways = [way for way in hild.view["chances"] if way["check"] == "ability-check"]
    chances = {way["given"].get("ability"): way["chance"]["percent"] for way in ways}
    assert chances["STR"] > chances[None]
    assert hild("check", check="ability-check", who=["Hild"], given={"ability": "STR"})["done"]


def test_pages_follow_what_the_rules_ask_for(plain):
    assert "Name an obstacle" not in plain.get("/referee/table").text
    assert "now ask for" not in plain.get("/referee/party").text
    plain("adopt", books=[{"name": "dungeoneering"}])
    assert "Name an obstacle" in plain.get("/referee/table").text
    assert "now ask for their skills" in plain.get("/referee/party").text
