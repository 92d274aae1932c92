"""Days of travel, the wilderness tables, and animals."""

import re

import pytest
from conftest import SEVEN
from playing import seen_by_players, state_of

from tenfoot.dice.sources import Rolled
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.table_rolls.links import TableCall
from tenfoot.engine.table_rolls.rolling import roll_table
from tenfoot.engine.world import World
from tenfoot.formula.grids import Grid
from tenfoot.random_tables.table import RandomTable
from tenfoot.rulebook.loading import load_game
from tenfoot.rulebook.source.books import bundled

PARTY = """
[[character]]
name = "Ada"
class = "fighter"
STR = 10
INT = 10
WIS = 10
DEX = 10
CON = 10
CHA = 10
hp = 8
gold = 500
gear = ["14 rations"]
"""
QUIET_DAY = (6, 6)
# Not lost; monsters: an animal, wolves, and 3d6 of them.
WOLVES = (6, 1, 1, 11, 1, 1, 1)


@pytest.fixture
def ada(terminal):
    (terminal.folder / "party.toml").write_text(PARTY)
    terminal("new", "game.tenfoot", "--rules", "bx", "--party", "party.toml")
    return terminal


def dice(*faces):
    return "--dice", ",".join(map(str, faces))


def sheet(terminal):
    return terminal.json("character", "show", "Ada")


def conditions(terminal):
    return [each["name"] for each in sheet(terminal)["conditions"]]


def miles(terminal, *words):
    return terminal.json("travel", "guided", *words, *dice(6))["miles"]


def test_miles_go_by_terrain_and_the_terrain_is_remembered(ada):
    by_terrain = {"road": 36, "clear": 24, "desert": 16, "swamp": 12}
    assert {name: miles(ada, "--terrain", name) for name in by_terrain} == by_terrain
    assert (miles(ada), miles(ada, "forced"), sheet(ada)["counts"]) == (12, 18, {"ration": 8})


@pytest.mark.parametrize("before", [(6, "road", *dice(*[6] * 6)), ("road", "forced", *dice(6))])
def test_going_on_without_a_rest_makes_them_footsore(ada, before):
    ada("travel", *before)
    assert conditions(ada) == []
    assert "A day of rest is due" in ada("status")
    ada("travel", *dice(6))
    assert conditions(ada) == ["footsore"]
    ada("day", "--rest", *dice(6))
    ada("travel", *dice(6))
    assert conditions(ada) == []


@pytest.mark.parametrize(("rolls", "feet"), [((6, 6, 1, 2, 3, 4), 300), ((1, 2, 6), 60), ((6, 1, 4), 120)])
def test_monsters_stop_the_journey_and_are_nearer_with_surprise(ada, rolls, feet):
    day = ada.json("travel", 5, "forest", *dice(*QUIET_DAY, *WOLVES, *rolls, 3, 4))
    met = ada.json("status")["encounter"]
    assert (day["day"], day["miles"], met["monsters"], met["facts"]["feet_away"]) == (3, 32, ["3 Wolf"], feet)


def test_time_stops_for_creatures_that_the_bestiary_lacks(ada):
    ada("table", "import", "-", "--name", "forest encounters", "--replace", typed="1 | 3 snarks\n2 | 2 boojums\n")
    assert ada.json("travel", 5, "forest", *dice(6, 1, 1))["day"] == 2


def test_the_dungeon_sends_no_monsters_to_a_fight_out_of_doors(ada):
    ada("travel", "forest", *dice(*QUIET_DAY))
    for _ in range(2):
        ada("fight", "start", "wolf", "--seed", 1)
        assert "Wandering" not in ada("fight", "end", "--seed", 1)
    assert "Wandering" in ada("turn", *dice(6))
    assert "Terrain" not in ada("status")


def test_days_in_town_cost_upkeep_and_no_rations(ada):
    ada("rules", "set", "upkeep=2")
    ada("travel", 3, "town")
    ada("day", 2)
    assert (sheet(ada)["gold"], sheet(ada)["counts"]) == (490, {"ration": 14})


def test_foraging_feeds_and_hunting_goes_nowhere(ada):
    ada("travel", "clear", "forage", *dice(6, 1, 4, 6))
    assert sheet(ada)["counts"] == {"ration": 17}
    assert ada.json("travel", "hunt", *dice(1, 1, 2, 6, 6, 1, 1, 1, 1, 3, 4, 6))["miles"] == 0
    assert ada.json("status")["encounter"]["monsters"] == ["2 Boar"]


@pytest.mark.parametrize(
    ("words", "said"),
    [(["forrest"], "forest"), (["--terrain", "moon"], "moon"), (["hunt", "--rest"], "day of rest"), ([0], "from 1")],
)
def test_a_bad_day_is_refused(ada, words, said):
    assert said in ada.refusal("travel", *words)
    assert ada.json("status")["day"] == 1


def test_a_journey_is_one_step_of_undo(bx):

    play = bx()
    before = state_of(play.campaign)
    play("travel", *QUIET_DAY, *QUIET_DAY, days=2, inputs={"terrain": "hills"})
    play("undo")
    assert {kind: held for kind, held in state_of(play.campaign).items() if held} == before


def test_a_journey_can_be_rolled_with_real_dice(ada):
    ada("travel", 2, "forest", "--real", typed="6\n6\n1\n6\n")
    assert (ada.json("status")["day"], ada("log").count("astray")) == (3, 1)


def test_players_cannot_tell_that_they_are_lost_or_that_monsters_are_near(evening):
    seen = []
    for faces in (QUIET_DAY * 2, (1, 6, 1, 6), (*QUIET_DAY, *WOLVES, 1, 2, 6, 3, 4)):
        play = evening("bx", party=SEVEN)
        play("travel", *faces, days=2, inputs={"terrain": "forest"})
        seen.append(seen_by_players(play.campaign))
    assert seen[0] == seen[1] == seen[2]


def test_every_wilderness_row_brings_monsters_of_the_bestiary():
    game = load_game("bx")
    tables = list(filter(None, map(game.random_table, bundled("bx-road").contents.table)))
    assert len(tables) == 45
    for table in tables:
        for row in table.ways[0].rows:
            play = Interpreter(World(game), Rolled(row.number))
            alone = RandomTable.of("row", "", Grid.read(f"d2 | monsters\n1-2 | {row.cells[-1]}"))
            rolled = roll_table(play, TableCall(alone))
            assert (rolled.unknown, rolled.missing) == ([], []), row
            # Every number in the words is the count of a monster, so no dice were left unrolled.
            assert [each.split()[0] for each in rolled.monsters] == re.findall(r"\d+", rolled.text) != [], row


def test_a_mule_is_bought_loaded_slowed_and_killed(ada):
    ada("buy", "2 mules", "rope", "--who", "Ada")
    assert sheet(ada)["gold"] == 439
    ada("treasure", "add", "4001 sp")
    ada("animal", "load", "Mule", "2000 sp")
    assert miles(ada, "clear") == 24
    ada("treasure", "add", "2001 sp")
    assert "slowed: 120 → 60" in ada("animal", "load", "Mule", "1 sp")
    ada("animal", "load", "Mule")
    assert "Mule is too heavily laden" in ada.refusal("travel")
    ada("animal", "unload", "Mule", "1 sp", "--who", "Ada")
    assert miles(ada) == 12
    assert "Mule dies" in ada("animal", "hurt", "Mule", 9)
    assert [each["count"] for each in ada.json("treasure", "list")["lying"]] == [4000]
    assert [each["name"] for each in ada.json("animal", "list")["animals"]] == ["Mule 2"]
    ada("undo")
    assert ada.json("animal", "list")["animals"][0]["load"] == 4000


@pytest.mark.parametrize(("kind", "terrain", "far"), [("riding horse", "clear", 48), ("camel", "desert", 30)])
def test_a_rider_goes_at_the_pace_of_the_mount(ada, kind, terrain, far):
    ada("animal", "add", kind, "--name", "Bess")
    ada("animal", "ride", "Bess", "--who", "Ada")
    ada("character", "set", "Ada", "name=Adela")
    assert miles(ada, terrain) == far
    ada("animal", "ride", "Bess")
    assert miles(ada) < far


def test_food_and_treasure_on_an_animal_are_the_partys(ada):
    ada("animal", "add", "mule")
    ada("animal", "load", "mule", "all rations", "--who", "Ada")
    assert "nothing to eat" not in ada("day", 2)
    ada("treasure", "add", "900 gp")
    ada("animal", "load", "mule")
    ada("award")
    assert sheet(ada)["gold"] == 1400
    assert ada.json("animal", "list")["animals"][0]["things"] == ["12 rations"]


def test_players_hear_only_what_an_animals_load_looks_like(bx):
    play = bx()
    play("add-animal", kind="mule")
    play("add-treasure", text="sword +2")
    assert "sword +2" in play("load-animal", animal="Mule")
    play("hurt-animal", who="Mule", amount="20")
    assert "sword +2" not in str(seen_by_players(play.campaign))


def test_rules_with_no_animals_cannot_lose_the_partys(ada):
    ada("animal", "add", "mule")
    ada("rules", "adopt", "classic")
    assert "First remove Mule" in ada.refusal("rules", "drop", "bx")


def test_the_animals_for_sale_agree_with_the_bestiary():
    game = load_game("bx")
    for kind in game.animals.kinds.choices:
        monster = game.bestiary.find(kind).section
        carries, movement = monster.ask["carries"].default, int(monster.movement)
        paces = [game.animals.pace_of(kind, load) for load in (carries, carries + 1, carries * 2, carries * 2 + 1)]
        assert paces == [movement, movement // 2, movement // 2, 0]


def test_an_expedition_has_days_of_travel(ada):
    def lost(stage):
        return ada.json("forecast", stage, "--fights", 60, "--seed", 1)["loss"]

    assert lost("5 days in town") == 0 < lost("5 days of travel in the swamp")
    assert "swamp" in ada.refusal("forecast", "orc", "--then", "2 days in swomp")
