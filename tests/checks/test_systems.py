"""The three systems and the base book, rule by rule."""

from fractions import Fraction
from functools import cache

import pytest

import tenfoot
from tenfoot import TenfootError
from tenfoot.engine.odds import odds
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules


def chances(name, **inputs):
    return [row.odds.success for row in tenfoot.compare(name, **inputs).rows]


def sixths(*counts):
    return [Fraction(count, 6) for count in counts]


@cache
def rules_of(books):
    return Rules.load(books)


def character(books, **fields):
    sheets = rules_of(books).sheets
    return sheets.profile(
        sheets.new({"name": "Ann", **dict.fromkeys(["STR", "DEX", "CON", "INT", "WIS", "CHA"], 10)} | fields)
    )


def inputs_for(books, name, me=None, foe=None, **given):
    check = rules_of(books).check(name)
    return check.scope(Situation(check.read(given), me, foe))


LADDER = ["simple", "easy", "possible", "difficult", "one-in-a-million", "impossible"]


class TestD6:
    def test_the_ladder(self):
        assert chances("d6:task", difficulty=LADDER) == sixths(6, 6, 3, 2, 1, 0)
        assert chances("d6:task") == sixths(2)

    def test_no_face_is_special(self):
        assert chances("d6:task", modifier=[-2, 4]) == sixths(0, 6)

    def test_gear_moves_rungs_and_can_reach_the_impossible_but_a_modifier_cannot(self):
        assert chances("d6:task", difficulty="impossible", gear=[0, 1, 2]) == sixths(0, 1, 2)
        assert chances("d6:task", difficulty="impossible", modifier=5) == [0]
        assert tenfoot.check("d6:task", gear=2, dice=[]).grade == "success"

    def test_rungs_add_up_before_stopping_at_the_ends(self):
        assert chances("d6:task@power=-2", difficulty=LADDER, gear=2) == sixths(6, 6, 3, 2, 1, 0)

    @pytest.mark.parametrize(
        ("levelling", "fits", "expected"),
        [
            ("none", True, sixths(2, 2, 2, 2, 2, 2)),
            ("scale", False, sixths(2, 3, 3, 3, 3, 6)),
            ("table", False, sixths(2, 3, 3, 4, 4, 5)),
            ("class-table", True, sixths(2, 3, 3, 4, 4, 5)),
            ("class-table", False, sixths(2, 2, 2, 2, 2, 2)),
        ],
    )
    def test_levelling(self, levelling, fits, expected):
        assert chances(f"d6:task@levelling={levelling}", level=[3, 4, 6, 7, 9, 10], fits_class=fits) == expected

    def test_under_the_level_table_the_ends_of_the_ladder_stay(self):
        assert chances("d6:task@levelling=table", difficulty=LADDER, gear=1) == sixths(6, 6, 3, 3, 3, 0)
        assert tenfoot.check("d6:task@levelling=table", level=10, gear=1, modifier=-3, dice=[]).grade == "success"
        assert tenfoot.check("d6:task@levelling=table@power=-2", modifier=3, dice=[]).grade == "failure"

    def test_class_advantage_needs_the_setting_and_the_fit_and_cancels_disadvantage(self):
        assert chances("d6:task@class_advantage=yes", fits_class=[False, True]) == [Fraction(1, 3), Fraction(5, 9)]
        assert chances("d6:task", fits_class=True) == sixths(2)
        assert chances("d6:task@class_advantage=yes", fits_class=True, disadvantage=True) == sixths(2)

    def test_the_modifier_comes_from_the_sheet(self):
        assert [
            inputs_for("d6", "task", character("d6", STR=score), ability="str")["modifier"] for score in (6, 7, 14, 15)
        ] == [-1, 0, 0, 1]

    def test_an_ability_without_a_sheet_is_refused_rather_than_ignored(self):
        with pytest.raises(TenfootError, match="read from a sheet"):
            tenfoot.check("d6:task", ability="STR")


class TestDungeoneering:
    @pytest.mark.parametrize(
        ("skills", "targets"),
        [
            (["pick-locks", "disarm-traps"], [18, 17, 16, 14, 13, 12, 10, 8, 6, 4, 2, 1, 1, 1, 1]),
            (["pickpocket", "sneak"], [17, 16, 15, 14, 12, 10, 9, 8, 6, 4, 2, 1, 1, 1, 1]),
            (["hear-noise"], [17, 17, 14, 14, 14, 14, 11, 11, 11, 11, 8, 8, 5, 5, 5]),
            (["climbing"], [5] * 15),
        ],
    )
    def test_the_table(self, skills, targets):
        for skill in skills:
            assert chances(f"dungeoneering:{skill}", level=range(1, 16)) == [
                Fraction(21 - each, 20) for each in targets
            ]

    def test_only_locks_and_traps_fumble(self):
        ones = {
            name: tenfoot.check(f"dungeoneering:{name}", dice=[1]).grade
            for name in ("pick-locks", "disarm-traps", "pickpocket", "sneak", "hear-noise", "climbing")
        }
        assert [name for name, grade in ones.items() if grade == "fumble"] == ["pick-locks", "disarm-traps"]

    def test_na(self):
        assert tenfoot.check("dungeoneering:disarm-traps", level=12, dice=[]).grade == "success"
        assert tenfoot.odds("dungeoneering:disarm-traps@na=roll", level=12).grades == {
            "success": Fraction(19, 20),
            "fumble": Fraction(1, 20),
        }

    def test_untrained(self):
        assert tenfoot.odds("dungeoneering:sneak", level=9, trained=False).grades == {"barred": 1}
        assert tenfoot.odds("dungeoneering:sneak@untrained=level-1", level=13, trained=False).success == Fraction(1, 5)

    @pytest.mark.parametrize(
        ("skill", "fact", "value"),
        [
            ("pick-locks", "tools", "no"),
            ("disarm-traps", "trap_found", "no"),
            ("pickpocket", "wary", "yes"),
            ("sneak", "cover", "no"),
            ("sneak", "armour", "plate"),
            ("climbing", "armour", "chain"),
            ("climbing", "smooth", "yes"),
            ("climbing", "burdened", "yes"),
        ],
    )
    def test_bars_hold_even_for_a_master(self, skill, fact, value):
        assert tenfoot.check(f"dungeoneering:{skill}", level=14, dice=[], **{fact: value}).grade == "barred"

    def test_a_failed_climb_is_a_fall(self):
        assert "fall" in tenfoot.check("dungeoneering:climbing", armour="leather", dice=[4]).says

    def test_no_ability_modifier_applies(self):
        check = rules_of("dungeoneering").check("sneak")
        nimble = character("dungeoneering", DEX=18, skills="sneak, climbing, pickpocket")
        assert odds(check, Situation(me=nimble)).success == Fraction(1, 5)


class TestOverUnder:
    def test_the_window(self):
        faces = tenfoot.check("over-under:test", score=8, difficulty=3, dice=[5]).faces
        assert faces == ["fumble", *["failure"] * 2, *["success"] * 5, *["failure"] * 11, "critical"]

    @pytest.mark.parametrize(
        ("face", "effort"),
        [
            (1, "timid"),
            (5, "timid"),
            (6, "cautious"),
            (10, "cautious"),
            (11, "bold"),
            (15, "bold"),
            (16, "daring"),
            (20, "daring"),
        ],
    )
    def test_every_result_says_the_effort(self, face, effort):
        assert f"A {effort} effort" in tenfoot.check("over-under:save", score=9, dice=[face]).explanation

    def test_kinds_of_failure(self):
        assert [tenfoot.check("over-under:test", score=5, difficulty=9, dice=[face]).result for face in (4, 7, 12)] == [
            "outmatched",
            "overreach",
            "overreach",
        ]

    def test_the_explanation_shows_the_arithmetic(self):
        result = tenfoot.check("over-under:attack", score=18, modifier=3, difficulty=5, advantage=True, dice=[3, 4])
        assert result.rolls == ["d20: 3 and 4, with advantage, keeping 4"]
        assert result.working == [
            "Total: score 18 + modifier 3 = 21",
            "Excess: total 21 - 19 = 2",
            "To beat: difficulty 5 - excess 2 = 3",
        ]

    def test_advantage_keeps_the_better_outcome_then_the_higher_roll(self):
        assert tenfoot.odds("over-under:test", score=10, advantage=True).success == Fraction(3, 4)
        kept = [
            tenfoot.check("over-under:test", score=10, dice=faces, **{edge: True}).roll
            for faces in ([4, 15], [4, 9])
            for edge in ("advantage", "disadvantage")
        ]
        assert kept == [4, 15, 9, 4]

    def test_opposed(self):
        def result(*faces, **edge):
            return tenfoot.check("over-under:opposed", score=15, their_score=10, dice=faces, **edge).result

        assert [result(10, 10), result(10, 11), result(11, 2), result(10, 1)] == [
            "outmatched",
            "success",
            "success",
            "froze",
        ]
        assert result(10, 5, 12, advantage=True) == "success"

    @pytest.mark.parametrize(
        ("check", "given", "score", "difficulty"),
        [
            ("attack", {}, 11, 6),
            ("attack", {"ranged": "yes"}, 12, 6),
            ("defence", {}, 12 + 7, 4),
            ("save", {"ability": "CON"}, 13, 4),
            ("effect", {}, 15, 4),
            ("effect", {"ability": "INT"}, 14, 4),
            ("initiative", {}, 12, 0),
            ("surprise", {}, 15, 0),
            ("morale", {}, 16, 4),
            ("morale", {"score": 3, "difficulty": 1}, 3, 1),
        ],
    )
    def test_the_seven_types_read_the_sheet_and_the_monster(self, check, given, score, difficulty):
        me = character("over-under", STR=11, DEX=12, CON=13, INT=14, WIS=15, CHA=16, armour="plate", shield=True)
        scope = inputs_for("over-under", check, me, Game(rules_of("over-under")).opponent("silver slime"), **given)
        assert (scope["score"], scope["difficulty"]) == (score, difficulty)

    @pytest.mark.parametrize(
        ("printed", "ac", "hd"),
        [
            ({"ac_descending": 3, "ac_ascending": 16, "hit_dice": "3+2"}, 7, 3),
            ({"ac_ascending": 16, "hit_dice": "½"}, 6, 1),
            ({"ac_ascending": 8, "hit_dice": "0"}, 0, 1),
            ({"ac_descending": -2, "hit_dice": "1-1"}, 12, 1),
        ],
    )
    def test_a_monsters_numbers(self, printed, ac, hd):
        profile = Game(rules_of("over-under"), {"Thing": printed}).opponent("thing")
        assert (profile["AC"], profile["HD"]) == (ac, hd)


class TestClassic:
    def test_armour_class(self):
        worn = [character("classic", armour=each)["AC"] for each in ("none", "leather", "chain", "plate")]
        assert worn == [10, 12, 14, 16]
        assert character("classic", armour="chain", shield=True, DEX=15)["AC"] == 16

    @pytest.mark.parametrize(
        ("fields", "bonus"),
        [
            ({"class": "Fighter.", "level": 5}, 5),
            ({"class": "cleric", "level": 5}, 2),
            ({"STR": 15, "DEX": 3, "weapon": "mace", "weapon_bonus": 2}, 3),
            ({"STR": 15, "DEX": 3, "weapon": "bow"}, -1),
        ],
    )
    def test_attack_bonus(self, fields, bonus):
        assert inputs_for("classic", "attack", character("classic", **fields), AC=10)["bonus"] == bonus

    @pytest.mark.parametrize(
        ("printed", "numbers"),
        [
            ({"ac_descending": 4, "hit_dice": "3"}, (15, 3, 7)),
            ({"ac_ascending": 12, "hit_dice": "3", "thac0": 18, "morale": 9}, (12, 1, 9)),
        ],
    )
    def test_a_monsters_numbers(self, printed, numbers):
        profile = Game(rules_of("classic"), {"Thing": printed}).opponent("thing")
        assert (profile["AC"], profile["base_attack"], profile["morale"]) == numbers

    def test_weapons(self):
        rows = {row[0]: " ".join(row[1:]) for row in rules_of("classic").table("weapons").grid.rows}
        assert rows == {
            "none": "1d2 bashing no no",
            "dagger": "1d4 piercing yes no",
            "sword": "1d8 slashing yes no",
            "axe": "1d6 slashing yes no",
            "mace": "1d6 bashing no no",
            "staff": "1d4 bashing no no",
            "spear": "1d6 piercing no no",
            "torch": "1d4 fire no no",
            "bow": "1d6 piercing no yes",
            "sling": "1d4 bashing no yes",
        }


def test_later_books_win_and_the_base_loads_once_first():
    rules = rules_of("over-under,dungeoneering,classic")
    assert [book.name for book in rules.books] == ["southern-claw", "traits", "classic", "over-under", "dungeoneering"]
    assert (rules.check("attack").address, rules.check("Pick_Locks").address) == (
        "over-under:attack",
        "dungeoneering:pick-locks",
    )


def test_a_roll_under_book_can_keep_the_lower_roll(book):
    path = book('better = "lower"\n[check.under]\nroll = "d20"\nsucceeds = "roll <= 10"')
    assert tenfoot.check(f"{path}:under", advantage=True, dice=[8, 3]).roll == 3


def test_a_grid_of_twenty_thousand_rows_is_allowed_and_a_far_larger_one_is_not():
    assert len(tenfoot.compare("d6:task@difficulty=easy", modifier=range(200), level=range(1, 101)).rows) == 20_000
    with pytest.raises(TenfootError, match="limit is 50,000"):
        tenfoot.compare("d6:task", modifier=range(1000), level=range(1, 1000))


def test_a_default_number_in_quotes_is_a_number(book):
    path = book('[check.luck]\nask.bonus = { default = "+1", min = "0" }\nroll = "d6"\nsucceeds = "roll + bonus >= 6"')
    assert tenfoot.odds(f"{path}:luck").success == Fraction(1, 3)
