"""Each mechanic of the cookbook, against its published odds."""

from fractions import Fraction

import pytest

import tenfoot
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import open_stack


@pytest.mark.parametrize(
    ("check", "given", "chance"),
    [
        ("x-in-6", {"rating": 2}, "1/3"),
        ("x-in-6", {"rating": 6}, "35/36"),
        ("percentile", {"chance": "15%"}, "3/20"),
        ("percentile", {"chance": 125}, "99/100"),
        ("bx-morale", {"score": 7}, "7/12"),
        ("bx-morale", {"score": 2}, "0"),
        ("bx-morale", {"score": 12}, "1"),
        ("bx-ability", {"score": 12}, "3/5"),
        ("bx-ability", {"score": 3, "difficulty": 4}, "1/20"),
        ("bx-ability", {"score": 18, "difficulty": -4}, "19/20"),
        ("black-hack", {"score": 12}, "11/20"),
        ("black-hack", {"score": 12, "advantage": True}, "319/400"),
        ("whitehack", {"score": 13, "armour": 3}, "1/2"),
        ("knave", {"bonus": 1}, "3/10"),
        ("knave", {"bonus": 3, "advantage": True}, "16/25"),
        ("target-20", {"level": 8, "AC": 4}, "13/20"),
        ("nd6-under", {"score": 12, "difficulty": 3}, "20/27"),
        ("nd6-under", {"score": 12, "difficulty": 4}, "145/432"),
        ("skill-2d6", {"skill": 0}, "5/12"),
        ("siege", {"level": 3, "modifier": 2, "prime": True, "challenge": 3}, "11/20"),
        ("siege", {"level": 3, "modifier": 2, "challenge": 3}, "1/4"),
    ],
)
def test_chance_of_success(check, given, chance):
    assert tenfoot.odds(f"cookbook:{check}", **given).success == Fraction(chance)


def test_reaction():
    odds = tenfoot.odds("cookbook:reaction")
    assert [str(chance) for chance in odds.results.values()] == ["1/36", "1/4", "4/9", "1/4", "1/36"]
    assert odds.grades == {}


def test_whitehack_has_a_critical_on_the_score_and_a_fumble_on_20():
    grades = [tenfoot.check("cookbook:whitehack", score=13, armour=3, dice=[face]).grade for face in (3, 4, 13, 14, 20)]
    assert grades == ["failure", "success", "critical", "failure", "fumble"]


def test_wandering_monsters_roll_their_own_numbers():
    results = tenfoot.odds("cookbook:wandering-monsters").results
    assert results.pop("nothing") == Fraction(5, 6)
    assert list(results.values()) == [Fraction(1, 48)] * 8
    assert tenfoot.check("cookbook:wandering-monsters", dice=[1, 1, 3, 2]).says == "Here come 5 goblins."


@pytest.mark.parametrize("system", ["classic", "over-under"])
def test_stacking_it_replaces_no_check(system):
    stacked = Rules(open_stack([system, "cookbook"]))
    assert all(stacked.check(name).book.name != "cookbook" for name in Rules.load(system).checks)
