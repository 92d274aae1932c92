"""From a paste to a monster that fights."""

import pytest

import tenfoot
from tenfoot import TenfootError
from tenfoot.readers.statblocks.importing import as_monsters, without_clashes
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules
from tenfoot.text.monsters import describe


def imported(text, rules="over-under"):
    return Game(Rules.load(rules), as_monsters(tenfoot.read_monsters(text), Rules.load(rules))).bestiary


@pytest.mark.parametrize(
    ("text", "ac", "hd", "attacks"),
    [
        ("Imp: AC 3 [16], HD ½, Att 2 × claw (1d2) or 1 × sting (1d4)", "7", "1", "2 × claw (1d2) or sting (1d4)"),
        ("Imp: Init +1; Atk bite +3 melee (d6+1); AC 14; HD 3d10+2; Act 1d20", "4", "3", "bite +3 (1d6+1)"),
        ("Imp: AC 8, HD 1hp, Att 1 × nip (1)", "2", "1", "nip (1)"),
        ("IMP\nAC 11, HP 1, ATK 1 bite +0 (1), MV near, LV 0", "1", "1", "bite +0 (1)"),
        ("Imp: AC 5 [14], HD 5 to 12, Att 5 to 12 × bite (1d10)", "5", "5", "5 × bite (1d10)"),
    ],
)
def test_conversion(text, ac, hd, attacks):
    described = describe(imported(text), "imp")
    assert (described.numbers["AC"], described.numbers["HD"], described.attacks) == (ac, hd, attacks)


def test_a_variable_is_asked_for():
    bestiary = imported("Cube: Atk slam +X melee (1dX); AC 10+X; HD 1dX")
    assert '"Cube X=..."' in describe(bestiary, "cube").remarks[0]
    assert describe(bestiary, "cube X=6").numbers["AC"] == "6"


def test_a_lacking_number_is_named_on_import():
    assert "needs damage" in describe(imported("Thug: AC 7 [12], HD 1, Att 1 × weapon (by weapon)"), "thug").remarks[0]


def test_nothing_is_replaced_unasked():
    monsters = as_monsters(
        tenfoot.read_monsters("Imp: AC 7, HD 1, Dmg 1d4\n\nImp: AC 6, HD 2, Dmg 1d6"), Rules.load("d6")
    )
    assert list(monsters) == ["Imp", "Imp (2)"]
    assert list(without_clashes(monsters, ["IMP"], skip=True)) == ["Imp (2)"]
    with pytest.raises(TenfootError, match="already a monster called Imp"):
        without_clashes(monsters, ["IMP"], skip=False)
