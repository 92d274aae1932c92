"""Starting a rulebook, and the forms in which referees write one."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

import tenfoot
from tenfoot.authoring.proofreading.proofs import proofread
from tenfoot.authoring.starters import new_rulebook
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, bundled_names, stack


def proof_of(text):
    book = Book.of("house", text, Path("house.toml"))
    return proofread(book, stack([book]))


@pytest.mark.sweep(4)
@pytest.mark.parametrize("under", [None, *bundled_names()])
def test_a_starter_is_sound_and_so_is_all_that_it_suggests(under):
    text = new_rulebook('Søren\'s "$5" \\ rules', under)
    assert proof_of(text).game.rules.books[-1].title == 'Søren\'s "$5" \\ rules'
    opening, _, suggestions = text.partition("under that part.")
    assert proof_of(opening + re.sub(r"(?m)^# (?!A )", "", suggestions)).examples == 2


def test_new_builds_on_a_file_elsewhere_and_never_overwrites(terminal):
    (terminal.folder / "mine").mkdir()
    terminal("rules", "new", "base", "--from", "d6")
    terminal("rules", "new", "mine/more.toml", "--from", "base.toml")
    assert terminal.json("check", "mine/more.toml:task", "--dice", "5")["grade"] == "success"
    before = (terminal.folder / "base.toml").read_bytes()
    assert "already exists" in terminal.refusal("rules", "new", "base.toml")
    assert (terminal.folder / "base.toml").read_bytes() == before
    assert "over-under" in terminal.refusal("rules", "new", "other.toml", "--from", "overunder")
    assert not (terminal.folder / "other.toml").exists()


@pytest.mark.parametrize(
    ("lines", "chance"),
    [
        ('succeeds = "2-in-6"', "1/3"),
        ('succeeds = "15%"', "3/20"),
        ('roll = "d6"\nsucceeds = "5+"', "1/3"),
        ('roll = "d20"\nsucceeds = "1–3"', "3/20"),
        ('roll = "2d6"\nsucceeds = "7 or less"', "7/12"),
        ('roll = "d6"\noutcomes = "when | grade\\n1 | success\\nelse | failure"', "1/6"),
        ('roll = "d6"\noutcomes = "when | grade\\n1-2 | success\\n3-6 | failure"', "1/3"),
    ],
)
def test_short_forms(book, lines, chance):
    assert tenfoot.odds(book(f"[check.it]\n{lines}") + ":it").success == Fraction(chance)


@pytest.mark.parametrize(
    "table",
    [
        "2d6 | Mood\n2-6 | sour\n7-12 | sweet",
        "| **2d6** | **Mood** |\n|:--|---|\n| 2–6 | sour |\n| 7–12 | sweet |",
        "Moods\t\n2d6\tMood\n\t\n2 to 6\tsour\n7+\tsweet",
        "\t\tRoll (2d6)\tMood\tNotes\n\t\t6 or less\tsour\tRun.\n\t\t7 and up\tsweet\t",
        "  2D6 Roll    Result\n  up to 6     sour\n  otherwise   sweet",
        "2d6 + bonus | Mood\n6- | sour\n7-8 | sweet\n9+ | sweet",
    ],
)
def test_pasted_outcomes(book, table):
    path = book(f'[check.mood]\nask.bonus = 0\noutcomes = """\n{table}\n"""')
    assert tenfoot.odds(f"{path}:mood").results == {"sour": Fraction(5, 12), "sweet": Fraction(7, 12)}


def test_a_check_s_own_roll_wins_over_the_dice_in_a_heading(book):
    path = book('[check.mood]\nroll = "2d6 + 1"\noutcomes = "2d6 | Mood\\n2-6 | sour\\n7+ | sweet"')
    assert tenfoot.check(f"{path}:mood", dice=[3, 3]).result == "sweet"


@pytest.mark.parametrize(
    "table", ["Level\tChance\n1st\t15%\n2–3\t25%", "| | Chance |\n|-|-|\n| 1 | 15+ |\n| 2+ | 25+ |"]
)
def test_pasted_tables(book, table):
    path = book(f'table.t = """\n{table}\n"""\n[check.it]\nask.level = 1\nroll = "d%"\nsucceeds = "roll <= t[level]"')
    assert [row.odds.success * 100 for row in tenfoot.compare(f"{path}:it", level="1..3").rows] == [15, 25, 25]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    text = 'name = "Søren’s rules"\n[check.mood]\noutcomes = """\nd6 | Mood\n1–2 | sour\n3–6 | sweet\n"""\n'
    (path := tmp_path / "house.toml").write_text(text, encoding, newline="\r\n")
    assert Rules.load(str(path)).books[-1].title == "Søren’s rules"
    assert tenfoot.odds(f"{path}:mood").results["sour"] == Fraction(1, 3)


def test_an_example_can_give_a_list_and_a_rounded_percentage():
    text = """[check.it]
ask.gear = "list"
roll = "d6"
succeeds = "roll <= count(gear)"
examples = "given | odds\\ngear = rope, lamp | 33%\\ngear = rope, lamp, advantage | 55.6%"
"""
    assert proof_of(text).examples == 2


def test_in_a_campaign_a_check_s_name_can_start_like_dice(terminal, book):
    path = book('[check.2d6-skill]\nroll = "2d6"\nsucceeds = "8+"')
    tenfoot.new_campaign(terminal.folder / "keep.tenfoot", path)
    assert terminal.json("odds", "2d6-skill")["rows"][0]["success"] == "5/12"
