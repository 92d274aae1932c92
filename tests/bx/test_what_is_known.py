"""What the game already knows is not asked for, and what the players know is not kept from them."""

import pytest
from adventures.dungeons import delve, one_page_dungeon
from playing import seen_by_players

from tenfoot.adventures.adventure import Room
from tenfoot.adventures.distances import feet_across
from tenfoot.campaign.views.characters import player_sheet
from tenfoot.dice.sources import Rolled
from tenfoot.engine.world import IN_A_ROOM
from tenfoot.errors import TenfootError
from tenfoot.forecast.scenarios import Scenario, world_of
from tenfoot.forecast.simulation import Simulation
from tenfoot.rulebook.characters.party_files import sample_party
from tenfoot.rulebook.loading import load_game

SECRET = "for a time that only the referee knows"
CHARMS = """
[condition.aglow]
lasts = "2 turns"
[spell.steady]
do = 'gain("aglow", "5 turns")'
[spell.fickle]
lasts = "1d6 turns"
do = 'gain("aglow", lasts)'
"""


@pytest.mark.parametrize(
    ("given", "chance"), [({}, 70), ({"pursuers": 2}, 35), ({"who_flees": "monsters"}, 35), ({"fleeing": 30}, 25)]
)
def test_evasion_counts_the_party_and_the_encounter_at_hand(bx, given, chance):
    game = bx()
    game("meet", monsters=["11 orcs", "2 ogres"], seed=1)
    results = []
    for roll in (chance, chance + 1):
        game("check", roll, check="evade", given=given)
        results.append(game.reply.facts["result"])
    assert results == ["evaded", "pursued"]
    assert "13" not in str(seen_by_players(game.campaign)["log"])


def test_a_cure_for_stone_goes_to_the_one_who_is_stone(bx):
    game = bx()
    game.set("Zoë", level=12, spells=["stone to flesh"])
    with pytest.raises(TenfootError, match="Nobody needs stone to flesh"):
        game("cast", who="Zoë", spell="stone to flesh")
    game("hurt", who="Wulf", amount=1)
    game("condition", who="Wulf", condition="stone")
    with pytest.raises(TenfootError, match="Nobody needs cure light wounds"):
        game("cast", who="Osric", spell="cure light wounds")
    assert "on Wulf" in game("cast", who="Zoë", spell="stone to flesh")
    assert game["Wulf"]["out"] is None


def time_left(game, name):
    with game.campaign.look() as state:
        character = state.character(name)
        return [each.left for each in player_sheet(state, character, character).conditions]


def test_a_player_is_told_how_long_a_spell_has_left_unless_that_was_rolled(bx):
    game = bx(house=CHARMS)
    game("cast", who="Zoë", spell="shield", anyway=True)
    game("cast", who="Osric", spell="steady", anyway=True)
    game("cast", 4, who="Hild", spell="fickle", anyway=True)
    game("condition", 4, who="Wulf", condition="aglow", lasts="1d6 turns")
    game("turn")
    told = [time_left(game, name) for name in ("Zoë", "Osric", "Hild", "Wulf")]
    assert told == [["for 1 turn"], ["for 4 turns"], [SECRET], [SECRET]]


def test_monsters_are_met_no_further_off_than_the_room_allows(tmp_path):
    game = delve(tmp_path, one_page_dungeon(2))

    def distance(face):
        return game.do("meet", monsters=["1 orc"], dice=[face] * 6).facts["met"]["feet_away"]

    game.do("go", room="1")
    assert (distance(6), distance(2)) == (50, 40)
    game.do("go", room="out")
    assert distance(6) == 120
    game.do("undo", steps=2)
    assert distance(6) == 50


def test_a_forecast_knows_the_size_of_the_room_that_the_party_is_in(book):
    cramped = "when | if | who | do\\nfight starts | either(party.room_size, 99) < 20 | monsters | out('fled')"
    game = load_game(book(f'builds_on = "bx"\nclock.rules = "{cramped}"'))
    world = world_of(game, sample_party(game.rules.sheets))
    world.here, world.room_size = IN_A_ROOM, 10
    here, further_on = (Scenario.of(world, ["1 ogre"], then=then) for then in ([], ["1 ogre"]))
    assert Simulation(here, game).play(Rolled(1)).rounds == 0
    assert Simulation(further_on, game).play(Rolled(1)).rounds > 0


@pytest.mark.parametrize(
    ("name", "text", "feet"),
    [
        ("Guards (20' × 30')", "", 30),
        ("", "**40 by 20 feet.** Dust.", 40),
        ("", "A 20x60 ft vaulted hall, with a 10' x 10' pit.", 60),
        ("", "A 10' x 10' pit is in the room.", None),
        ("", "Past a 5' x 5' rug, the chamber is about 30 ft. by 25 ft.", 30),
    ],
)
def test_a_room_with_no_map_has_the_size_that_its_words_give(name, text, feet):
    assert feet_across(Room("1", name, text)) == feet
