"""Dice that were rolled for something are in the referee's log, even if nothing came of them."""

import pytest
from playing import seen_by_players

CONDITIONS = """
[condition.dazed]
lasts = "1d4 turns"
[condition.marked]
keeps.heat = "1d6"
[condition.cursed]
cannot = ["be healed"]
"""


def house(do, *, test="", when="turn ends", secret=""):
    rule = f'{when} | me.name = "Edda" {test and f"and {test}"} | {do} | {secret}'
    return f'{CONDITIONS}[sheet]\nrules = """\nwhen | if | do | secret\n{rule}\n"""'


@pytest.mark.parametrize(
    ("do", "faces", "logged"),
    [
        ("set(me.hp, max(me.hp, 2d6 - 9))", [3, 4], "Rolled for house, on Edda (2d6: 3 4)."),
        ("hurt(1d4 - 2)", [1], "Rolled for house, on Edda (1d4: 1)."),
        ('gain("marked")', [5], "Rolled for house, on Edda (1d6: 5). Edda is marked."),
        ('gain("dazed"), gain("dazed")', [4, 2], "Rolled for how long Edda is dazed (1d4: 2)."),
        ('hurt(1d4 - 2) if not saves("poison")', [1, 2], "Rolled for house, on Edda (1d4: 2)."),
        ("hurt(1) if 1-in-6", [4], "Rolled for house, on Edda (d6: 4)."),
    ],
)
def test_a_deeds_dice_are_told_when_no_other_line_has_them(evening, do, faces, logged):
    told = evening(house=house(do))("turn", *faces)
    assert logged in told
    assert told.count("Rolled for") == 1


def test_dice_that_a_line_shows_are_not_told_again(evening):
    told = evening(house=house('hurt(1d2), heal(1d4), gain("dazed")'))("turn", 1, 2, 3)
    assert [told.count(each) for each in ("1d2: 1", "1d4: 2", "1d4: 3", "Rolled for")] == [1, 1, 1, 0]


@pytest.mark.parametrize("rule", [house("hurt(1)", test="1d6 = 7"), house("hurt(1) if 1d6 = 7")])
def test_the_die_of_a_test_is_told_only_if_it_was_entered(evening, rule):
    game = evening(house=rule)
    assert "(1d6: 4)" in game("turn", 4)
    assert game("turn", seed=1) == "Dungeon turn 3 begins."


def test_many_days_have_one_line(evening):
    told = evening(house=house("hurt(1d4 - 4)", when="day ends"))("day", 1, 2, 3, days=3)
    assert "Rolled for house, on Edda (1d4: 1, 1d4: 2, 1d4: 3)." in told


def test_the_referees_own_dice_are_told_when_nothing_comes_of_them(evening):
    game = evening(house=CONDITIONS)
    assert "(1d4: 1)" in game("hurt", 1, who="Edda", amount="1d4-2")
    game("condition", who="Edda", condition="cursed")
    assert "(1d4: 3)" in game("heal", 3, who="Edda", amount="1d4")


@pytest.mark.parametrize("secret", ["", "yes"])
def test_players_have_no_sign_of_those_dice(evening, secret):
    idle = evening(house=house("hurt(1d4 - 4)", when="I rest a day", secret=secret))
    without = evening(house=CONDITIONS)
    for game in (idle, without):
        game.set("Edda", hp=1)
        told = game("day", days=3, rest=True, seed=1)
        assert ("Rolled for" in told) == (game is idle)
    assert seen_by_players(idle.campaign) == seen_by_players(without.campaign)
