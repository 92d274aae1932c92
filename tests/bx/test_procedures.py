"""Retreat, range, size, light and falls; and retainers, languages and a thief's tries."""

import pytest

import tenfoot
from tenfoot import TenfootError

PARTY_FIRST = 6, 1


def against(play, *monsters):
    play("start-fight", *PARTY_FIRST, monsters=list(monsters))
    return play


def test_a_retreat_bares_the_back_until_the_round_ends(bx):
    play = against(bx(), "orc hp=500")
    play("flee", who="Hild")
    assert play.fighter("Hild").out is None
    assert "AC 12" in play("attack", 2, who="orc", target="Hild")
    assert "Hild attacks" not in play("round", seed=1)
    assert play.fighter("Hild").out == "fled"


def test_after_a_withdrawal_they_flee_at_once_unless_it_is_followed_up(bx):
    play = against(bx(), "orc hp=500")
    for name in ("Hild", "Osric"):
        play("check", check="withdraw", who=[name])
    play("attack", 2, who="orc", target="Osric")
    for name in ("Hild", "Osric"):
        play("flee", who=name)
    assert (play.fighter("Hild").out, play.conditions("Osric")) == ("fled", ["retreating"])


@pytest.mark.parametrize(("house", "anyway"), [('switches_off = ["retreat"]', False), (None, True)])
def test_a_retreat_can_be_waived(bx, house, anyway):
    play = against(bx(house=house), "orc hp=5")
    play("flee", who="Hild", anyway=anyway)
    assert play.fighter("Hild").out == "fled"


@pytest.mark.parametrize(
    ("given", "total"),
    [({}, 4), ({"range": "short"}, 5), ({"feet": "50"}, 5), ({"feet": "100"}, 4), ({"feet": "101"}, 3)],
)
def test_range_changes_a_shot(bx, given, total):
    assert f"{total} falls short" in against(bx(), "orc hp=5")("attack", 2, who="Ilse", given=given)


def test_nothing_is_hit_beyond_long_range(bx):
    assert "out of range" in against(bx(), "orc hp=5")("attack", who="Ilse", given={"feet": "151"})


@pytest.mark.parametrize(("monster", "armour_class"), [("orc", 13), ("ogre", 15), ("ogre large=no", 13)])
def test_a_halfling_is_hard_for_the_large_to_hit(bx, monster, armour_class):
    play = bx()
    play.set("Bran", **{"class": "halfling"})
    against(play, f"{monster} hp=5")
    assert f"AC {armour_class}" in play("attack", 2, who=monster.split()[0], target="Bran")


def test_holy_water_burns_twice(bx):
    play = against(bx(), "wight hp=500")
    play("use", 19, 3, who="Osric", item="holy water", anyway=True)
    assert play.fighter("Wight").hp == 497
    assert "run its course. Wight takes" in play("round", seed=1)


def test_a_charge_doubles_one_blow(bx):
    play = against(bx(), "ogre hp=50")
    play("condition", who="Bran", condition="charging")
    for left in (42, 38):
        play("attack", 19, 3, who="Bran")
        assert play.fighter("Ogre").hp == left


@pytest.mark.parametrize("lit", [False, True])
def test_a_light_gives_the_party_away(bx, lit):
    play = bx()
    if lit:
        play("use", who="Hild", item="torch", anyway=True)
    play("meet", 3, 3, 6, 1, 3, 3, monsters=["2 orcs"])
    assert play.reply.facts["met"]["monsters_surprised"] is not lit


def test_a_fall_deals_a_die_for_each_ten_feet(bx):
    play = bx()
    play("check", 2, 3, check="fall", who=["Hild"], given={"feet": "25"})
    assert play["Hild"]["hp"] == 11


def test_a_retainer_has_a_loyalty_of_their_own(bx):
    play = bx()
    play.set("Bran", employer="Osric")
    assert (play["Bran"]["retainer"], play["Bran"]["loyalty"]) == (True, 8)
    assert "stays" in play("check", 4, 4, check="loyalty", who=["Bran"])
    play.set("Bran", **{"loyalty-": 1})
    assert "leaves" in play("check", 4, 4, check="loyalty", who=["Bran"])


def test_a_retainer_who_is_added_whole_goes_by_their_employer_under_any_name(bx):
    play = bx()
    play("add-character", fields={"name": "Pell", "CHA": 3, "retainer": "yes", "employer": "osric"})
    play.set("Osric", name="Oz")
    assert play["Pell"]["employer"] == "Oz"
    assert "stays" in play("check", 4, 4, check="loyalty", who=["Pell"])


def test_an_employer_who_is_not_there_is_never_guessed_at(bx):
    play = bx()
    assert "not in the party" in play.set("Bran", retainer="yes", employer="Osrik")
    with pytest.raises(TenfootError, match="nobody called Osrik"):
        play("check", 4, 4, check="loyalty", who=["Bran"])
    play.set("Bran", employer="")
    with pytest.raises(TenfootError, match="needs a character's name under employer"):
        play("check", 4, 4, check="loyalty", who=["Bran"])


def test_a_wage_is_paid_daily_as_far_as_the_purse_goes(bx):
    play = bx()
    play.set("Hild", gold=5)
    play.set("Bran", employer="Hild", wage=2)
    assert "Hild cannot pay Bran in full" in play("day", days=4)
    assert (play["Hild"]["gold"], play["Bran"]["gold"]) == (0, 5)


def test_hiring_past_the_limits_is_pointed_out(bx):
    play = bx()
    play.set("Zoë", CHA=3)
    assert play.set("Bran", employer="Zoë").endswith("loyalty 4.")
    told = play.set("Hild", employer="Zoë")
    assert "higher level than Zoë" in told
    assert "more retainers than their CHA allows" in told


def test_languages_go_by_class_and_intelligence(bx):
    play = bx()
    play.set("Ilse", languages="Dragon")
    assert play.reply.notices == []
    play.set("Ilse", languages="Dragon, Ogre")
    assert "more languages than the 1" in play.reply.notices[0]
    assert "Elvish" in str(play["Ilse"])


def test_a_text_is_tried_once_for_each_level(bx):
    play = bx()
    play.set("Bran", level=4, **{"class": "thief"})
    read = {"check": "read-languages", "who": ["Bran"], "on": "runes"}
    play("check", 90, **read)
    assert "no other try" in play("check", **read)
    play.set("Bran", level=5)
    assert "within 80%" in play("check", 80, **read)


def test_a_mark_of_high_level_is_harder_to_rob():
    assert str(tenfoot.odds("bx:pick-pockets", level=5, victim=7).success) == "3/10"
