"""A bad rulebook gets a message that says where and why, and a sound one gets none."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import sheet_markdown

from tenfoot.authoring.proofreading.proofs import proofread
from tenfoot.authoring.starters import new_rulebook
from tenfoot.errors import TenfootError
from tenfoot.rulebook.source.books import Book, bundled, shelf, stack

ROLLS = '[check.it]\nroll = "d6"\n'
SOUND = ROLLS + 'succeeds = "roll <= 2"\n'


def proof_of(text):
    book = Book.of("house", text, Path("house.toml"))
    return proofread(book, stack([book]))


def faults_of(text):
    with pytest.raises(TenfootError) as raised:
        proof_of(text)
    return getattr(raised.value, "faults", [str(raised.value)])


def outcomes(*rows, above=ROLLS):
    return above + 'outcomes = """\n' + "\n".join(rows) + '\n"""\n'


@pytest.mark.parametrize(
    ("text", "where", "why"),
    [
        ("[check.it]\nroll = “d6”", "line 2", "curly quotes"),
        (ROLLS + "ask.x = 'text'\nsucceeds = 'x = “a”'", "check.it.succeeds", "curly quotes"),
        ("[check.it]\nroll = d6", "line 2", "quotes"),
        ("[check.force door]", "line 1", '[check."force door"]'),
        ("```toml\n" + SOUND, "line 1", "backticks"),
        (ROLLS + 'outcomes = """\nwhen | grade', "house.toml", "never closed"),
        (SOUND + "ask = { a = 1 }\nask.b = 2", "line 5", "inside those braces"),
        (SOUND + SOUND, "line 4", "already used"),
        ("[listen]\nroll = 'd6'", "listen", "[check.listen]"),
        ("[[check]]\nroll = 'd6'", "check", "[check.NAME]"),
        (
            outcomes("when | result | do", 'otherwise | a | gain("woozy")'),
            "outcomes, row 1",
            'no condition called "woozy"',
        ),
        (ROLLS + "suceeds = 'roll < 2'", "check.it.suceeds", "Did you mean succeeds?"),
        (SOUND + "builds_on = 'd6'", "check.it.builds_on", "top of the file"),
        ("[check.it]\nsucceeds = 'roll < 2'", "check.it.succeeds", "no roll"),
        (ROLLS + "succeeds = 2", "check.it.succeeds", "which way"),
        (ROLLS + "succeeds = '2-in-6'", "check.it.succeeds", "its own die"),
        (ROLLS + "succeeds = 'roll <= 6'", "check.it.succeeds", "never fail"),
        (ROLLS + "succeeds = '7+'", "check.it.succeeds", "never succeed"),
        (SOUND + "ask.x = 'numbr'", "check.it.ask.x", "Did you mean number?"),
        (SOUND + "ask.x = { is = 'number', choices = ['a'] }", "check.it.ask.x", "these choices"),
        (SOUND + "ask.x = { min = 3, max = 1 }", "check.it.ask.x", "more than max"),
        (SOUND + "ask.turn = 1", "check.it.ask.turn", "something else"),
        ("[check.it]\nfirst.roll = 'd6'\nsucceeds = 'roll > 1'", "check.it.first.roll", "something else"),
        (SOUND + "ask.level = 1\nchances = 'levl = 1..3'", "check.it.chances", "Did you mean level?"),
        (SOUND + "let = { a = 'b', b = 'a' }", "check.it.let", "circle"),
        (SOUND + "examples = 'dice | grade\n3 | success'".replace("'", '"""'), "examples, row 1", "give failure"),
        (outcomes("1-3 | a", "4-6 | b"), "check.it.outcomes", "row of headings"),
        (outcomes("d6 | x", "1-2 | a", "4-6 | b"), "check.it.outcomes", "nothing covers 3"),
        (outcomes("d6 | x", "1-3 | a", "4-5 | b"), "check.it", "a roll of 6"),
        (outcomes("d6 | x", "1-6 | a", "7 | b"), "outcomes, row 2", "never happen"),
        (outcomes("d6 | result | grdae", "1-6 | a | success"), "check.it.outcomes", "Did you mean grade?"),
        (outcomes("when | grade", "1 | sucess", "otherwise | failure"), "outcomes, row 1", "Did you mean success?"),
        (
            outcomes(
                "when | grade",
                "roll + a >= b | success",
                "roll + a >= b + 5 | critical",
                "otherwise | failure",
                above=ROLLS + "ask = { a = 0, b = 'number' }\n",
            ),
            "outcomes, row 2",
            "never happen",
        ),
        ("[check.attack]\nsucceeds = '2-in-6'", "house.toml, check.attack", "fights use"),
        ("format = 2", "house.toml", "newer Tenfoot"),
        pytest.param("".join(f"setting.s{n} = 1\n" for n in range(201)), "setting", "at most 200", id="settings"),
        pytest.param('table.t = """' + "a | b\n" * 25_000 + '"""', "table.t", "at most 10,000 rows", id="rows"),
    ],
)
def test_one_mistake_is_one_fault(text, where, why):
    [fault] = faults_of(text)
    assert fault.startswith("house.toml")
    assert where in fault
    assert why in fault


def test_faults_of_every_stage_come_at_once_and_none_is_repeated():
    text = """
table.gappy = "level | target\\n1-3 | 5\\n5+ | 4"
setting.grit.min = 1
check.leans-on-both = { roll = "d6", succeeds = "roll + grit >= gappy[1]" }
check.ill-typed = { roll = ["d6"], succeeds = "5+" }
check.copy = { like = "ill-typed" }
check.misspelt = { roll = "d6", succeeds = "rol > 1" }
check.hopeless = { roll = "d6", succeeds = "7+" }
check.mistaken = { roll = "d6", succeeds = "5+", examples = "given | odds\\nresistance = 0 | 1/2" }
monster.imp.rules = "when | do\\nI hitt | heal(1)"
"""
    assert sorted(fault.removeprefix("house.toml, ").partition(":")[0] for fault in faults_of(text)) == [
        "check.hopeless.succeeds",
        "check.ill-typed.roll",
        "check.misspelt.succeeds",
        "check.mistaken.examples, row 1",
        "monster.imp.rules, row 1",
        "setting.grit",
        "table.gappy",
    ]


@pytest.mark.sweep(4, always=["over-under"])
@pytest.mark.parametrize("name", [*shelf()["books"], "bx-fights"])
def test_bundled_books_are_sound(name):
    book = bundled(name)
    has_examples = any(check.examples for check in book.contents.check.values())
    assert has_examples or name not in ("classic", "d6", "dungeoneering", "over-under", "cookbook")
    assert bool(proofread(book, stack([book])).examples) == bool(has_examples or book.contents.parts)


def test_every_part_is_checked_with_a_game():
    games = [bundled(name) for name in shelf()["games"]]
    assert [name for name in shelf()["parts"] if not any(map(bundled(name).is_part_of, games))] == []


@pytest.mark.parametrize(
    ("declared", "rare"),
    [
        ("ask = { a = 0, b = 0, c = 0 }", "a = 17 and b = 23 and c = -4"),
        ("ask.xp = 0", "ranks[xp] = 2"),
        ("ask.gold = 0", "gold / 100 = 75"),
        ("ask.hint = { optional = true }", "not has(hint)"),
        ("ask.gear = 'list'", '"rope" in gear and "lamp" not in gear'),
        ("", "grit = 13"),
        ("", "tries = 2"),
        ("", "turn > 40"),
        ("", "me.level = 12"),
        ("ask.a = 0", "a > 0 and dice(a, 6) = 40"),
    ],
)
def test_a_rare_outcome_is_no_false_alarm(declared, rare):
    above = f'setting.grit = 0\ntable.ranks = "xp | rank\\n0-2499 | 1\\n2500-4999 | 2\\n5000+ | 3"\n{ROLLS}{declared}\n'
    text = outcomes("when | grade", f"{rare} | critical", "roll > 3 | success", "otherwise | failure", above=above)
    assert "it" in proof_of(text).game.rules.checks


def test_the_command_lists_them_all_and_shows_no_traceback(terminal, book):
    path = book(ROLLS + "succeeds = 'rol > 1'\n[check.other]\nsucceeds = '7-in-6'")
    assert len(terminal.refusal("rules", "check", path).splitlines()) == 2


PIECES = new_rulebook("House").replace("\n", " \n ").split(" ")


@given(st.lists(st.tuples(st.integers(0, len(PIECES) - 1), st.sampled_from(["", *PIECES])), min_size=1, max_size=2))
def test_a_mangled_rulebook_is_refused_or_prints(changes):
    pieces = list(PIECES)
    for place, piece in changes:
        pieces[place] = piece
    with suppress(TenfootError):
        assert sheet_markdown(proof_of(" ".join(pieces)).game.rules).startswith("# ")
