"""Checks that read a sheet themselves, worked out with no character."""

from fractions import Fraction

import pytest
from playing import sheet_markdown

import tenfoot
from tenfoot.errors import TenfootError
from tenfoot.rulebook.rules import Rules


@pytest.fixture
def check(book):
    return lambda succeeds, more="": book(f'[check.bend]\nroll = "d20"\nsucceeds = "{succeeds}"\n{more}')


def table_of(path):
    lines = [
        line for line in sheet_markdown(Rules.load(path)).split("\n") if line.startswith("|") and "---" not in line
    ]
    return [line.strip("| ").split(" | ") for line in lines]


def test_a_score_is_given_as_an_input_is(check, terminal):
    path = check("roll <= me.STR")
    rows = tenfoot.compare(f"{path}:bend", STR="3..18").rows
    assert [row.odds.success for row in rows] == [Fraction(score, 20) for score in range(3, 19)]
    assert "55%" in terminal("odds", f"{path}:bend", "str=9..12", "--plot", "a.svg", "--csv", "a.csv")
    assert "needs a character" in terminal.refusal("odds", f"{path}:bend")


def test_a_second_score_is_asked_for_by_name(check):
    with pytest.raises(TenfootError, match="a value for DEX"):
        tenfoot.compare(f"{check('roll <= max(me.STR, me.DEX)')}:bend", STR=9)


def test_an_input_keeps_its_default_and_its_name(check):
    path = check("roll + bonus + level <= me.level", 'ask = { bonus = 1, level = 2 }\nfrom.bonus = "modifiers[me.DEX]"')
    assert tenfoot.compare(f"{path}:bend", sheet_level=13).rows[0].odds.success == Fraction(1, 2)


def test_the_sheet_prints_chances_across_the_score(check):
    scores = range(3, 19)
    assert table_of(check("roll <= me.STR")) == [["STR", *map(str, scores)], ["Success", *(str(5 * n) for n in scores)]]


@pytest.mark.parametrize(
    ("succeeds", "more", "across", "first", "down"),
    [
        ("roll <= me.STR + me.level", "", "STR", "3", "Level 1"),
        ("roll <= max(me.STR, me.DEX)", "", "STR", "3", "DEX 3"),
        ("roll <= me[ability]", 'ask.ability = { choices = "abilities" }', "STR", "3", "Success"),
        ("roll + me.init >= 11", "", "Init", "-3", "Success"),
        ("roll + hard <= me.WIS", 'ask.hard = 0\nchances = "hard = 0, 4"', "Hard", "0", "WIS 3"),
    ],
)
def test_other_ways_to_read_a_sheet_are_printed_too(check, succeeds, more, across, first, down):
    headings, row, *_ = table_of(check(succeeds, more))
    assert (headings[0], headings[1], row[0]) == (across, first, down)
