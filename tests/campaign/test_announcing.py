"""Nothing changes unannounced, and what is announced reads as a person would say it."""

import re

import pytest
from playing import Evening, log_of, seen_by_players

from tenfoot import read_monsters
from tenfoot.campaign.views.log import LogFilter
from tenfoot.errors import TenfootError
from tenfoot.readers.statblocks.importing import as_monsters
from tenfoot.rulebook.monsters.traits import traits_in
from tenfoot.rulebook.rules import Rules
from tenfoot.text.merged_lines import in_a_few_lines
from tenfoot.words import key, plural


@pytest.fixture
def game(tmp_path):
    game = Evening(tmp_path / "game.tenfoot", "bx", party=None, settings={"wandering": 0})
    for name in ("Ann", "Bo"):
        game("add-character", fields={"name": name, "hp": 9} | dict.fromkeys(["STR", "DEX", "CON", "WIS", "CHA"], 8))
    return game


def poisoned_in_a_fight(game):
    game("start-fight", monsters=["orc hp=1"], seed=1)
    game("condition", who="Ann", condition="dying of poison", lasts="5 rounds")
    return game("end-fight")


def test_ending_a_fight_leaves_time_to_cure_the_dying(game):
    assert "The turn has not ended yet" in poisoned_in_a_fight(game)
    warning = "Ann is dying of poison, and has 5 rounds left for a cure."
    assert warning in game.reply.notices and warning in game.status.remarks
    assert game["Ann"]["out"] is None and game.status.turn == 1


def test_a_poison_that_kills_does_not_read_as_a_cure(game):
    poisoned_in_a_fight(game)
    assert game("turn").startswith("Ann was dying of poison, and it has run its course. Ann is dead.")


def test_setting_hit_points_in_a_fight_never_raises_the_maximum(game):
    game("start-fight", monsters=["orc"], seed=1)
    with pytest.raises(TenfootError, match="Ann has 9 hit points when unhurt"):
        game("override", who="Ann", values={"hp": "90"})
    game("override", who="Ann", values={"hp": "12", "max_hp": "12"})
    assert (game["Ann"]["hp"], game["Ann"]["max_hp"]) == (12, 12)


def test_a_sheet_says_when_its_maximum_rises(game):
    game.set("Ann", hp=12)
    assert game.reply.notices == ["That raises Ann's hit points when unhurt from 9 to 12."]


def test_a_score_that_is_plainly_a_slip_is_refused(game):
    with pytest.raises(TenfootError, match="STR 188 looks like a slip"):
        game.set("Ann", STR=188)
    with pytest.raises(TenfootError, match="DEX 133 looks like a slip"):
        game("add-character", fields={"name": "Cy", "DEX": 133})
    game.set("Ann", STR=25)
    assert game["Ann"]["STR"] == 25


def test_a_second_encounter_says_which_it_replaces(game):
    game("meet", monsters=["4 goblins"], seed=1)
    assert "This takes the place of 4 Goblins, unfought." in game("meet", monsters=["2 wolves"], seed=1)


def test_a_parley_changes_the_reaction_at_hand_and_shows_its_sum(game):
    game("meet", 3, 3, 6, 6, 6, 6, monsters=["4 goblins"])
    was = game.status.encounter.facts["reaction"]
    said = game("check", 3, 3, check="reaction", who=["Ann"])
    assert "Roll 6 + charm -1 = 5. Hostile." in said
    assert f"The encounter's reaction is now hostile (it was {was})." in said
    assert game.status.encounter.facts["reaction"] == "hostile"


@pytest.mark.parametrize(
    ("edited", "left"),
    [
        ("Loot\n1 new\n2 cup\n3 hat\n4 key", {"new", "key"}),
        ("Loot\n1 gold cup\n2 hat\n3 key", {"key"}),
        ("Finds\n1 key\n2 hat\n3 cup", {"key"}),
    ],
)
def test_editing_a_table_keeps_its_drawn_rows_drawn(game, edited, left):
    game("import-tables", text="Loot\n1 cup\n2 hat\n3 key")
    for face in (1, 2):
        game("roll-table", face, table="Loot", draw=True)
    game("import-tables", text=edited, was="Loot")
    name = edited.split()[0]
    drawn = set()
    for seed in range(len(left)):
        game("roll-table", table=name, draw=True, seed=seed)
        drawn.add(game.reply.facts["text"])
    assert drawn == left
    with pytest.raises(TenfootError, match="too few rows left"):
        game("roll-table", table=name, draw=True, seed=1)


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"hp": "-5"}, "Imp's hit points must be at least 1, not -5"),
        ({"hit_dice": "lots"}, 'Hit dice are written like .* not "lots"'),
        ({"morale": "very high"}, 'must be a number, not "very high"'),
        ({"attacks": [{"damage": "lots"}]}, 'must be a number or dice, such as 1d6, not "lots"'),
    ],
)
def test_a_monster_that_cannot_be_is_refused_in_plain_words(game, fields, refusal):
    with pytest.raises(TenfootError, match=refusal):
        game("save-monster", name="Imp", fields={"hit_dice": "1"} | fields)


def test_a_monsters_xp_may_have_a_comma(game):
    game("save-monster", name="Imp", fields={"hit_dice": "1", "xp": "1,200"})
    with game.campaign.look() as state:
        assert state.game.opponent("Imp")["XP"] == 1200


def test_the_players_are_not_told_that_a_rest_was_cut_short(game):
    game("set-rules", settings={"wandering": 6})
    assert "rests for 2 turns" in game("turn", turns=6, rest=True, seed=1)
    assert seen_by_players(game.campaign)["log"][-1]["lines"][-1]["text"] == "The party rests. Dungeon turn 3 begins."


def test_a_die_is_asked_for_by_what_it_does(game):
    game("hurt", who="Ann", amount="3")
    with pytest.raises(TenfootError, match="d3 for the hit points that Ann regains"):
        game("day", rest=True)


def test_lines_that_repeat_leave_room_for_what_matters(game):
    game("roll-party", count=4, seed=1)
    game("turn", turns=6)
    game("day")
    weary, hungry, *_ = in_a_few_lines(game.reply.events)
    assert weary.endswith("are no longer weary.") and hungry == "Ann and Bo have nothing to eat."


@pytest.mark.parametrize(
    ("words", "found"),
    [("4000", 2), ("4,000", 2), ("4000 owed", 1), ("1000", 1), ("洞窟", 1), ("洞窟 found", 1), ("森", 0)],
)
def test_a_search_finds_a_number_however_written_and_part_of_a_phrase(game, words, found):
    for note in ("4,000 owed", "4000 paid", "4 chests of 1,000", "found 暗い洞窟の奥"):
        game("note", text=note)
    assert len(log_of(game.campaign, LogFilter(search=words))) == found


def test_a_link_to_the_log_outlasts_a_rename_and_its_undoing(game):
    game.set("Ann", name="Annis")
    assert log_of(game.campaign, LogFilter(who="Ann")) == log_of(game.campaign, LogFilter(who="Annis"))
    game("undo")
    assert log_of(game.campaign, LogFilter(who="Annis")) == log_of(game.campaign, LogFilter(who="Ann"))


@pytest.mark.parametrize(
    "pair",
    [
        "Wolf, dire/Wolves, dire",
        "Lizard Man/Lizard Men",
        "Normal Human/Normal Humans",
        "Mint Jelly/Mint Jellies",
        "Giant Leech/Giant Leeches",
        "Man-at-arms/Men-at-arms",
        "Orc hp=5/Orcs hp=5",
        "Berserkers/Berserkers",
        "Giant Catfish/Giant Catfish",
        "小鬼/小鬼",
    ],
)
def test_plurals(pair):
    one, several = pair.split("/")
    assert plural(one) == several


def pasted(game, text):
    with game.campaign.look() as state:
        monsters = as_monsters(read_monsters(text), state.rules)
    game("import-monsters", monsters=monsters)


@pytest.mark.parametrize(
    ("printed", "faces", "hit_points"),
    [
        ("HD 2, hp 9", [], [9, 9, 9, 9]),
        ("HD 2 (12hp)", [], [12, 12, 12, 12]),
        ("HD 2 (9hp)", [1, 1, 1, 2, 1, 3, 1, 4], [2, 3, 4, 5]),
        ("HD 2, hp 6, 5, 3", [], [6, 5, 3, 6]),
        ("HD 2 (hp 9, 5)", [], [9, 5, 9, 5]),
    ],
)
def test_printed_hit_points_hold_but_for_an_average_in_brackets(game, printed, faces, hit_points):
    pasted(game, f"Imp: AC 7, {printed}, Dmg 1d4")
    game("start-fight", *faces, 6, 1, monsters=["4 imps"])
    assert [game.fighter(name).hp for name in ("Imp", "Imp 2", "Imp 3", "Imp 4")] == hit_points


def test_hit_points_that_are_typed_hold(game):
    pasted(game, "Imp: AC 7, HD 2 (9hp), Dmg 1d4")
    game("start-fight", 6, 1, monsters=["2 imps hp=9,4"])
    assert [game.fighter(name).hp for name in ("Imp", "Imp 2")] == [9, 4]


NEWT = "Newt: AC 7, HD 2, hp 9, Att 1 x bite (1d2) or breath. Special: breathes fire 1/day for 1d2"


def breathes(game, *monsters, flees=False):
    """Whether a newt breathes as a fight opens. With no `monsters`, it is the one that is at hand."""
    game.set("Ann", hp=99)
    game("start-fight", 1, 6, monsters=list(monsters))
    said = game("monsters-turn", seed=1)
    if flees:
        game("override", who="newt", values={"out": "fled"})
    game("end-fight", seed=1)
    return "breathes" in said


def test_a_breath_comes_back_with_the_day_and_not_with_the_fight(game):
    pasted(game, NEWT)
    assert breathes(game, "newt", flees=True)
    assert [breathes(game, "newt again=yes") for _ in range(2)] == [False, False]
    game("day")
    assert breathes(game, "newt again=yes")


def test_a_second_monster_of_a_kind_has_its_own_breaths(game):
    pasted(game, NEWT)
    assert [breathes(game, "newt"), breathes(game, "newt")] == [True, True]
    assert "If it is the one that was fought today, set its breaths to 1." in game(
        "start-fight", 1, 6, monsters=["newt"]
    )


@pytest.mark.parametrize("rules", ["bx", "white-box"])
def test_every_bundled_trait_reads_as_sentences(evening, rules):
    game = evening(rules, party=None)
    pasted(game, "Asp: AC 7, HD 1, Att 1 x bite (1d4 + poison)")
    with game.campaign.look() as state:
        bestiary = state.game.bestiary
        said = {name: " ".join(map(str, bestiary.find(name).traits)) for name in bestiary.places}
    assert said["Asp"] == "Its bite is poisonous: save or die."
    assert [text for text in said.values() if re.search(r"\b(yes|by hit)\b|_|me\.[a-zA-Z]|[A-Z][a-z]+: ", text)] == []


LESSER = "or better, but not by lesser weapons."


@pytest.mark.parametrize(
    ("by", "says"),
    [
        (["magic", "silver"], "Nothing harms it but magic and silver."),
        (["magic", "+2"], f"It is harmed by spells, and by weapons of +2 {LESSER}"),
        (["+3", "fire", "iron"], f"It is harmed by weapons of +3 {LESSER} It is also harmed by fire and iron."),
    ],
)
def test_the_weapon_that_it_takes_reads_as_a_sentence(by, says):
    assert traits_in(Rules.load("classic"))[key("harmed only by")].in_words(None, {"by": by}) == says


def test_a_share_of_xp_that_is_cut_says_why(game):
    assert "Ann's share is cut to 3999 XP, as nobody gains two levels" in game("award", xp=20000)


def test_a_count_that_comes_to_one_has_its_noun_in_the_singular(game):
    table = "Pit\n1. 1d4 green slimes in pools\n2. dust"
    assert any("1 green slime in pools" in game("roll-table", text=table, seed=seed) for seed in range(20))


def test_a_lock_that_was_picked_says_that_it_is_open(evening):
    game = evening("dungeoneering")
    game("check", 20, check="pick-locks", who=["Finn"], on="door")
    assert "The lock is open already." in game("check", check="pick-locks", who=["Finn"], on="door")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("3 orcs hp=8/8,8/8,2/8", "3 Orcs (hit points 8, 8 and 2 of 8)."),
        ("2 orcs hp=6,4 morale=12", "2 Orcs (hit points 6 and 4; morale 12)."),
        ("orc hp=5 again=yes", "Orc (hit points 5; met again)."),
    ],
)
def test_an_encounter_is_told_in_words(bx, typed, words):
    assert f"The encounter at hand: {words}" in bx()("meet", monsters=[typed], seed=1)
