"""An adventure in a campaign: moving, doors, traps, what rooms remember, and edits to the key."""

import json
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

import pytest
from adventures.dungeons import MINE, delve, one_page_dungeon

import tenfoot
from tenfoot.campaign import journal
from tenfoot.errors import TenfootError


@pytest.fixture
def game(tmp_path):
    return delve(tmp_path, MINE)


def test_the_first_move_takes_no_time_and_each_later_one_a_turn(game):
    assert game.do("go", room="Adit").facts["turn"] == 1
    assert game.do("go", room="north").facts == {"room": "2", "arrived": True, "turn": 2}
    assert game.do("go", room="5", anyway=True).facts["turn"] == 2
    game.do("go", room="out")
    assert game.do("go", room="1").facts["turn"] == 2


def test_a_way_back_goes_through_known_rooms_and_stops_for_their_monsters(game):
    for room in "123":
        game.do("go", room=room)
    stopped = game.do("go", room="1")
    assert stopped.facts["room"] == "2" and "as it has monsters" in stopped.notices[0]
    game.do("clear-room")
    game.do("go", room="3")
    assert game.do("go", room="1").facts == {"room": "1", "arrived": True, "turn": 7}


def test_on_a_map_time_goes_by_distance_at_the_slowest_rate(tmp_path):
    game = delve(tmp_path, one_page_dungeon(6))
    with game.campaign.look() as state:
        speed = min(each["movement"] for each in state.party)
    game.do("go", room="1")
    turns = [game.do("go", room=room).facts["turn"] for room in "23456"]
    # From the middle of the first room to its door is three squares, and from door to door is six.
    assert turns == [1 + (30 + 60 * moves) // speed for moves in range(5)]


def test_wandering_monsters_from_its_own_table_stop_the_party_on_its_way(game):
    game.do("set-rules", settings={"wandering": 6})
    game.do("go", room="1")
    game.do("turn")
    stopped = game.do("go", room="2")
    assert not stopped.facts["arrived"] and game.room()["key"] == "1"
    assert "Kobold" in game.at_hand[0]
    assert game.do("go", room="2").facts == {"room": "2", "arrived": True, "turn": 3}
    assert len(game.at_hand) == 1 and "Goblin" in game.at_hand[0]
    game.do("go", room="out")
    with game.campaign.look() as state:
        assert state.rules.settings["wandering_table"].value == ""


def test_the_dead_stay_dead_and_the_wounded_keep_their_wounds(game):
    game.do("go", room="2")
    game.do("start-fight")
    assert game.monsters == [(5, 5), (3, 3), (2, 2)]
    game.do("reinforce", creatures=["1 goblin hp=7"])
    game.do("hurt", who="goblin 2", amount=3)
    game.do("hurt", who="goblin 1", amount=4)
    with pytest.raises(TenfootError, match="A fight is on"):
        game.do("go", room="1")
    game.do("end-fight")
    assert game.room()["gone"] == [{"name": "Goblin", "dead": 1}]
    game.do("go", room="2")
    game.do("start-fight")
    assert game.monsters == [(1, 5), (2, 2)]
    game.do("undo", steps=3)
    assert game.room()["monsters"][0]["hp"] == [5, 3, 2]


def test_a_count_in_dice_is_rolled_once(game):
    counts = set()
    for seed in range(6):
        game.do("go", room="5", anyway=True, seed=seed)
        counts.add(game.room()["monsters"][0]["count"])
        game.do("go", room="1", anyway=True)
    assert len(counts) == 1 and 2 <= int(counts.pop()) <= 8


def test_its_own_stat_block_fights_and_goes_with_it(game):
    game.do("go", room="3")
    game.do("start-fight")
    assert game.monsters == [(4, 4), (4, 4)]
    game.do("end-fight")
    game.do("remove-adventure")
    with game.campaign.look() as state:
        assert not state.game.imported and not list(state.tables) and not state.world.at_hand


@pytest.mark.parametrize("numbers", ["matched", "pasted"])
def test_an_unknown_monster_is_matched_or_pasted(game, numbers):
    game.do("write-room", room="1", monsters=[{"name": "Salt wight", "count": 2, "hp": "6, 7"}])
    assert "No numbers are known for Salt wight" in game.do("go", room="1").notices[0]
    if numbers == "matched":
        game.do("match-monster", name="salt wights", to="ghoul")
    else:
        game.do(
            "save-monster",
            name="Salt Wight",
            fields={"hit_dice": "2", "ac_ascending": 12, "attacks": [{"damage": "1d6"}]},
        )
        game.do("go", room="1")
    game.do("start-fight")
    assert game.monsters == [(6, 6), (7, 7)]


@pytest.mark.parametrize(
    ("rules", "check", "fails", "opens"), [("bx", "open-locks", 99, 1), ("bx,dungeoneering", "pick-locks", 2, 20)]
)
def test_a_locked_door_holds_until_the_books_check_opens_it(tmp_path, rules, check, fails, opens):
    game = delve(tmp_path, MINE, rules)
    game.do("go", room="2")
    with pytest.raises(TenfootError, match="The door east to 4 is locked"):
        game.do("go", room="4")
    game.do("explore", check=check, who=["Tam"], dice=[fails])
    again = game.do("explore", check=check, who=["Tam"])
    assert again.facts["grade"] == "barred" and again.entry is None
    assert "Tam (failure)" in game.room()["tries"][0]
    game.do("undo")
    game.do("explore", check=check, who=["Tam"], dice=[opens])
    assert game.do("go", room="4").facts["room"] == "4"
    assert not game.room()["exits"][0]["locked"]


def test_a_search_takes_its_turn_and_finds_a_secret_door(game):
    game.do("go", room="3")
    with pytest.raises(TenfootError, match="secret"):
        game.do("go", room="5")
    game.do("explore", check="search", party=True, dice=[6, 1])
    assert game.do("explore", check="search", party=True).entry is None
    with pytest.raises(TenfootError, match="stuck"):
        game.do("go", room="5")
    game.do("explore", check="force-door", who=["Hild"], dice=[1])
    assert game.do("go", room="5").facts["turn"] == 3


def test_the_referee_can_always_open_a_door_and_shut_it_again(game):
    game.do("go", room="2")
    game.do("set-door", exit="east")
    game.do("go", room="4")
    game.do("set-door", exit="2", now="shut")
    with pytest.raises(TenfootError, match="locked"):
        game.do("go", room="2")


def test_a_trap_is_sprung_on_whoever_is_picked(game):
    game.do("go", room="4")
    game.do("spring-trap", who=["Hild", "Tam"], dice=[20, 1, 3])
    assert game.hp == {"Hild": 20, "Tam": 17} and game.room()["traps"][0]["state"] == "sprung"


def test_one_of_two_traps_is_picked_by_its_number(game):
    game.do("write-room", room="1", text="A pit trap: 1d6 damage.\n\nA dart trap: 1d4 damage.")
    game.do("go", room="1")
    with pytest.raises(TenfootError, match=r"Say which trap: 1 .* or 2 "):
        game.do("spring-trap", who=["Hild"])
    with pytest.raises(TenfootError, match="has no trap called"):
        game.do("spring-trap", who=["Hild"], trap="3")
    game.do("spring-trap", who=["Hild"], trap="2", dice=[4])
    assert game.hp["Hild"] == 16
    assert [each["state"] == "sprung" for each in game.room()["traps"]] == [False, True]


@pytest.mark.parametrize(
    ("trap", "dice", "hp"),
    [
        ({"save": "dragon breath", "damage": "1d6", "save_halves": True}, [20, 5], 18),
        ({"damage": "2"}, [], 18),
        ({"save": "poison", "deadly": True}, [1], 0),
        ({"save": "poison", "deadly": True}, [20], 20),
    ],
)
def test_a_trap_that_is_made_up_needs_no_adventure(tmp_path, trap, dice, hp):
    game = delve(tmp_path, None)
    game.do("spring-trap", who=["Hild"], made_up=trap, dice=dice)
    assert game.hp["Hild"] == hp


def test_a_fumble_springs_the_trap_where_the_book_says_so(tmp_path):
    game = delve(tmp_path, MINE, "bx,dungeoneering")
    game.do("go", room="4")
    with pytest.raises(TenfootError, match="has not been found"):
        game.do("explore", check="disarm-traps", who=["Tam"])
    game.do("set-trap", now="found")
    game.do("explore", check="disarm-traps", who=["Tam"], dice=[1, 1, 6])
    assert game.hp["Tam"] == 14


def test_a_room_keeps_what_was_left_and_dropped_through_days(game):
    game.do("go", room="4")
    game.do("take-treasure", things=["crown", "200 gp"], who=["Hild"])
    game.do("day")
    game.do("go", room="1", anyway=True)
    assert game.treasure("4") == ["1,000 gp"] and game.treasure("1") == []
    game.do("go", room="4", anyway=True)
    game.do("take-treasure", things=["100 gp"], who=["Tam"])
    assert game.treasure("4") == ["900 gp"]


def test_an_edit_keeps_what_has_happened_and_says_what_changed(game):
    game.do("go", room="4")
    game.do("take-treasure", things=["crown", "200 gp"], who=["Hild"])
    game.do("note-room", text="Chalked an X")
    edited = MINE.replace("1,200 gp", "1,500 gp").replace("800 gp", "900 gp").replace("Goblin tracks", "Old tracks")
    said = game.said("import-adventure", text=edited, replace=True)
    assert "Changed: 1 (text) and 4 (text, treasure)." in said
    assert game.treasure("4") == ["1,300 gp"] and game.room()["notes"] == ["Chalked an X"]
    assert "Nothing in The Salt Mine has changed." in game.said("import-adventure", text=edited, replace=True)
    game.do("undo", steps=2)
    assert game.treasure("4") == ["1,000 gp"]


def test_a_room_that_is_renumbered_takes_its_memory_and_its_doors_along(game):
    game.do("go", room="2")
    game.do("clear-room")
    game.do("set-door", exit="4")
    edited = MINE.replace("## 2.", "## 9.").replace("(2)", "(9)")
    assert "2 is now 9" in game.said("import-adventure", text=edited, replace=True)
    assert game.room()["key"] == "9" and not game.room()["monsters"]
    assert game.do("go", room="4").facts["room"] == "4"


def test_another_adventure_is_no_edit_and_starts_afresh(game):
    game.do("go", room="2")
    game.do("set-door", exit="4")
    with pytest.raises(TenfootError, match="another adventure"):
        game.do("import-adventure", text="# Crypt\n## 1. Stair\nDust.\n## 2. Tomb\nBones.", replace=True)
    game.do("remove-adventure")
    game.do("import-adventure", text=MINE)
    assert not game.room("2")["visited"] and any(each["locked"] for each in game.room("2")["exits"])


def test_a_correction_stands_until_the_file_changes_that_part(game):
    game.do("write-room", room="2", monsters=[{"name": "Orc", "count": 2}], exits=[{"to": "1"}, {"to": "4"}])
    assert [each["to"] for each in game.room("3")["exits"]] == ["5"] and not game.room("4")["exits"][0]["locked"]
    said = game.said("import-adventure", text=MINE.replace("play dice", "play cards"), replace=True)
    assert "corrections are kept in" in said and "2 (monsters, exits)" in said
    assert game.room("2")["monsters"][0]["name"] == "Orc" and "cards" in game.room("2")["text"]
    said = game.said("import-adventure", text=MINE.replace("3 goblins", "4 goblins"), replace=True)
    assert "replaces your corrections, in 2 (monsters)" in said and game.room("2")["monsters"][0]["count"] == "4"


def test_an_adventure_is_written_from_nothing_and_exported_whole(tmp_path):
    game = delve(tmp_path, None)
    game.do("new-adventure", name="The Well")
    game.do("write-room", room="1", new=True, name="Rim", text="2 orcs guard 30 gp. A locked door leads north to 2.")
    game.do("write-room", room="2", new=True, name="Shaft")
    game.do("write-room", room="2", treasure=[{"words": "2d6 sp", "hidden": True}], traps=[{"damage": "1d6"}])
    game.do("write-room", room="1", text="3 orcs guard 30 gp. A locked door leads north to 2.")
    rooms = [game.room(each) for each in "12"]
    assert rooms[0]["monsters"][0]["count"] == "3" and rooms[1]["exits"][0]["locked"] and rooms[1]["traps"]
    (tmp_path / "other").mkdir()
    other = delve(tmp_path / "other", tenfoot.export_adventure(game.campaign))
    assert [other.room(each) for each in "12"] == rooms
    game.do("go", room="2")
    game.do("uncover-treasure", dice=[3, 4])
    assert game.treasure("2") == ["7 sp"]
    game.do("remove-room", room="1")
    assert game.room("2")["exits"] == []


def test_a_recap_tells_the_latest_evening_and_every_death(game):
    game.do("note", text="Last week", open=True)
    with game.campaign.outside_journal() as state:
        for entry in list(state.journal.latest()):
            body = journal.unpack(state.db.execute("SELECT body FROM journal WHERE id = ?", (entry.id,)).fetchone()[0])
            body["time"] = (datetime.now(UTC) - timedelta(days=7)).isoformat()
            state.db.execute("UPDATE journal SET body = ? WHERE id = ?", (journal.pack(body), entry.id))
    game.do("go", room="2")
    game.do("start-fight")
    game.do("hurt", who="goblins", amount=9)
    game.do("end-fight")
    game.do("go", room="4", anyway=True)
    game.do("take-treasure", things=["crown"])
    game.do("note", text="Owe the miller", open=True)
    game.do("note", text="The miller lies")
    game.do("roll-table", text="d2 | doom | do\n1-2 | a falling block | hurt(99)", table="Doom", who=["Tam"])
    told = tenfoot.recap(game.campaign, for_players=True)
    assert (told.dead, told.fought, told.slain, told.treasure) == (["Tam"], {"Goblin": 3}, 3, 800)
    assert told.notes == ["Owe the miller"] and len(told.rooms) == 2
    assert not any(word in json.dumps(asdict(told)) for word in ("lies", "Winch", "Pay office"))
    assert tenfoot.recap(game.campaign).rooms == ["2. Winch house", "4. Pay office"]
    assert (told.adventure, bool(tenfoot.recap(game.campaign).adventure)) == ("", True)
    assert "Tam is dead." in [line.text for entry in tenfoot.players_log(game.campaign) for line in entry.lines]


def test_a_recap_counts_once_those_who_are_fought_twice(game):
    for slain in ("Goblin 1", "Goblin 2"):
        game.do("go", room="2")
        game.do("start-fight")
        game.do("hurt", who=slain, amount=9)
        game.do("end-fight")
    told = tenfoot.recap(game.campaign)
    assert (told.fights, told.fought, told.slain) == (2, {"Goblin": 3}, 2)
    game.do("start-fight", monsters=["2 goblins"])
    assert tenfoot.recap(game.campaign).fought == {"Goblin": 5}


def test_every_room_is_forecast_with_its_treasure_and_xp(game):
    game.do("write-room", room="1", monsters=[{"name": "Salt wight"}])
    survey = tenfoot.forecast_rooms(game.campaign, fights=50, seed=1).as_json()
    rooms = {each["key"]: each for each in survey["rooms"]}
    assert list(rooms) == ["1", "2", "3", "5"] and rooms["1"]["win"] is None and rooms["1"]["unknown"] == ["Salt wight"]
    assert rooms["2"]["xp"] == 15 and rooms["2"]["win"] > 0.5 and survey["treasure"] == 2003.7


def test_a_move_reads_no_more_of_a_large_adventure_than_of_a_small_one(tmp_path):
    from tenfoot.campaign.commands.exploring import Go
    from tenfoot.campaign.running import give, only_choices
    from tenfoot.dice.sources import Rolled

    def statements(size):
        (tmp_path / str(size)).mkdir()
        game, run = delve(tmp_path / str(size), one_page_dungeon(size)), []
        game.do("go", room="1")
        with game.campaign.outside_journal() as state:
            state.db.set_trace_callback(run.append)
            give(state.db, Go(room="2"), Rolled(1), "referee", only_choices)
            state.db.set_trace_callback(None)
        return len([each for each in run if " state " in each])

    assert statements(5) == statements(80)


def test_the_command_line_runs_and_corrects_an_adventure(terminal):
    terminal("new", "a.tenfoot", "--rules", "bx", "--set", "wandering=0")
    terminal("adventure", "new", "The Well")
    terminal("adventure", "add", "1", "Rim")
    terminal("adventure", "add", "2", "Shaft", "A passage leads up to 1.")
    monsters, treasure = ["--monsters", "2 orcs hp=3, 4"], ["--treasure", "hidden 2d6 gp", "--treasure", "ruby (50 gp)"]
    exits = ["--exit", "locked door north to shaft", "--exit", "stairs out"]
    terminal("adventure", "correct", "rim", *monsters, *treasure, *exits, "--trap", "pit damage=1d6 save=breath half")
    shown = " ".join(terminal("go", "1").split())
    assert "2 orcs (hp 3, 4) Treasure ruby (50 gp); 2d6 gp (hidden)" in shown
    assert "pit (1d6 damage, save against breath for half), hidden" in shown
    assert "locked door north to 2. Shaft; stairs out" in shown
    terminal("adventure", "correct", "1", "--monsters", "2 orcs", "--monsters", "ogre")
    assert "2 orcs (hp 3, 4); ogre" in terminal("room")
    terminal("adventure", "correct", "1", "--monsters", "2 orcs hp=")
    assert "hp" not in terminal("room")
    assert "Choose from 1 or 2." in terminal.run("go", "99").stderr
    terminal("map", "-o", "map.svg", "--as", "players")
    assert "players' copy" in terminal.run("map", "-o", "map.svg").stderr
    terminal("adventure", "correct", "1", "--monsters", "none")
    assert terminal.json("room")["monsters"] == [] and terminal.json("status")["encounter"] is None


NEWTS = """# Pools

Newt: AC 7, HD 2, hp 9, Att 1 x bite (1d2) or breath. Special: breathes fire 1/day for 1d2

## 1. Warm pool
2 newts bask here. A passage leads to 2.

## 2. Cold pool
1 newt swims here.
"""


def test_each_monster_of_a_room_keeps_its_own_breaths(tmp_path):
    game = delve(tmp_path, NEWTS)

    def breaths_in(room):
        game.do("go", room=room, anyway=True)
        game.do("start-fight")
        with game.campaign.look() as state:
            return [each.counts["breaths"] for each in state.world.fight.monsters]

    assert breaths_in("1") == [0, 0]
    game.do("override", who="Newt 2", values={"breaths": "1"})
    game.do("end-fight")
    assert breaths_in("2") == [0]
    game.do("end-fight")
    assert breaths_in("1") == [0, 1]


def test_a_word_of_a_room_s_name_is_enough_if_it_fits_only_one(tmp_path):
    game = delve(tmp_path, "## 1. Guard Cave\n\n## 2. Goods Store\n\n## 3. Deep Cave\n")
    assert game.do("go", room="goods").facts["room"] == "2"
    with pytest.raises(TenfootError, match=r"could be 1\. Guard Cave or 3\. Deep Cave"):
        game.do("go", room="cave")
