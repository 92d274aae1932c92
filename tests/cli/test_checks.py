"""Rolls, checks and odds through the real command."""

import json

import pytest


def test_a_check_shows_the_dice_the_arithmetic_and_the_outcome(terminal):
    shown = terminal(
        "check", "over-under:attack", "score=18", "modifier=3", "difficulty=5", "--disadvantage", "--dice", "12,3"
    )
    for part in (
        "12 and 3, with disadvantage, keeping 3",
        "score 18 + modifier 3 = 21",
        "FAILURE: outmatched",
        "timid effort",
    ):
        assert part in shown


def test_a_seed_repeats_and_real_dice_are_asked_for_one_by_one(terminal):
    assert terminal.json("roll", "9d20", "--seed", 5) == terminal.json("roll", "9d20", "--seed", 5)
    done = terminal.run(
        "check", "over-under:opposed", "score=14", "their_score=9", "--real", "--json", typed="25\n8\n9\n"
    )
    assert json.loads(done.stdout)["dice"] == [8, 9]
    assert "d20 for their roll: A d20 shows 1 to 20, not 25." in done.stderr


def test_real_dice_can_be_typed_as_they_read_and_several_at_once(terminal):
    assert terminal.json("roll", "2d6+d10+d%", "--real", typed="3 4,0\n00\n")["dice"] == [3, 4, 10, 100]


def test_help_for_a_check_lists_its_inputs(terminal):
    shown = terminal("check", "dungeoneering:climbing", "--help")
    assert all(word in shown for word in ("level", "armour", "smooth", "burdened", "untrained"))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("odds 3d6", "12.5%    1/8  █"),
        ("odds over-under:test score=13 difficulty=4", "failure: overreach   30%  3/10  █"),
        ("odds dungeoneering:pick-locks level=1..14", "4      35%   7/20      5%  █"),
        ("odds over-under:test score=1..25 difficulty=0..30 --advantage", "█84"),
        ("odds over-under:test score=12,13 difficulty=0..2", "▓65% 13/20"),
        ("odds d6:task d6:task@levelling=table dungeoneering:pick-locks level=1..14", "50% 1/2"),
        ("odds d6:task gear=0..2 modifier=0..1 difficulty=possible,impossible", "impossible"),
        ("odds d6:task difficulty=possible..impossible", "one-in-a-million 16.7%"),
        ("odds d10000", "1 to 167"),
        ("check over-under:opposed score=12 their_score=10 --dice 15,3", "as their roll 15 is over their score 10"),
        ("forecast 2 mint jellies night slime colony=yes --fights 5", "2 Mint Jellies and Night Slime colony=yes"),
        ("rules list", "pick-locks"),
        ("rules show dungeoneering", "reaches 100% there"),
        ("rules show classic", "resistance = 50"),
        ("monster list --rules over-under", "Gelatinous Polyhedral  AC 4–20"),
        ("monster show mint jelly", "AC 12, HD 2"),
        ("forecast 1..2~mint~jellies --rules classic --rules over-under --fights 50", "Under Over/under"),
    ],
)
def test_output_is_plain_and_fits_80_columns(terminal, words, expected):
    shown = terminal(*(word.replace("~", " ") for word in words.split()))
    assert " ".join(expected.split()) in " ".join(shown.split())
    assert "\x1b" not in shown
    assert max(map(len, shown.splitlines())) <= 80


def test_vs_fills_inputs_from_a_monster(terminal):
    [row] = terminal.json("odds", "over-under:attack", "score=15", "--vs", "gelatinous polyhedral X=8")["rows"]
    assert row["success"] == "2/5"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("check sneak", "dungeoneering:sneak"),
        ("check overunder:test", "Did you mean over-under"),
        ("check over-under:test score=high", "whole number"),
        ("check over-under:test score=1 score=2", "twice"),
        ("check d6:task --dice five", "five"),
        ("check d6:task --dice 5 --seed 1", "not both"),
        ("check d6:task --who Edda", "no campaign"),
        ("check d6:task --vs jelly", "nothing from an opponent"),
        ("check over-under:attack score=9 --vs polyhedral", "needs X"),
        ("odds d6:task over-under:test score=9 luck=3", "luck"),
        ("check d6:task impossible", "difficulty=impossible"),
        ("check d6:task --dice 3 4", "--dice 3,4"),
        ("check over/under:test", "Did you mean over-under"),
        ("check d6:task --set power=heroic", "above 0 for a heroic"),
        ("roll d20 --advantage", "2d20kh"),
        ("roll 2-8+1", "(2d4)+1"),
        ("roll d10 --dice 0", "as 10"),
        ("log -c " + "x" * 300, "too long"),
        ("roll 2d6 --real", "Too few dice"),
    ],
)
def test_mistakes_are_named(terminal, words, cause):
    assert cause in terminal.refusal(*words.split())


def test_a_fault_in_a_rulebook_gives_the_file_the_key_the_row_and_the_right_name(terminal, book):
    book(
        '[check.luck]\nroll = "d6"\n'
        'outcomes = """\nwhen | grade\nroll = 1 | fumble\nrol > 9 | success\notherwise | failure\n"""'
    )
    assert terminal.refusal("check", "house.toml:luck").startswith(
        'house.toml, check.luck.outcomes, row 2: There is no value called "rol". Did you mean roll?'
    )


def test_a_check_that_would_harm_someone_says_once_that_it_was_made_for_nobody(terminal, book):
    book('[check.drink]\noutcomes = """\nd6 | result | do\n1-6 | foul | hurt(1d4), gain("asleep")\n"""')
    terminal("new", "well.tenfoot", "--rules", "house.toml")
    terminal("character", "add", "Edda", "hp=9")
    assert terminal("check", "drink").count("Drink has nobody to act on") == 1
    assert "nobody" not in terminal("check", "drink", "--who", "Edda")
    assert "nobody" not in terminal("log", "--as", "Edda")
