"""A game that is made of several books."""

import shutil

import pytest
from conftest import SEVEN

import tenfoot
from tenfoot import TenfootError
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import bundled_text


def names(rules):
    return [book.name for book in rules.books]


def test_the_game_lies_under_its_changes_in_whatever_order_they_are_named():
    assert names(Rules.load("over-under,bx")) == names(Rules.load("bx,over-under"))


def test_a_part_brings_the_whole():
    assert names(Rules.load("bx-spells")) == names(Rules.load("bx"))


@pytest.mark.parametrize("named", ["{copy}", "bx,{copy}", "{copy},bx", "{copy},hazard-die"])
@pytest.mark.parametrize("part", ["bx-dungeon", "common-dungeon"])
def test_a_copy_of_a_part_takes_its_place(book, named, part):
    copy = book(bundled_text(part) + "# Mine\n", part)
    assert [each.path is not None for each in Rules.load(named.format(copy=copy)).books if each.name == part] == [True]


def test_a_part_that_is_edited_in_a_campaign_is_in_force_once(bx):
    play, longer = bx(), bundled_text("common-dungeon").replace('"6 turns"', '"9 turns"')
    play("adopt", books=[{"name": "common-dungeon", "text": longer}])
    play("adopt", books=[{"name": "carousing"}])
    play("use", who="Hild", item="torch", anyway=True)
    play("turn")
    assert (play.status.watched["light"].left, play.count("unrested")) == ("8 turns", 1)


def test_the_game_is_adopted_and_dropped_whole(evening):
    play = evening("classic", party=SEVEN.with_name("party.toml"))
    play("adopt", books=[{"name": "bx"}])
    assert "gold" in play["Edda"]
    with pytest.raises(TenfootError, match="builds on bx-gear"):
        play("drop-book", name="bx-gear")
    play("drop-book", name="bx")
    with play.campaign.look() as state:
        assert names(state.rules) == names(Rules.load("classic"))


def test_rules_show_is_brief_and_can_find_a_rule(terminal):
    assert len(terminal("rules", "show", "bx").splitlines()) < 80
    assert "4d4 turns" in terminal("rules", "show", "bx", "--find", "sleep")


def test_an_evening_at_the_terminal(terminal):
    terminal("new", "game.tenfoot", "--rules", "bx", "--party", SEVEN)
    terminal("buy", "6 torches", "--who", "Hild")
    terminal("use", "torch", "--who", "Hild")
    terminal("encounter", "3 kobolds hp=1", "--seed", 1)
    shown = terminal("status")
    assert all(each in shown for each in ("torchlight", "3 Kobolds", "Wulf"))
    terminal("fight", "start", "3 kobolds hp=1", "--seed", 1)
    terminal("cast", "sleep", "--who", "Zoë", "--seed", 1)
    assert "15 XP" in terminal("fight", "end", "--seed", 1)
    assert "shares 115 XP" in terminal("award", "--gold", 100)
    terminal("sheet", "--who", "Zoë", "-o", "zoe.html")
    assert "sleep" in (terminal.folder / "zoe.html").read_text("utf-8").lower()


def test_a_referee_hears_where_a_new_book_meets_what_they_have(bx):
    play = bx(wandering=3)
    play("adopt", books=[{"name": "hazard-die"}, {"name": "house", "text": 'check.listen.succeeds = "2-in-6"'}])
    assert play.reply.notices == [
        "house, check.listen: It replaces the whole of the check listen of B/X. To change only a "
        'part, add like = "listen". To keep it as it is, give yours another name.',
        "The setting wandering stays 3, as you set it. Hazard die would have it 0.",
    ]


def test_the_whole_game_prints_from_inside_a_campaign(bx, terminal):
    bx()
    terminal("sheet", "bx", "--all", "-o", "all.md")
    assert "Healing potion" in (terminal.folder / "all.md").read_text("utf-8")


@pytest.mark.parametrize("edited", [False, True])
def test_an_older_campaign_adopts_the_game_and_has_each_rule_once(tmp_path, edited):
    campaign = tenfoot.open_campaign(shutil.copy(SEVEN.with_name("format-2-treasure.tenfoot"), tmp_path))
    with campaign.look() as state:
        old = next(book for book in state.rules.books if book.name == "bx-dungeon")
    if edited:
        tenfoot.give(campaign, "adopt", books=[{"name": old.name, "text": old.text + "# Mine\n"}])
    tenfoot.give(campaign, "adopt", books=[{"name": "bx"}])
    with campaign.look() as state:
        assert ("common-dungeon" in names(state.rules)) != edited
        before = state.world["unrested"]
    tenfoot.give(campaign, "turn", seed=1)
    with campaign.look() as state:
        assert state.world["unrested"] == before + 1


def test_a_newer_part_brings_the_rest_of_its_game_to_an_older_campaign(tmp_path):
    campaign = tenfoot.open_campaign(shutil.copy(SEVEN.with_name("format-2-treasure.tenfoot"), tmp_path))
    tenfoot.give(campaign, "adopt", books=[{"name": "bx-dungeon"}])
    with campaign.look() as state:
        assert all(book.is_as_bundled for book in state.rules.books if book.name.startswith("bx"))
