"""White Box: its own figures, its spells, and the books that stack on it."""

import re
from itertools import count

import pytest
from playing import status

import tenfoot
from tenfoot import TenfootError
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import SHELF, bundled, shelf

PARTY_FIRST = 6, 1
SCORES = dict.fromkeys(["STR", "DEX", "CON", "INT", "WIS", "CHA"], 10)
CLASSES = {"Hild": "fighter", "Ilse": "cleric", "Zoë": "magic-user", "Tam": "thief"}
SPELLS = [name for part in ("common-spells", "white-box-spells") for name in bundled(part).contents.spell]


@pytest.fixture
def white_box(evening):
    """Starts one of each class, with 20 hit points and no modifiers. Nothing wanders unless that is asked for."""

    def start(*books, level=3, **settings):
        play = evening(",".join(["white-box", *books]), party=None, settings={"wandering": 0} | settings)
        for name, kind in CLASSES.items():
            fields = SCORES | {"name": name, "class": kind, "level": level, "hp": 20}
            play("add-character", roll=True, fields=fields, seed=1)
        return play

    return start


def against(play, *monsters):
    play("start-fight", *PARTY_FIRST, monsters=list(monsters))
    return play


def test_every_spell_is_cast(white_box):
    play = against(white_box(level=10), "2 bandits hp=4", "zombie hp=4", "rival mage hp=4")
    play("hurt", who="Tam", amount="99")
    for name in dict.fromkeys(SPELLS):
        assert f"Ilse casts {name}" in play("cast", who="Ilse", spell=name, anyway=True, seed=1)
        play.campaign.undo()


@pytest.mark.parametrize(
    ("foes", "faces", "asleep"), [("9 orcs", [1, 2, 3], 6), ("9 gnolls", [1, 2], 3), ("9 ogres", [], 1)]
)
def test_sleep_counts_heads_by_hit_dice(white_box, foes, faces, asleep):
    play = against(white_box(), f"{foes} hp=4")
    assert play("cast", *faces, 1, 1, 1, 1, who="Zoë", spell="sleep", anyway=True).count("asleep") == asleep


def test_a_fighter_has_a_blow_for_each_level_against_the_weak_alone(white_box):
    def blows(foes):
        play = against(white_box(), foes)
        return play("round", seed=1).count("Hild attacks")

    assert (blows("9 orcs hp=30"), blows("9 hobgoblins hp=30")) == (3, 1)


def test_a_dwarf_takes_half_from_an_ogre_and_stops_at_level_6(white_box):
    play = against(white_box(level=6), "ogre hp=9")
    play.set("Hild", ancestry="dwarf", xp=100_000)
    play("attack", 19, 4, who="ogre", target="Hild")
    assert play["Hild"]["hp"] == 17
    with pytest.raises(TenfootError, match="top level"):
        play("level-up", who="Hild", seed=1)


@pytest.mark.parametrize("fields", [{"class": "elf"}, {"ancestry": "elf"}])
def test_a_ghoul_does_not_paralyse_an_elf(white_box, fields):
    play = against(white_box(), "ghoul hp=9")
    play.set("Hild", **fields)
    play("attack", 19, 1, who="ghoul", target="Hild")
    assert play.conditions("Hild") == []


@pytest.mark.parametrize(("who", "faces", "gained"), [("Hild", [4], 3), ("Ilse", [4], 4), ("Zoë", [], 1)])
def test_a_level_brings_a_die_or_one_hit_point(white_box, who, faces, gained):
    play = white_box(level=1)
    play.set(who, xp=2500)
    play("level-up", *faces, who=who)
    assert play[who]["max_hp"] == 20 + gained


def test_a_pasted_single_save_is_used_as_it_stands(white_box, terminal):
    play = white_box()
    pasted = "Bog Lurker: HD 2; AC 7 [12]; Atk 1 bite (1d6); Move 9; Save 11; CL/XP 2/30"
    (terminal.folder / "lurker.txt").write_text(pasted, "utf-8")
    terminal("monster", "import", "lurker.txt")
    against(play, "bog lurker hp=9")
    assert "11 meets 11" in play("cast", 1, 1, 1, 11, who="Zoë", spell="charm monster", anyway=True)


def test_monsters_may_wander_by_in_every_turn(white_box):
    assert "3 is over 1" in white_box(wandering=1)("turn", 3)


def test_a_day_on_the_road_is_a_tenth_of_the_movement_rate(white_box):
    play = white_box()
    assert "9 miles" in play("travel", inputs={"terrain": "clear"}, seed=1)


def test_every_encounter_table_names_monsters_that_are_there(white_box):
    with white_box().campaign.look() as state:
        game = state.game
    tables = [name for part in ("white-box-dungeon", "white-box-road") for name in bundled(part).contents.table]
    grids = [game.rules.table(name).grid for name in tables if name.count(" ")]
    cells = {cell for grid in grids for _, cell in grid.rows if "[[" not in cell}
    kinds = {re.sub(r"^\d\S* ", "", each) for cell in cells for each in re.split(", | and ", cell)}
    assert len(kinds) > 80
    assert [kind for kind in kinds if not game.bestiary.exactly(kind)] == []


def test_wandering_adventurers_have_their_level_and_their_numbers(white_box):
    play = white_box(wandering=6, dungeon_level=5)
    assert "at hand: 4 Swashbucklers" in play("turn", 9, 4, 6, 6, 3, 3, 3, 3)


@pytest.mark.parametrize("named", ["bx,white-box", "white-box,d6,bx-spells"])
def test_two_games_are_refused(named):
    with pytest.raises(TenfootError, match="are whole games, and only one can be played"):
        Rules.load(named)


def test_dungeoneering_leaves_no_thief_and_spreads_the_skills(evening):
    play = evening("white-box,dungeoneering", party=None)
    play("roll-party", count=4, seed=1)
    with play.campaign.look() as state:
        party = [play[each.name] for each in state.party]
    assert "thief" not in [each["class"] for each in party]
    assert len({skill for each in party for skill in each["skills"]}) == 6
    assert all("lockpicks" in str(each["gear"]) for each in party if "Pick Locks" in each["skills"])
    with pytest.raises(TenfootError, match="thievery"):
        play("check", 1, check="thievery", who=[party[0]["name"]])


@pytest.mark.sweep(3, always=["spell-points"])
@pytest.mark.parametrize("house", [name for name in shelf()["books"] if name not in shelf()["games"]])
def test_every_bundled_book_stacks_on_it(white_box, house):
    play = white_box(house)
    play("use", who="Hild", item="torch", seed=1)
    play("start-fight", monsters=["3 orcs", "2 skeletons"], seed=1)
    assert "casts sleep" in play("cast", who="Zoë", spell="sleep", anyway=True, seed=2)
    play("end-fight", seed=3)
    play("turn", seed=4)
    play("day", seed=5)
    assert 0 < tenfoot.forecast_fight("4 orcs", rules=f"white-box,{house}", fights=20, seed=1).win <= 1


def test_the_demo_dungeon_is_played_from_end_to_end(white_box):
    play = white_box("d6", "dungeoneering", level=8, wandering=1)
    play.set("Tam", skills="Pick Locks, Disarm Traps, Hear Noise")
    for name in CLASSES:
        play.set(name, hp=80, max_hp=80, weapon_bonus=1)
    play("gear", who="Tam", add=["lockpicks"])
    play("import-adventure", text=(SHELF / "demo-adventure.md").read_text("utf-8"))
    play("use", who="Zoë", item="torch")
    seeds = count(1)

    def fight_what_is_there():
        with play.campaign.look() as state:
            if not state.world.at_hand:
                return
        play("start-fight", seed=next(seeds))
        while any(each.side == "monsters" and not each.out for each in status(play.campaign).creatures):
            play("round", seed=next(seeds))
        play("end-fight", seed=next(seeds))

    def enter(room):
        while play("go", room=room, seed=next(seeds)) and not play.reply.facts["arrived"]:
            fight_what_is_there()
        fight_what_is_there()
        if tenfoot.room(play.campaign)["treasure"]:
            play("take-treasure", seed=next(seeds))

    enter("1")
    assert "is open" in play("explore", 1, check="force-door", who=["Hild"])
    for room in "243":
        enter(room)
    assert "is open" in play("explore", 20, check="pick-locks", who=["Tam"])
    enter("5")
    assert "was secret" in play("explore", 2, 6, check="search", who=["Ilse"])
    enter("6")
    enter("7")
    assert "Success" in play("check", 6, check="task", who=["Hild"])
    play("go", room="out")
    play("award")
    evening = tenfoot.recap(play.campaign)
    assert len(evening.rooms) == 7 and not evening.dead
    assert play["Hild"]["gold"] > 250


def test_boots_of_speed_double_the_speed_that_a_bag_of_holding_leaves(white_box):
    play, speeds = white_box(), []
    play("gear", who="Tam", add=["bag of holding", "boots of speed", "2000 gp"])
    for each in ("bag of holding", "boots of speed"):
        play("wield", who="Tam", thing=each)
        with play.campaign.look() as state:
            speeds.append(state.character("Tam")["movement"])
    assert speeds[1] == 2 * speeds[0] > 0


def test_race_points_to_ancestry(white_box):
    play, hint = white_box(), r'called "race"\. Did you mean ancestry'
    with pytest.raises(TenfootError, match=hint):
        play("add-character", roll=True, fields={"name": "Ash", "race": "elf"}, seed=1)
    with pytest.raises(TenfootError, match=hint):
        play.set("Tam", race="elf")
    with pytest.raises(TenfootError, match=hint):
        play("check", check="save", who=["Tam"], given={"race": "elf"}, seed=1)
