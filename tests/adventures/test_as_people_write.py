"""A key in the short forms of the old modules, read and then played."""

import pytest
from adventures.dungeons import delve
from keys import BESTIARY, read, room_saying

import tenfoot
from tenfoot.export.results.adventures import treasure_in_words
from tenfoot.readers.adventures.namesakes import filled_in


def test_a_comma_may_follow_a_key_that_is_a_heading_or_has_its_word():
    worded = "Room 1, Gate\nDust.\n2, Perhaps three, rats were here.\n\nRoom 2, Vault\nMud.\n\nRoom 3, Well\nWater."
    assert [each.called for each in read(worded).rooms] == ["1. Gate", "2. Vault", "3. Well"]
    assert [each.called for each in read("## 1, Gate\n## Room 2, Vault").rooms] == ["1. Gate", "2. Vault"]


@pytest.mark.parametrize(
    ("text", "treasure"),
    [
        ("On the table: 150g, 3 gems (50 gp ea.). The door is shut.", ["150 gp", "3 gems (50 gp each)"]),
        ("150g lies here, with 500g of flour. The ingot weighs 900g.", ["150 gp"]),
        ("3 gems, 50 gp ea., and 20 sp. 2 orcs, 5 cp each.", ["3 gems (50 gp each)", "20 sp", "10 cp"]),
        ("A ring (50 gp.) and 4 pearls worth 10gp ea.", ["ring (50 gp)", "4 pearls (10 gp each)"]),
    ],
)
def test_short_forms_of_money(text, treasure):
    lexicon = BESTIARY.rules.sheets.wardrobe.lexicon
    assert [treasure_in_words(each, lexicon) for each in room_saying(text).treasure] == treasure


@pytest.mark.parametrize(
    ("line", "attacks"),
    [
        ("2 Salt Hounds: AC8/2HD/hp 9,7/bite 1d6/ML 9.", ["1d6"]),
        ("2 Salt Hounds: AC 8/HD 2/Att claw/claw/bite/Dmg 1d3/1d3/1d6", ["1d3", "1d6"]),
        ("2 Salt Hounds (AC 8, HD 2) sleep here.", []),
    ],
)
def test_short_stat_lines(line, attacks):
    hound = read(f"## 1.\n{line}").stat_blocks["Salt Hound"]
    assert (hound["ac_descending"], hound["hit_dice"]) == (8, "2")
    assert [each["damage"] for each in hound.get("attacks", [])] == attacks


@pytest.mark.parametrize(
    ("text", "monsters"),
    [
        ("An orc lies dead here. Two goblins, long dead, hang above.", 0),
        ("A skeleton lies in the corner, clutching a lamp.", 0),
        ("A skeleton lies in the corner. It rises if touched.", 1),
        ("2 orcs lie asleep.", 1),
    ],
)
def test_a_body_is_no_monster(text, monsters):
    assert len(room_saying(text).monsters) == monsters


def test_a_room_s_own_monsters_keep_their_nature_and_are_met_under_their_plain_name(tmp_path):
    game = delve(tmp_path, "## 7. Crypt\n\n3 Skeletons (AC 4, HD 2) stand in ranks.")
    game.do("go", room="7")
    heard = [each.public for each in game.do("start-fight").events]
    game.do("hurt", who="skeleton 2", amount=50)
    with game.campaign.look() as state:
        first = state.world.fight.monsters[0]
        assert [each.name for each in state.world.fight.monsters if not each.out] == ["Skeleton", "Skeleton 3"]
        assert "undead" in first["printed"]["is"] and first["printed"]["hit_dice"] == 2 and first.group.monster.routine
    assert "A fight begins, against 3 Skeletons." in heard and "room" not in " ".join(heard)
    assert tenfoot.recap(game.campaign, for_players=True).fought == {"Skeleton": 3}


@pytest.mark.parametrize("attacks", [{}, {"attacks": [{"damage": "1d6"}]}], ids=["no attacks", "its own attack"])
def test_any_monster_of_the_rules_can_fill_in_a_stat_line(tmp_path, attacks):
    line = {"ac_descending": 5, "hit_dice": "2"} | attacks
    own = {f"{name} (room 1)": filled_in(line, BESTIARY.find(name)) for name in BESTIARY.places}
    with delve(tmp_path, None).campaign.look() as state:
        game = type(state.game)(state.rules, own)
        assert all(game.monster_triggers(game.bestiary.find(name)) is not None for name in own)


@pytest.mark.parametrize(
    "rooms",
    [
        "- **Ford:** Two goblins.\n  - **Smell:** Wet.\n\n- **Toll Hut:** 30 gp.",
        "**Ford.** Two goblins.\n\n- **Smell:** Wet.\n\n**Toll Hut.** 30 gp.",
        "### Ford\nTwo goblins.\n\n**Smell:** Wet.\n\n### Toll Hut\n30 gp.",
    ],
)
def test_rooms_with_only_names_are_numbered_in_order(rooms):
    adventure = read(
        f"# The Crossing\n\n**Hook:** A debt.\n\n## Map key\n\n{rooms}\n\n## After\n\n**Reward:** An ogre."
    )
    assert [(each.called, len(each.monsters), len(each.treasure)) for each in adventure.rooms] == [
        ("1. Ford", 1, 0),
        ("2. Toll Hut", 0, 1),
    ]


@pytest.mark.parametrize(
    ("text", "monsters"),
    [
        ("3 orcs (hp 8, 5, and 4) dice here. The two toughest orcs have keys.", [("Orc", "3", (8, 5, 4))]),
        ("On the wall are 3 heads (a stag, an ogre, and a harpy). A goblin dusts them.", [("Goblin", "1", ())]),
    ],
)
def test_monsters_in_a_wordy_key(text, monsters):
    assert [(each.name, each.count, each.hp) for each in room_saying(text).monsters] == monsters


def test_a_count_may_be_in_the_brackets_with_the_price():
    [rugs] = room_saying("Stools, faded rugs (4 worth 50 gp each; the rest are rags), and dust.").treasure
    assert treasure_in_words(rugs, BESTIARY.rules.sheets.wardrobe.lexicon) == "4 faded rugs (50 gp each)"


def test_coins_each_are_for_just_those_who_are_said_to_have_them():
    room = room_saying("7 orcs. The two biggest orcs keep 10 gp and 3 ep each. The rest have 2 sp and 1d6 cp each.")
    lexicon = BESTIARY.rules.sheets.wardrobe.lexicon
    assert [treasure_in_words(each, lexicon) for each in room.treasure] == ["20 gp", "6 ep", "10 sp", "5d6 cp"]


def test_a_stat_line_with_no_armour_class_has_that_of_its_namesake(tmp_path):
    game = delve(tmp_path, "## 1. Crypt\n\n2 Skeletons (HD 2, MORALE 12, ATK 1d6) stand guard.")
    game.do("go", room="1")
    game.do("start-fight")
    with game.campaign.look() as state:
        assert [(each["AC"], each["printed"]["hit_dice"]) for each in state.world.fight.monsters] == [(12, 2)] * 2
    assert "ac_descending" not in filled_in({"ac_ascending": 17}, BESTIARY.find("skeleton"))


def test_what_a_thing_looks_like_is_neither_a_monster_nor_its_name():
    room = room_saying("A cross between a goblin and a pig. Pikes hang, along with a bust of a queen worth 9gp.")
    assert not room.monsters and [each.words for each in room.treasure] == ["a bust of a queen worth 9gp"]


def test_an_attack_may_be_named_after_its_damage():
    hand = read("## 1.\n2 Mud Hands (AC 7, HD 2, ATK 1d4 [Claw] or 1d6 [disease])").stat_blocks["Mud Hand"]
    assert [(each.get("name"), each.get("rider")) for each in hand["attacks"]] == [("Claw", None), (None, "disease")]
