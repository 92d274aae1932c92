"""Rolling tables: nesting, numbers appearing, odds, draws, secrecy, and the fights that they start."""

import random
from collections import Counter
from fractions import Fraction

import pytest
from playing import seen_by_players, state_of, status

import tenfoot
from tenfoot import TenfootError

MARSH = """
## Marsh
d4 | Meet
1-2 | [[Slimes]]
3 | fog for 1d6 hours
4 | [[Marsh]]

## Slimes
d2 | Which
1 | 1d4 night slimes
2 | a mint jelly and 2 silver slimes
"""


def one(cell):
    return f"d2 | Find\n1-2 | {cell}"


def met(evening):
    return Counter(
        each.name.rstrip(" 0123456789") for each in status(evening.campaign).creatures if each.side != "party"
    )


def test_links_are_rolled_from_first_to_last():
    page = "# Name\nd2 | x\n1-2 | [[First]] the [[last|epithet]]\n# First\n- Ann\n- Bo\n# Last\n- Bold\n- Meek"
    rolled = tenfoot.roll_table(page, dice=[1, 2, 1])
    assert (rolled.text, rolled.working) == ("Bo the Bold", ["Name (1d2): 1", "First (1d2): 2", "Last (1d2): 1"])


def test_a_link_to_no_table_is_said_to_be_one():
    rolled = tenfoot.roll_table(one("[[Old Tom|a hermit]]"), dice=[1])
    assert (rolled.text, rolled.missing) == ("a hermit", ["Old Tom"])


@pytest.mark.parametrize(
    ("cell", "faces", "text", "monsters"),
    [
        ("1d4 night slimes", [3], "3 night slimes", ["3 Night Slime"]),
        ("2-8 goblins with 1d4 wolves", [1, 2, 4], "3 goblins with 4 wolves", []),
        ("Mint Jelly (1d6)", [5], "Mint Jelly (5)", ["5 Mint Jelly"]),
        ("Jelly, Mint* (2-5)", [2], "Jelly, Mint* (3)", ["3 Mint Jelly"]),
        ("Mint Jelly x3", [], None, ["3 Mint Jelly"]),
        ("tracks of a mint jelly", [], None, []),
        ("Mint Jelly", [], "Mint Jelly", ["1 Mint Jelly"]),
        ("two mint jellies eating a boot", [], None, ["2 Mint Jelly"]),
        ("a pit: 1d6 damage, stuck for 1d4 turns", [], None, []),
        ("1d4 days of rain", [], None, []),
        ("Sword (1d8), 3d6 gp", [], None, []),
        ("2 mint jelly stains", [], None, []),
        ("mint jelly tracks", [], None, []),
        ("[[2d6]] gp", [3, 4], "7 gp", []),
    ],
)
def test_numbers_appearing_are_rolled_and_other_dice_are_not(cell, faces, text, monsters):
    rolled = tenfoot.roll_table(one(cell), dice=[1, *faces])
    assert (rolled.text, [each.lower() for each in rolled.monsters]) == (text or cell, [m.lower() for m in monsters])


@pytest.mark.parametrize(
    ("cell", "groups"),
    [
        ("1 hydra HD=5", ["1 Hydra HD=5"]),
        ("Hydra HD = 5.", ["1 Hydra HD=5"]),
        ("Hydra (HD=5, morale=12)", ["1 Hydra HD=5 morale=12"]),
        ("2 hydras in a pool HD=6 and an ogre hp=9", ["2 Hydra HD=6", "1 Ogre hp=9"]),
        ("a 7 HD hydra", ["1 Hydra hit_dice=7"]),
        ("Hydra, 7 HD", ["1 Hydra hit_dice=7"]),
        ("2 orcs (hp 6, 4), 3 goblins", ["2 Orc hp=6,4", "3 Goblin"]),
        ("2 orcs by a spring that heals 5 hp", ["2 Orc"]),
    ],
)
def test_a_row_s_figures_go_with_its_monsters(bx, cell, groups):
    game = bx()
    assert "without" not in game("roll-table", text=one(cell), seed=1)
    with game.campaign.look() as state:
        assert list(state.world.at_hand) == groups


def test_a_figure_reaches_the_fight_and_one_that_does_not_fit_is_said(bx):
    game = bx()
    said = game("roll-table", text=one("an ogre (AC 2, hp 31, MV 90) colour=red"), seed=1)
    assert "Ogre is met without the row's AC 2, MV 90 and colour=red." in said
    game("start-fight", seed=1)
    assert game.fighter("Ogre").max_hp == 31


def test_a_bare_name_has_its_number_appearing_rolled(bx):
    game = bx()
    said = game("roll-table", 1, 3, 4, *[3] * 6, text=one("Goblins"))
    assert "Goblin, number appearing (2d4): 7" in said and "at hand: 7 Goblins." in said


def test_a_column_of_numbers_appearing():
    rolled = tenfoot.roll_table("d2 | Monster | No. | Damage\n1-2 | Mint Jelly | 1d6 | 1d8", dice=[1, 4])
    assert (rolled.text, rolled.monsters[0].lower()) == ("Monster: Mint Jelly; No.: 4; Damage: 1d8", "4 mint jelly")


def test_a_modifier_stops_at_the_ends_and_counts_along_d66():
    table = "d6 | x\n1-5 | low\n6 | high\n7+ | beyond"
    assert [tenfoot.roll_table(table, modifier=m, dice=[5]).text for m in (-9, 1, 9)] == ["low", "high", "beyond"]
    assert tenfoot.roll_table("d66 | x\n11-16 | a\n21-66 | b", modifier=1, dice=[1, 6]).text == "b"
    assert tenfoot.table_odds(table, modifier=2).results == {
        "low": Fraction(1, 2),
        "high": Fraction(1, 6),
        "beyond": Fraction(1, 3),
    }


def test_odds_go_through_the_nesting_and_rolling_again():
    assert list(tenfoot.table_odds(MARSH).results.values()) == [Fraction(1, 3)] * 3


@pytest.mark.parametrize("seed", range(5))
def test_odds_agree_with_rolls(seed):
    rng = random.Random(seed)
    cells = ["x", "y", "[[A]]", "[[B]]", "[[C]]", "[[D]][[D]]"]
    page = (
        "".join(f"# {name}\n2d2|r\n2|{rng.choice(cells)}\n3|{rng.choice(cells)}\n4|z\n" for name in "ABC")
        + "# D\n- p\n- q"
    )
    odds, rolled = tenfoot.table_odds(page).results, Counter(tenfoot.roll_table(page, seed=n).text for n in range(300))
    assert sum(odds.values()) == 1 and set(rolled) <= set(odds)
    assert all(abs(rolled[text] / 300 - chance) < 0.1 for text, chance in odds.items())


@pytest.mark.parametrize("ask", [tenfoot.roll_table, tenfoot.table_odds])
def test_tables_without_end_or_that_explode_are_refused_by_name(ask):
    with pytest.raises(TenfootError, match="Maze"):
        ask("# Maze\n- [[Hall]]\n- a [[Maze]]\n# Hall\n- [[Maze]]\n- [[Maze]]!")
    bomb = "".join(f"# Bomb{n}\n- {f'[[Bomb{n + 1}]]' * 9}\n- {f'[[Bomb{n + 1}]] ' * 8}\n" for n in range(30))
    with pytest.raises(TenfootError, match="Bomb0"):
        ask(f"{bomb}# Bomb30\n- a\n- b")


def test_a_roll_is_secret_until_revealed_and_starts_the_fight(evening):
    game, other = evening(), evening()
    before = seen_by_players(game.campaign)
    for each, faces in [(game, (1, 1, 3)), (other, (3,))]:
        each("import-tables", text=MARSH)
        each("roll-table", *faces, table="marsh")
        assert seen_by_players(each.campaign) == before
    game("roll-table", 3, table="marsh")
    game("undo")
    game("reveal")
    assert "Revealed: Marsh: 3 night slimes'" in str(seen_by_players(game.campaign))
    game("start-fight", seed=1)
    assert list(met(game).values()) == [3]
    with pytest.raises(TenfootError, match="Name the monsters"):
        game("reinforce")
    game("roll-table", 2, table="slimes")
    game("reinforce", seed=1)
    assert sorted(met(game).values()) == [1, 2, 3]


def test_importing_is_one_step_and_a_fault_saves_nothing(evening):
    game = evening()
    before, page = state_of(game.campaign), MARSH + "\n## Holed\nd6 | x\n1-3 | a\n5-6 | b"
    with pytest.raises(TenfootError, match="Holed: Nothing covers 4"):
        game("import-tables", text=page)
    assert game("import-tables", text=page, skip=True) == "Imported Marsh and Slimes."
    assert "Holed" in game.reply.notices[0]
    with pytest.raises(TenfootError, match="already a table called Marsh"):
        game("import-tables", text=MARSH)
    game("undo")
    assert state_of(game.campaign) == before


def test_a_long_table_is_kept_whole_and_leaves_nothing_when_replaced(evening):
    game, text = evening(), "".join(f"{n}\trow {n}\n" for n in range(1, 10_001))
    before = state_of(game.campaign)
    game("import-tables", text=text, name="Long")
    assert all(f"row {n} " in game("roll-table", n, table="long") for n in (1, 50, 51, 9_999, 10_000))
    assert [row.low for row in tenfoot.campaign_tables(game.campaign)["Long"].ways[0].rows] == list(range(1, 10_001))
    game("import-tables", text="- a\n- b", name="Long", replace=True)
    assert len(state_of(game.campaign)["rows"]) == 1
    game("remove-table", name="long")
    assert state_of(game.campaign) == before


def test_draws_never_repeat_until_they_are_put_back(evening):
    game = evening()
    game("import-tables", text="3d6 | Rumour\n" + "".join(f"{n} | tale {n}\n" for n in range(3, 19)))
    game("roll-table", 1, 1, 1, table="rumour", draw=True)
    assert "3, drawn already" in game("roll-table", 1, 1, 1, 1, 1, 2, table="rumour", draw=True)
    game("roll-table", table="rumour", draw=True, times=14, seed=2)
    assert {each["text"] for each in game.reply.facts["results"]} == {f"tale {n}" for n in range(5, 19)}
    with pytest.raises(TenfootError, match="too few rows left"):
        game("roll-table", table="rumour", draw=True, seed=1)
    game("reset-table", name="rumour")
    assert "tale 3" in game("roll-table", 1, 1, 1, table="rumour", draw=True)


TRAPS = 'd2 | Trap | do\n1 | a pit | hurt(1d6)\n2 | a bell | summon(2, "mint jelly")'


def test_a_row_does_things(evening):
    game = evening()
    game("import-tables", text=TRAPS)
    name = next(iter(state_of(game.campaign)["character"].values()))["sheet"]["name"]
    hp = game[name]["hp"]
    assert "not done: hurt(1d6)" in game("roll-table", 1, table="trap")
    game("roll-table", 1, 2, table="trap", who=[name], open=True)
    assert game[name]["hp"] == hp - 2
    assert "at hand: 2 mint jellies" in game("roll-table", 2, table="trap").lower()
    with pytest.raises(TenfootError, match=r"Bad, at 1.*hurts"):
        game("import-tables", text="d1 | x | do\n1 | a | hurts(1)", name="Bad")


def test_a_rule_rolls_a_table_in_secret(evening):
    game = evening(house='[clock]\nrules = """\nwhen | do\nevery turn | roll("marsh", -1)\n"""')
    assert "no table called marsh" in game("turn")
    game("import-tables", text=MARSH)
    assert "3 night slimes" in game("turn", 3, 1, 3)
    assert "slime" not in str(seen_by_players(game.campaign)).lower()
    game("start-fight", seed=1)
    assert list(met(game).values()) == [3]


def test_a_forecast_plays_the_campaign_s_tables(terminal, book):
    house = (
        '[monster.trapper]\nlike = "mint jelly"\nrules = """\nwhen | who | do\nfight starts | party | roll("doom")\n"""'
    )
    terminal("new", "a.tenfoot", "--rules", f"classic,{book(house)}")
    terminal("table", "import", "-", typed='d1 | Doom | do\n1 | the roof falls | out("dead")')
    assert terminal.json("forecast", "trapper", "--fights", 20)["win"] == 0


def test_the_terminal(terminal, campaign):
    (terminal.folder / "marsh.md").write_text(MARSH, "utf-8")
    assert [each["dice"] for each in terminal.json("table", "read", "marsh.md")["tables"]] == ["1d4", "1d2"]
    assert terminal.json("table", "roll", "marsh.md", "--dice", 3)["text"] == "fog for 1d6 hours"
    assert terminal.json("table", "list", "marsh")["tables"] == []
    terminal("table", "import", "marsh.md")
    assert terminal.json("table", "list", "marsh")["tables"] == [{"name": "Marsh", "dice": "1d4", "rows": 3}]
    assert terminal("table", "list", "marsh").split() == ["Marsh", "1d4", "3", "rows"]
    assert "[[Slimes]]" in terminal("table", "show", "marsh")
    assert terminal.json("odds", "marsh")["results"]["1d4 night slimes"] == "1/3"
    assert "2 night slimes" in terminal("table", "roll", "marsh", "--real", typed="1\n1\n2\n")
    assert "2 night slimes" in terminal("forecast", "--fights", 20).lower()
    assert "2 night slimes" in terminal("fight", "start", "--seed", 1).lower()
    terminal("table", "remove", "slimes")
    assert "Marsh" in terminal.refusal("table", "roll", "mash")


def test_into_a_rulebook(terminal, book):
    path = book("# Mine.\n[check.luck]\nsucceeds = '1-in-6'\n")
    page = MARSH + '\n# Odd\nd66 | Find | No.\n11-36 | a "b" \\| c\\d | 1\n41-66 | e | few\n# Pairs\n1,3 x\n2,4 y'
    terminal("table", "import", "-", "--into", path, typed=page)
    assert "already" in terminal.refusal("table", "import", "-", "--into", path, typed=MARSH)
    terminal("rules", "check", path)
    roll = ("table", "roll", "--rules", path)
    assert terminal.json(*roll, "marsh", "--dice", "1,1,4")["text"] == "4 night slimes"
    assert terminal.json(*roll, "odd", "--dice", "3,6", "--column", "find")["text"] == 'a "b" | c\\d'
    terminal("sheet", path, "-o", "sheet.md")
    assert "slime" not in (terminal.folder / "sheet.md").read_text("utf-8")


def test_a_rulebook_s_tables_take_the_same_forms(book):
    path = book(
        '[table.finds]\nrows = """\n1. ash\n2. bone\n"""\n'
        '[table.names]\nrows = """\nd66 | Name | d66 | Name\n11-36 | Ann | 41-66 | Bo\n"""\n'
        '[check.find]\noutcomes = """\nd66 | result\n11-36 | {finds[2]}\n41-66 | {names[roll]}\n"""'
    )
    assert [tenfoot.check(f"{path}:find", dice=faces).result for faces in ([3, 6], [4, 1])] == ["bone", "Bo"]


def test_braces_in_a_table_do_not_pass_the_check(terminal, book):
    path = book('[table.a]\nrows = """\nd2 | x\n1-2 | {b[d2]}\n"""\n[table.b]\nrows = """\nd2 | x\n1-2 | y\n"""')
    done = terminal.run("rules", "check", path)
    assert done.returncode and "{b[d2]}" in done.stdout + done.stderr and "[[Name]]" in done.stdout + done.stderr


def test_the_sheet_leaves_out_what_a_rule_rolls_and_what_that_calls(terminal, book):
    path = book(
        '[table.a]\nrows = """\nd2 | x\n1-2 | hush [[b]]\n"""\n[table.b]\nrows = """\nd2 | x\n1-2 | hush\n"""\n'
        '[clock]\nrules = """\nwhen | do\nevery turn | roll("a")\n"""'
    )
    terminal("sheet", path, "-o", "sheet.md")
    assert "hush" not in (terminal.folder / "sheet.md").read_text("utf-8")


def test_revealing_twice_gives_away_no_older_roll(evening):
    game = evening()
    game("import-tables", text="- the duke did it\n- fog", name="Rumours of the marsh")
    game("roll-table", 1, table="rumours")
    game("roll-table", 2, table="rumours")
    game("reveal")
    with pytest.raises(TenfootError, match="revealed already"):
        game("reveal")
    assert "duke" not in str(seen_by_players(game.campaign))


def test_a_link_need_not_repeat_the_dice_in_a_title():
    assert (
        tenfoot.roll_table("# Tomb\n- [[Goods]]\n- [[Goods]]\n## Goods (d2)\n1. a ring\n2. a cup", dice=[1, 2]).text
        == "a cup"
    )


def test_an_edit_that_changes_the_title_renames_the_table_and_spares_the_others(evening):
    play = evening("classic")
    play("import-tables", text=MARSH)
    with pytest.raises(TenfootError, match="already a table called Slimes"):
        play("import-tables", text=f"# Slimes\n{one('mud')}", was="Marsh")
    play("import-tables", text=f"# Slimes\n{one('mud')}\n# Bog\n{one('peat')}", was="Marsh", skip=True)
    assert "Marsh" in tenfoot.campaign_tables(play.campaign)
    play("import-tables", text=f"# Fen\n{one('mud')}", was="Marsh")
    assert sorted(tenfoot.campaign_tables(play.campaign)) == ["Bog", "Fen", "Slimes"]
    assert "calls for Marsh needs the new name" in play.reply.notices[0]
