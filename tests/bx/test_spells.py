"""What each spell does, and memorising."""

import re

import pytest
from playing import status, told

from tenfoot import TenfootError
from tenfoot.rulebook.source.books import bundled

PARTY_FIRST = 6, 1


def against(play, *monsters):
    play("start-fight", *PARTY_FIRST, monsters=list(monsters))
    return play


def cast(play, spell, *faces, who="Zoë", **fields):
    return play("cast", *faces, who=who, spell=spell, anyway=True, **fields)


def give(play, who, condition):
    play("condition", who=who, condition=condition)


def has(play, name):
    return " ".join(str(each) for each in play.fighter(name).conditions)


def test_every_spell_is_cast_with_no_refusal(bx):
    play = against(bx(), "2 bandits hp=4", "zombie hp=9", "pit viper hp=9", "medium hp=4")
    play("hurt", who="Bran", amount="99")
    for name in [*bundled("common-spells").contents.spell, *bundled("bx-spells").contents.spell]:
        assert f"Ilse casts {name}" in cast(play, name, who="Ilse", seed=1)
        play.campaign.undo()


def test_shield_is_better_against_missiles(bx):
    play = against(bx(), "fire giant hp=40")
    play.set("Zoë", DEX=10)
    cast(play, "shield")
    assert "AC 15" in play("attack", 2, who="fire giant", target="Zoë")
    assert "AC 17" in play("attack", 2, who="fire giant", target="Zoë", using="boulder")


@pytest.mark.parametrize(
    ("spell", "dragon", "lost"), [("resist fire", "red", 3), ("resist cold", "white", 3), ("resist cold", "red", 8)]
)
def test_resisting_helps_the_save_against_that_kind_alone(bx, spell, dragon, lost):
    play = against(bx(), f"{dragon} dragon hp=8")
    cast(play, spell, target="Wulf")
    play("attack", 11, who=f"{dragon} dragon", using="breath", caught=["Wulf"])
    assert play["Wulf"]["hp"] == 34 - lost


def test_cure_light_wounds_ends_a_hold_in_place_of_healing(bx):
    play = against(bx(), "orc hp=4")
    play("hurt", who="Hild", amount="5")
    give(play, "Hild", "held")
    cast(play, "cure light wounds", target="Hild")
    assert (play.conditions("Hild"), play["Hild"]["hp"]) == ([], 11)


def test_the_webbed_defend_themselves_until_fire_frees_them(bx):
    play = against(bx(), "orc hp=20")
    cast(play, "web", 1, 1)
    assert "falls short" in play("attack", 2, who="Hild", target="orc")
    play("hurt", who="orc", amount="1", kind="fire")
    assert "in a burning web" in has(play, "Orc")
    play("override", who="orc", values={"hp": "500"})
    told = play("round", seed=1) + play("round", seed=2)
    assert "Orc attacks" not in told
    assert has(play, "Orc") == ""


def test_magical_fear_is_removed_on_a_save_helped_by_the_casters_level(bx):
    play = bx()
    give(play, "Hild", "afraid")
    cast(play, "remove fear", 13, who="Osric", target="Hild")
    assert play.conditions("Hild") == ["afraid"]
    cast(play, "remove fear", 14, who="Osric", target="Hild")
    assert play.conditions("Hild") == []


def test_a_caused_disease_stops_magic_and_halves_rest(bx):
    play = bx()
    play("hurt", who="Hild", amount="10")
    cast(play, "cause disease", 12, 12, 1, target="Hild")
    cast(play, "cure light wounds", 6, target="Hild")
    play("day", seed=1, rest=True)
    assert play["Hild"]["hp"] == 6
    play("day", seed=1, rest=True)
    assert play["Hild"]["hp"] in (7, 8, 9)


def test_a_blade_kills_a_sleeper_and_a_mace_does_not(bx):
    play = against(bx(), "ogre hp=30", "skeleton hp=3")
    cast(play, "sleep", 1, 1, 1, 1)
    play("attack", 1, who="Osric", target="ogre")
    assert play.fighter("Ogre").hp == 29
    play("attack", 1, who="Hild", target="ogre")
    assert play.fighter("Ogre").out == "dead"


def test_a_double_takes_the_whole_attack(bx):
    play = against(bx(), "wight hp=9")
    cast(play, "mirror image", 1, who="Ilse")
    assert "strikes a double" in play("attack", who="wight", target="Ilse")
    assert (play["Ilse"]["level"], play.conditions("Ilse")) == (2, [])


def test_a_ward_keeps_off_the_enchanted_until_its_bearer_strikes_one(bx):
    play = against(bx(), "wood golem hp=20")
    cast(play, "protection from evil", who="Wulf")
    play("attack", 20, 5, who="wood golem", target="Wulf")
    assert play["Wulf"]["hp"] == 34
    play("attack", 1, who="Wulf")
    play("attack", 20, 5, who="wood golem", target="Wulf")
    assert play["Wulf"]["hp"] == 29


def test_light_and_darkness_cancel(bx):
    play = bx()
    cast(play, "darkness")
    assert play.conditions("Zoë") == ["darkness"]
    cast(play, "light")
    assert play.conditions("Zoë") == []


def test_a_higher_casters_spell_may_outlast_a_dispelling(bx):
    play = bx()
    cast(play, "shield")
    cast(play, "dispel magic", 20, given={"above": "4"})
    assert play.conditions("Zoë") == ["shielded"]
    cast(play, "dispel magic", 21, given={"above": "4"})
    assert play.conditions("Zoë") == []


@pytest.mark.parametrize(
    ("spell", "monster", "faces", "out"),
    [
        ("cure disease", "green slime", (), "dead"),
        ("finger of death", "skeleton", (1,), "dead"),
        ("dispel evil", "wight", (17,), "dead"),
        ("dispel evil", "wight", (18,), "fled"),
    ],
)
def test_spells_that_put_a_monster_out(bx, spell, monster, faces, out):
    play = against(bx(), f"{monster} hp=9")
    cast(play, spell, *faces, target=monster)
    assert [each.out for each in status(play.campaign).creatures if each.side == "monsters"] == [out]


def test_feeblemind_is_for_casters_who_save_at_a_penalty(bx):
    play = against(bx(), "orc hp=4", "medium hp=4")
    cast(play, "feeblemind", 18)
    assert ("witless" in has(play, "Medium"), has(play, "Orc")) == (True, "")


@pytest.mark.parametrize(("faces", "attacks"), [((2, 3, 1), True), ((3, 3), False), ((5, 4), False)])
def test_the_confused_attack_only_on_a_low_roll(bx, faces, attacks):
    play = against(bx(), "orc hp=4")
    cast(play, "confusion", 1, 1, 1)
    for _ in range(6):
        play("pass", *faces[:2] if _ == 5 else ())
    told = play("monsters-turn", *faces[2:], target="Hild") if attacks else play("next", seed=1)
    assert ("Orc attacks" in told) == attacks


def test_charmed_snakes_are_not_helpless(bx):
    play = against(bx(), "spitting cobra hp=4")
    cast(play, "snake charm", 1, who="Osric")
    assert "swaying" in has(play, "Spitting Cobra")
    assert "falls short" in play("attack", 2, who="Hild")


def test_the_raised_have_one_hit_point_until_two_weeks_of_rest(bx):
    play = bx()
    play("hurt", who="Bran", amount="99")
    cast(play, "raise dead")
    play("day", days=20)
    play("day", days=13, rest=True, seed=1)
    assert (play["Bran"]["hp"], play.conditions("Bran")) == (1, ["frail"])
    play("day", rest=True, seed=1)
    assert play.conditions("Bran") == []


def test_memorising_again_gives_no_more_castings_until_the_next_day(bx):
    play = bx()
    cast(play, "sleep")
    assert "after a night's sleep" in play.set("Zoë", spells="shield")
    with pytest.raises(TenfootError, match="must sleep"):
        play("cast", who="Zoë", spell="shield")
    play("day")
    assert play["Zoë"]["castable"] == {"shield": 1}


def test_a_spell_book_holds_what_can_be_memorised(bx):
    play = bx()
    play("add-character", roll=True, seed=1, fields={"name": "Mab", "class": "magic-user", "spells": "light"})
    assert (play["Mab"]["spell_book"], play["Mab"]["notices"]) == (["light"], [])
    play.set("Mab", spells="darkness")
    assert play["Mab"]["notices"] == []
    play.set("Mab", spells="sleep")
    assert "not in their spell book" in play.reply.notices[0]
    play.set("Mab", spell_book="light, sleep")
    assert "more spells than they can memorise" in play.reply.notices[0]


@pytest.mark.parametrize("spells", [("shield", "protection from evil"), ("protection from evil", "shield")])
@pytest.mark.parametrize(("armour", "melee", "missile"), [("none", 15, 17), ("plate", 17, 17)])
def test_only_the_better_of_two_spells_improves_armour_class(bx, spells, armour, melee, missile):
    play = against(bx(), "fire giant hp=40")
    play.set("Zoë", DEX=10, armour=armour)
    for spell in spells:
        cast(play, spell)
    assert f"AC {melee}" in play("attack", 2, who="fire giant", target="Zoë")
    assert f"AC {missile}" in play("attack", 2, who="fire giant", target="Zoë", using="boulder")


def test_only_the_better_of_two_spells_improves_a_save(bx):
    def breathed_on(*conditions):
        play = against(bx(), "red dragon hp=8")
        for condition in conditions:
            give(play, "Wulf", condition)
        play("attack", who="red dragon", using="breath", caught=["Wulf"], seed=1)
        return re.search(r"(\d+) (?:meets|falls short)", told(play.reply))[1]

    assert breathed_on("fire resistance", "warded") == breathed_on("fire resistance") != breathed_on("warded")


def test_bless_and_blight_cancel_even_next_to_fearless(bx):
    play = against(bx(), "ogre hp=40 morale=11")
    for condition in ("blessed", "blighted"):
        give(play, "Ogre", condition)
    with play.campaign.look() as state:
        assert state.world.fight.monsters[0]["morale"] == 11


def test_bless_adds_no_damage_to_striking(bx):
    def dealt(*conditions):
        play = against(bx(), "ogre hp=40")
        for condition in conditions:
            give(play, "Hild", condition)
        play("attack", 20, 3, *[2] * ("striking" in conditions), who="Hild")
        return 40 - play.fighter("Ogre").hp

    assert (dealt("blessed"), dealt("striking"), dealt("blessed", "striking")) == (
        dealt() + 1,
        dealt() + 2,
        dealt() + 2,
    )


@pytest.mark.parametrize("rules", ["bx", "white-box"])
def test_a_rolled_caster_is_told_of_slots_that_are_left_to_fill(terminal, rules):
    terminal("new", "game", "--rules", rules)
    for kind, level, has_room in (("cleric", 3, True), ("cleric", 2, False), ("fighter", 3, False)):
        said = terminal.run("character", "roll", f"{kind}{level}", f"class={kind}", f"level={level}", "--seed", "1")
        assert ("has room for 1 more spell, left for you" in said.stderr) == has_room
