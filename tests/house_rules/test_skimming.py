"""A book that was checked before is read only in the parts that are wanted, and comes out the same."""

import json
import random
from pathlib import Path

import pytest

import tenfoot
from tenfoot.campaign import book_index, state
from tenfoot.rulebook import table_sections
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source import skimming
from tenfoot.rulebook.source.books import Book, bundled_names, bundled_text, open_stack, stack

SEVEN = Path(__file__).parent.parent / "data" / "seven.toml"
DEFERRED = ("monster", "spell", "item", "condition", "trait", "table", "ruling")

AWKWARD = [
    '[monster.plain]\nabout = "It says \\"[monster.no]\\" # and more\\\\"',
    '[ monster . "Rat, Giant.]" ] # it\'s [big] """\nhp = 3',
    "  [monster.'back\\slash']\n\thp = 4",
    '["item"."caf\\u00e9 \\"x\\""]\nkept = true',
    '[item.long]\nabout = """\n[item.inside]\n\\"""\n[check.inside]\n\'\'\'\\\n  ""quoted"""""',
    "[SPELL.long]\nabout = '''\n[spell.inside]\n\"\"\"\\'''''",
    '[SPELL.empty]\nabout = ""\nrange = \'\'\nsay = """"""',
    '[[monster.plain.attacks]]\nname = "bite"\n[[monster.plain.attacks]]\nname = "claw"',
    "[monster.plain.other]\nsmell = 'foul'",
    '[trait.lists.ask.x]\ndefault = [\n["monster"],\n[1.5] # a comment\n,\n[["item"]]\n\n]\nabout = "after"',
    '[check.lists.ask.x]\ndefault = [\n  ["table"]\n]\nabout = "after"',
    '[ruling.note]\nsays = """\n[monster.ghost]\nhp = 1\n"""',
    "# [monster.commented]\n",
    '[table.crlf]\r\nrows = """\r\na | b\r\n1 | 2\r\n"""\r',
    "[item.bare]",
]


def assert_read_alike(text):
    whole, skimmed = Book.of("house", text), Book.sound("house", text)
    assert not whole.flaws
    assert skimmed.contents.written() == whole.contents.written()
    for heading in DEFERRED:
        assert list(getattr(skimmed.contents, heading)) == list(getattr(whole.contents, heading))


@pytest.mark.parametrize("name", [*bundled_names(), "defaults"])
def test_a_bundled_book_is_read_alike(name):
    assert_read_alike(bundled_text(name))


def test_any_way_of_writing_toml_is_read_alike():
    luck = random.Random(1)
    for _ in range(200):
        assert_read_alike("\n".join(["format = 1", *luck.sample(AWKWARD, luck.randint(1, len(AWKWARD)))]))


@pytest.mark.parametrize(
    "text",
    [
        "[monster.first]\nhp = 1\n[monster]\nsecond.hp = 2",
        'monster.rat.hp = 1\n[monster.rat.other]\nsmell = "foul"',
        '[table]\nshort = "a | b"\n[table.long]\nrows = "a | b"',
        '[TABLE.long]\nrows = "a | b"\n[item.rope]\n[TABLE]\nshort = "a | b"\n[item.pole]\n[spell]',
        'ruling.dark = { says = "No." }\n[monster.rat]\nhp = 1',
    ],
)
def test_sections_without_headers_of_their_own_are_read_alike(text):
    assert_read_alike(text)


def test_sections_without_headers_of_their_own_leave_the_other_kinds_unread():
    parts = skimming.cut('[table]\nshort = "a | b"\n[monster.rat]\nhp = 1\n[table.long]\nrows = "a | b"', "house.toml")
    assert {heading: list(names) for heading, names in parts.sections.items()} == {"monster": ["rat"]}


def test_a_heading_in_two_spellings_is_refused_when_the_book_is_checked():
    with pytest.raises(tenfoot.TenfootError, match="written twice, in different letter case"):
        Book.of("house", "[Monster.rat]\nhp = 1\n[monster.bat]\nhp = 2")


def test_a_fault_that_turns_up_late_is_told_with_its_place():
    book = Book.sound("house", "[monster.rat]\nhp = 1\n[monster.bat]\nwings = 2")
    assert book.contents.monster["rat"].hp == "1"
    with pytest.raises(tenfoot.TenfootError, match=r"house, monster\.bat\.wings"):
        book.contents.monster["bat"]


def test_what_is_inherited_or_extended_is_the_same_when_read_late():
    chain = "".join(f'[item.i{number + 1}]\nlike = "i{number}"\n' for number in range(990))
    under = Book.of("under", f'[item.i0]\nabout = "Old."\n{chain}[table.t]\nsecret = true\nrows = "a | b\\nx | 1"')
    over = Book.of("over", '[item.I0]\nlike = "i990"\nkept = true\n[table.T]\nextends = true\nrows = "a | b\\ny | 2"')
    for books in (open_stack("bx,hazard-die,carousing"), stack([under, over])):
        late, early = Rules(books, sound=True), Rules(books)
        for part in ("items", "spells", "conditions", "traits"):
            assert list(getattr(late, part).items()) == list(getattr(early, part).items())
        late_tables, early_tables = (
            [(name, table.about, table.secret, table.grid.rows) for name, table in rules.tables.items()]
            for rules in (late, early)
        )
        assert late_tables == early_tables
    assert late.items["I0"][0].about == "Old."
    assert (late.tables["T"].secret, len(late.tables["T"].grid.rows)) == (True, 2)


def test_a_check_reads_no_monster_spell_item_or_trait_and_builds_no_table_that_it_does_not_use(tmp_path, monkeypatch):
    house = tmp_path / "house.toml"
    house.write_text('builds_on = "bx"\n[table.weather]\nrows = "d2 | sky\\n1 | rain\\n2 | sun"')
    campaign = tenfoot.new_campaign(tmp_path / "game.tenfoot", str(house), party=SEVEN)
    read, parse = [], skimming.parse_toml
    monkeypatch.setattr(skimming, "parse_toml", lambda text, file: read.append(text) or parse(text, file))
    grids, read_grid = [], table_sections._grid
    monkeypatch.setattr(table_sections, "_grid", lambda text: grids.append(text) or read_grid(text))
    # Rules are kept in memory by their text and settings, so this makes the next command read them afresh.
    state._rules.cache_clear()
    book_index._book.cache_clear()
    tenfoot.give(campaign, "check", check="force-door", who=["Hild"])
    headers = {line for text in read for line in text.splitlines() if line.startswith("[")}
    assert "[table.adjustments]" in headers
    assert not [each for each in headers if each.startswith(("[monster", "[spell", "[item", "[trait"))]
    assert [text for text in grids if "fighter" in text]
    assert not [text for text in grids if "d2 | sky" in text]


def test_the_rules_of_every_character_are_compiled_only_when_looked_in():
    game = Game(Rules(open_stack("bx,splintered-shields"), sound=True))
    triggers = game.character_triggers
    assert "compiled_character_triggers" not in vars(game)
    assert "I would be hurt" in triggers
    assert dict(triggers) == game.compiled_character_triggers


@pytest.mark.parametrize(
    ("rows", "column"), [("d2 | **Armor**\n1 | fur\n2 | mud", "armour"), ("1. fur\n2. mud", "result")]
)
def test_a_table_that_is_chosen_by_name_is_found_however_its_heading_is_written(rows, column):
    text = f"""
        table.decoy = "d2 | armour | result\\n1 | fur | fur\\n2 | mud | mud"
        table.wanted = {json.dumps(rows)}
        [check.look]
        ask.which = "text"
        roll = "d6"
        succeeds = 'table(which)[1].{column} = "fur"'
    """
    assert "wanted" in Rules(stack([Book.of("house", text)])).check("look").footprint.tables
