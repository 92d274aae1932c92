"""What must hold for every check of every bundled book."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tenfoot import TenfootError
from tenfoot.dice.answers import Needed, entered
from tenfoot.dice.sources import Rolled
from tenfoot.engine.odds import odds
from tenfoot.formula.values import YES_NO
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, bundled, bundled_names, stack
from tenfoot.text.check_results import resolve

SYSTEMS = ["classic", "d6", "dungeoneering", "over-under"]


@cache
def rules_of(book, settings=()):
    return Rules.load(book, dict(settings))


def values(field):
    if field.choices:
        return st.sampled_from(field.choices)
    if field.kind.fits(YES_NO):
        return st.booleans()
    return st.integers(-3 if field.ask.min is None else field.ask.min, field.ask.max or 24)


@st.composite
def cases(draw):
    book = draw(st.sampled_from(SYSTEMS))
    name = draw(st.sampled_from([check.name for check in rules_of(book).checks_of(bundled(book))]))
    bearing = rules_of(book).settings_of(rules_of(book).check(name))
    check = rules_of(book, tuple((each, draw(values(setting.field))) for each, setting in bearing.items())).check(name)
    wanted = [
        each for each in check.inputs.values() if each.required or (not each.ask.optional and draw(st.booleans()))
    ]
    return check, {each.name: draw(values(each)) for each in wanted}


edges = st.sampled_from([{}, {"advantage": True}, {"disadvantage": True}])


def every_face(check, situation, faces=(), chance=Fraction(1)):
    try:
        result = resolve(check, situation, entered(faces))
    except Needed as needed:
        for face in range(1, needed.question.sides + 1):
            yield from every_face(check, situation, (*faces, face), chance / needed.question.sides)
    else:
        yield result, chance


@given(cases(), edges)
def test_odds_equal_the_tally_of_resolving_on_every_face(case, edge):
    check, inputs = case
    situation = Situation(inputs, **({} if check.firsts else edge))
    tally = Counter()
    for result, chance in every_face(check, situation):
        tally[result.grade, result.result] += chance
    assert odds(check, situation).endings(check) == tally


@pytest.mark.parametrize("edge", [{"advantage": True}, {"disadvantage": True}])
@pytest.mark.parametrize("better", ["higher", "lower"])
def test_so_do_those_with_dice_before_and_after_the_roll(edge, better):
    text = f'''[check.odd]
        better = "{better}"
        first.wind = "d2"
        roll = "d3"
        let.luck = "d2"
        outcomes = """
        when                  | result | grade
        roll = wind           | gust   | success
        roll = 3 and luck = 1 | lucky  | failure
        otherwise             | {{roll}} | failure
        """'''
    check, tally = Rules(stack([Book.of("odd", text)])).check("odd"), Counter()
    for result, chance in every_face(check, Situation(**edge)):
        tally[result.grade, result.result] += chance
    assert odds(check, Situation(**edge)).endings(check) == tally


@given(cases(), edges, st.integers())
def test_entering_the_faces_of_a_check_reproduces_it(case, edge, seed):
    check, inputs = case
    rolled = resolve(check, Situation(inputs, **edge), Rolled(seed))
    assert resolve(check, Situation(inputs, **edge), entered(rolled.dice)) == rolled


@given(cases())
def test_advantage_never_lowers_the_chance_and_disadvantage_never_raises_it(case):
    check, inputs = case
    worse, plain, better, both = (
        odds(check, Situation(inputs, advantage=up, disadvantage=down)).success
        for up, down in [(False, True), (False, False), (True, False), (True, True)]
    )
    assert worse <= plain <= better
    assert worse <= both <= better


PIECES = 'roll d6 2d4 1 0 x me me.STR foe armour . , ( ) [ ] "chain" + - * / = < >= and or not in if else yes '
PIECES += "has( min( dice( shift( count( rolled( armours weapons damage initiative tried last marks"


@given(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=7), st.booleans())
def test_any_formula_works_or_gets_our_own_error(pieces, as_test):
    formula = " ".join(pieces)
    lines = f"succeeds = '{formula}'" if as_test else f"succeeds = 'roll > 2'\nnote = '{{{formula}}}'"
    text = f"[check.odd]\nroll = 'd6'\nask.x = 1\nask.armour = {{ choices = 'armours' }}\n{lines}"
    try:
        check = Rules(stack([Book.of("odd", text)])).check("odd")
        assert resolve(check, Situation(), Rolled(1)).explanation
    except TenfootError as error:
        assert str(error)


@pytest.mark.parametrize("name", bundled_names())
def test_bundled_books_credit_their_source_and_say_why_they_rule(name):
    book = bundled(name)
    assert book.contents.source
    assert all(ruling.why for ruling in book.contents.ruling.values())
