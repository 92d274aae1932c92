"""What the pages say and offer to someone who has no terminal."""

import html
import re

import pytest

from tenfoot.errors import TenfootError
from tenfoot.web.wording import in_words


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("No fight is on. Start one with `tenfoot fight start`.", "No fight is on."),
        ('Finn has no skills. Add it with: tenfoot character set "Finn" skills=...', "Finn has no skills."),
        ("Say who casts the spell, with --who.", "Say who casts the spell."),
        ("sneak takes nothing from an opponent, so leave out --vs.", "sneak takes nothing from an opponent."),
        ("This needs a character (--who).", "This needs a character."),
        ("This has more. --csv holds any number.", "This has more."),
        ("Finn cannot cast. To allow it, say --anyway.", "Finn cannot cast. To allow it, choose “Anyway”."),
        ("opposed needs their_score=... (a whole number).", "Opposed needs “Their score” (a whole number)."),
        ('Supply it after the name: "Imp AC=...".', 'Supply it after the name: "Imp AC=...".'),
    ],
)
def test_advice_for_a_terminal_is_put_for_a_page(message, shown):
    assert in_words(TenfootError(message)) == shown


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
