from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tenfoot
from tenfoot import TenfootError
from tenfoot.dice.answers import Needed, faces_on
from tenfoot.dice.notation import Notation
from tenfoot.dice.ranges import range_as_dice

pools = st.builds(
    "{}d{}{}".format, st.integers(1, 3), st.sampled_from([2, 3, 4]), st.sampled_from(["", "kh1", "kl", "dl1", "dh"])
)
terms = pools | st.integers(1, 5).map(str)
notations = st.builds("({} {} {}) / {}".format, terms, st.sampled_from("+-x*"), terms, st.integers(1, 3))


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("d20", [11], 11),
        ("D%", [7], 7),
        ("2d4 − 1", [1, 2], 2),
        ("2d6x100", [1, 2], 300),
        ("d4 × 1,000 + 2,500", [2], 4500),
        ("1 + d6 * 2", [3], 7),
        ("(d4 - 3) / 2", [2], -1),
        ("5d6k2", [1, 6, 2, 5, 3], 11),
        ("3d8dh", [8, 2, 3], 5),
        ("3d8kl2", [8, 2, 3], 5),
        ("2d4!", [4, 1, 2], 7),
        ("d66", [6, 1], 61),
        ("1–6", [6], 6),
        ("10-3", [], 7),
    ],
)
def test_totals(notation, faces, total):
    assert tenfoot.roll(notation, dice=faces).total == total


@pytest.mark.parametrize(
    ("low", "high", "dice"),
    [
        (2, 8, "2d4"),
        (3, 12, "3d4"),
        (2, 7, "1d6+1"),
        (4, 10, "2d4+2"),
        (1, 2, "1d2"),
        (0, 3, "1d4-1"),
        (1, 100, "1d100"),
    ],
)
def test_ranges_as_old_books_print_them(low, high, dice):
    assert range_as_dice(low, high) == dice
    assert dice in tenfoot.roll(f"{low}-{high}").explanation


@given(st.integers(0, 30), st.integers(1, 60))
def test_a_range_spans_just_its_ends(low, span):
    totals = tenfoot.dice_odds(f"{low}-{low + span}").totals
    assert (min(totals), max(totals)) == (low, low + span)


def test_a_roll_shows_what_was_dropped():
    assert tenfoot.roll("4d6kh3+1", dice=[2, 6, 1, 4]).explanation == "4d6kh3+1: [2 6 (1) 4] + 1 = 13"


def test_chances():
    assert [tenfoot.roll("3-in-8", dice=[face]).success for face in (3, 4)] == [True, False]
    assert tenfoot.dice_odds("35%").success == Fraction(7, 20)


def test_exploding_odds_say_where_they_stop():
    odds = tenfoot.dice_odds("1d6!")
    assert (odds.totals[7], 6 in odds.totals, sum(odds.totals.values())) == (Fraction(1, 36), False, 1)
    assert "8 times" in odds.note


@given(notations)
def test_odds_equal_the_tally_of_every_throw(notation):
    sides = [pool.sides for pool in Notation.read(notation).pools for _ in range(pool.count)]
    throws = list(product(*(range(1, each + 1) for each in sides)))
    tally = Counter(tenfoot.roll(notation, dice=faces).total for faces in throws)
    assert tenfoot.dice_odds(notation).totals == {total: Fraction(n, len(throws)) for total, n in tally.items()}


@given(notations | st.sampled_from(["3d4!", "4d3!kh2", "d66"]), st.integers())
def test_entering_the_faces_of_a_roll_reproduces_it(notation, seed):
    rolled = tenfoot.roll(notation, seed=seed)
    assert tenfoot.roll(notation, dice=rolled.dice) == rolled == tenfoot.roll(notation, seed=seed)


# The same as `st.text` draws by default, which it is slow to work out.
ANY_CHARACTER = st.characters(exclude_categories=["Cs"])


@given(st.text(ANY_CHARACTER, max_size=12) | st.text("0123456789dDkhl!%+-*/x(), .'\"[]inX²٣", max_size=10))
def test_any_text_parses_or_gets_our_own_error(text):
    try:
        assert isinstance(tenfoot.roll(text, seed=1).total, int)
    except TenfootError as error:
        assert str(error)


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("10001d6", "10,000"),
        ("6000d6+6000d6", "10,000"),
        ("d0", "sides"),
        ("2d6kh3", "more dice"),
        ("d1!", "for ever"),
        ("d6/0", "zero"),
        ("d6+fire", "not dice"),
        ("9" * 30, "largest number"),
        ("999999x999999x999999", "largest number"),
        ("-" * 900 + "d6", "too many steps"),
        ("1+" * 600, "too long"),
    ],
)
def test_bad_notation_names_the_cause(notation, cause):
    with pytest.raises(TenfootError, match=cause):
        tenfoot.roll(notation)


@pytest.mark.parametrize("notation", ["301d6", "1000d2", "100d100", "3d1000kh2", "d1000000", "d1000*d1000*d1000"])
def test_odds_past_the_limit_are_refused(notation):
    with pytest.raises(TenfootError, match="too many"):
        tenfoot.dice_odds(notation)


def test_large_rolls_within_the_limits():
    assert len(tenfoot.roll("10000d6").dice) == 10_000
    assert tenfoot.dice_odds("100d6").mean == 350


@pytest.mark.parametrize(("faces", "cause"), [([1], "Too few"), ([1, 2, 3], "Too many"), ([1, 9], "no face 9")])
def test_wrong_real_dice(faces, cause):
    with pytest.raises(TenfootError, match=cause):
        tenfoot.roll("2d8", dice=faces)


def test_every_face_comes_up_about_equally():
    tally = Counter(tenfoot.roll("6000d6", seed=1).dice)
    assert sorted(tally) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in tally.values())


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("d666", [1, 5, 3], 153),
        ("4d6d1", [6, 1, 2, 3], 11),
        ("2d6ro1", [1, 1, 4], 5),
        ("2d6r<3", [1, 2, 3, 6], 9),
        ("1d6r>5", [6, 5], 5),
        ("2d6min2", [1, 5], 7),
        ("5d6>=5", [6, 5, 4, 1, 5], 3),
        ("3d6 > 5", [6, 5, 4], 1),
        ("2d6r<2>=5 + 1", [1, 5, 4], 2),
        ("4dF", [-1, 0, 1, 1], 1),
        ("1d8+1 [fire]", [4], 5),
    ],
)
def test_notation_from_other_tools(notation, faces, total):
    assert tenfoot.roll(notation, dice=faces).total == total


@pytest.mark.parametrize("notation", ["2d4ro1", "2d4ro<3kh1", "2d4min3", "3d4>=3", "3d4kh2>2", "2dF", "3dFkl2", "d666"])
def test_their_odds_are_what_rolling_every_face_gives(notation):
    totals = Counter()

    def roll_on(faces, chance):
        try:
            totals[tenfoot.roll(notation, dice=faces).total] += chance
        except Needed as needed:
            for face in (shown := faces_on(needed.question.sides)):
                roll_on([*faces, face], chance / len(shown))

    roll_on([], Fraction(1))
    assert tenfoot.dice_odds(notation).totals == totals


@pytest.mark.parametrize("notation", ["1d6r<7", "1d6r<6!", "4d6kh3kl1", "4dF!", "1d8 [+2]", "1d20+5>=15"])
def test_what_has_no_one_meaning_or_no_end_is_refused(notation):
    with pytest.raises(TenfootError):
        tenfoot.roll(notation)
