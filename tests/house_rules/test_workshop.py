"""What the workshop shows is so, and nothing in it is lost or stuck."""

import pytest

import tenfoot
from tenfoot.dice.sources import Rolled
from tenfoot.engine import events
from tenfoot.engine.witness import Recorder
from tenfoot.forecast.expeditions import read_stages
from tenfoot.forecast.scenarios import Scenario, world_of
from tenfoot.forecast.simulation import Simulation
from tenfoot.rulebook.characters.party_files import sample_party
from tenfoot.rulebook.loading import load_game
from tenfoot.web.forecasting import Matchup

BX = load_game("bx")
GRIM = "[setting.grim]\ndefault = false\n"


def test_a_score_behind_an_input_moves_the_odds():
    rows = tenfoot.compare("bx:force-door", STR=[3, 10, 18]).rows
    assert [str(row.odds.success) for row in rows] == ["1/6", "1/3", "5/6"]


@pytest.mark.parametrize(("way", "other"), [("side", "each creature rolls a d20"), ("individual", "Each side rolls")])
def test_the_sheet_has_only_the_ruling_on_the_initiative_in_use(terminal, way, other):
    terminal("sheet", "bx", "--set", f"initiative={way}", "-o", "sheet.md")
    sheet = (terminal.folder / "sheet.md").read_text("utf-8")
    assert other not in sheet and ("Each side rolls" in sheet or "each creature rolls a d20" in sheet)


def test_each_fight_of_an_expedition_has_its_own_initiative():
    game = load_game("classic", {"initiative": "individual"})
    feeble = "mint jelly hp=1 damage=0"
    scenario = Scenario.of(world_of(game, sample_party(game.rules.sheets)), [feeble], then=[feeble, feeble])
    dice, heard = Rolled(1), []
    Simulation(scenario, game).play(dice, Recorder(dice, heard.append, 1))
    assert [each.who.name for each in heard if isinstance(each, events.InitiativeRolled)].count("Aldith") == 3


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("3 goblins, 2 orcs", "3 Goblins and 2 Orcs"),
        ("3 goblins,2 orcs", "3 Goblins and 2 Orcs"),
        ("3 goblins hp=2 and an ogre", "3 Goblins hp=2 and Ogre"),
        ("1 hour", "6 turns"),
        ("rest 2 hrs", "12 turns of rest"),
        ("25 minutes", "3 turns"),
        ("a week of rest", "7 days of rest"),
    ],
)
def test_a_stage_is_read_as_it_is_said_whether_first_or_later(typed, read):
    assert list(map(str, read_stages([typed], [typed], BX.bestiary))) == [read, read]


def test_a_share_of_hit_points_can_have_its_sign():
    assert Matchup.model_validate({"turn_back": "50 %"}).turn_back == 50


def test_a_book_that_is_overwritten_comes_back_from_the_shelf_with_its_settings(campaign):
    tenfoot.give(campaign, "adopt", books=[{"name": "house", "text": GRIM, "was": "new"}])
    tenfoot.give(campaign, "set-rules", settings={"grim": True})
    with campaign.look() as state:
        was = state.rules.books[-1].checksum
    tenfoot.give(campaign, "adopt", books=[{"name": "house", "text": "about = 'Afresh.'", "was": was}])
    tenfoot.give(campaign, "take-book", label="house-1")
    with campaign.look() as state:
        assert (state.rules.books[-1].text, state.rules.settings["grim"].value) == (GRIM, True)


@pytest.mark.parametrize("name", ["B/X house rules", "house v1.2"])
def test_a_book_of_any_name_can_be_dropped(campaign, name):
    tenfoot.give(campaign, "adopt", books=[{"name": name, "text": GRIM}])
    tenfoot.give(campaign, "drop-book", name=name)
    with campaign.look() as state:
        assert "grim" not in state.rules.settings
