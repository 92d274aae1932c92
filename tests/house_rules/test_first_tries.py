"""Common house rules as a newcomer writes them: each plays rightly, or the check says what is amiss."""

import shutil
from pathlib import Path

import pytest

import tenfoot
from tenfoot.authoring.completions import completions
from tenfoot.authoring.proofreading.proofs import proofread
from tenfoot.dice.answers import Script, Scripted
from tenfoot.formula.faults import RulebookError
from tenfoot.rulebook.loading import load_game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, bundled, shelf, stack


def rows(under, *lines):
    return f'[{under}]\nrules = """\nwhen | if | do\n' + "\n".join(lines) + '\n"""\n'


def proof(text, base="bx"):
    book = Book.of("house", f'builds_on = ["{base}"]\n{text}')
    return proofread(book, stack([book]))


RESTING = rows("sheet", "I rest a day | me.hp < me.max_hp | heal(1d3 + me.level)")
INSTEAD = 'switches_off = ["natural healing"]\n'
TWO_DICE = rows("sheet", "I would hit | | deal(max(1, 2d8kh1 + blow.bonus))")
FALLING = rows("sheet", 'I fall | | gain("dying")')
TIMED = rows("condition.dying", 'it runs out | | out("dead")') + 'lasts = "2 rounds"\nputs_out = true\n'
DELAYED = '[item."healing potion"]\ndo = \'gain("mending")\'\n'
AWHILE = 'lasts = "1d6 rounds"\n'
REROLLED = '[sheet]\nlevel_hp = "max(0, dice(level, classes[class].die) - max_hp)"'
COUNTED = (
    rows("condition.dying", "round ends | | add(waited, 1)", 'round ends | waited = 2 | out("dead")')
    + 'lasts = "until healed"\nputs_out = true\nkeeps.waited = 0\n'
)
AT_LEVEL_2 = '[sheet]\nlevel_hp = "d4 + 4 if level = 2 else usual"'
INVERTED = """
[table.adjustments]
extends = true
rows = '''
score | modifier | doors | reaction | retainers | loyalty | XP
6-8   | -1       | 1     | -1       | 3         | 6       | +5%
'''
"""
POISONING = """
[trait.poison]
like = "poison"
about = "Save, or take damage each round."
says = ""
rules = '''
when  | if              | who    | do
I hit | fails("poison") | target | gain("poisoned", dice(me.HD, 6))
'''

[condition.poisoned]
stacks = true
keeps.dose = "1d4"
rules = '''
when       | do
round ends | hurt(dose), add(levels, -1)
fight ends | hurt(dose * levels)
'''
"""
BLEEDING = rows("condition.bleeding", "round ends | | hurt(1)") + AWHILE


def test_natural_healing_can_be_replaced(bx):
    game = bx(house=INSTEAD + RESTING)
    game.set("Osric", hp=1)
    said = game("day", 3, rest=True)
    assert "6 of 10" in said


def test_the_check_says_whether_a_row_adds_to_the_game_s_or_replaces_it():
    assert ["as well as natural healing" in each.says for each in proof(RESTING).replaces] == [True]
    assert ["switches off natural healing" in each.says for each in proof(INSTEAD + RESTING).replaces] == [True]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ('switches_off = ["natural heal"]', "switches nothing off. Did you mean"),
        (rows("sheet", "I rest a turn | | heal(2 + modifiers[me.CON])"), "write adjustments[...].modifier"),
        (rows("sheet", "I would hit | | deal(2d8kh1)"), "Add blow.bonus"),
        (rows("sheet", "I would hit | | deal(max(blow.amount, 1d6))"), "Add blow.bonus"),
        (rows("sheet", 'I hit | blow.kind = "blunt" | heal(1)'), 'call blunt damage "bashing"'),
        (rows("fight", 'I would hit | either(target.armour, "none") = "chain" | deal(1)'), "No monster has armour"),
        (DELAYED + rows("condition.mending", "it runs out | | heal(1d6)") + AWHILE, "runs out only once"),
        (BLEEDING, "Rounds pass only in a fight"),
        (INVERTED, "xp_bonus does not look in the column XP when class is elf"),
        (rows("sheet", "I fall | min(me.STR, me.CON) > 0 | stand()"), "No rule can lower STR and CON below 1"),
        (rows("sheet", 'I am hurt | me.STR < 1 | out("dead")'), "never sees 0"),
        (POISONING.replace('says = ""', ""), "still described by the old rules"),
    ],
)
def test_a_likely_slip_is_doubted(text, doubt):
    assert [doubt in each.says for each in proof(text).doubts] == [True]


@pytest.mark.parametrize(
    "text", [TWO_DICE, *(rows("sheet", f"I would hit | | deal({each})") for each in ("blow.amount + 1d6", "blow.most"))]
)
def test_dice_that_keep_their_bonuses_are_not_doubted(text):
    assert proof(text).doubts == []


@pytest.mark.parametrize(
    "text",
    [
        INVERTED + '[sheet]\nlet.xp_bonus = "adjustments[INT].XP"',
        INVERTED.replace("+5%", "-10%").replace("| 3 ", "| 4 "),
        rows("condition.bleeding", "round ends | | hurt(1)", 'fight ends | | lose("bleeding")') + AWHILE,
    ],
    ids=["value rewritten", "another column", "ends with the fight"],
)
def test_a_slip_that_is_put_right_is_not_doubted(text):
    assert proof(text).doubts == []


def test_a_trait_that_would_leave_monsters_unplayable_is_a_fault():
    with pytest.raises(RulebookError, match=r'Medusa.* could no longer be met.*like = "poison"'):
        proof(POISONING.replace('like = "poison"', ""))


def test_the_check_plays_a_trait_on_a_monster_that_has_it():
    checked = proof(POISONING)
    [row] = [each for each in checked.as_json()["rows"] if "trait.poison" in each["where"]]
    assert row["fired"] and checked.doubts == []


def test_a_changed_poison_can_deal_its_last_rounds_as_the_fight_ends(bx):
    game = bx(house=POISONING)
    game("start-fight", 6, 1, monsters=["black widow hp=20"])
    assert "poisoned" in game("attack", 19, 1, 1, 2, 1, 1, 1, 2, who="black widow", target="Osric")
    assert "Osric takes 6 damage" in game("end-fight")


def test_a_score_can_be_allowed_to_fall_to_0(bx):
    text = rows("sheet", "I am hurt | | add(me.STR, -30)", 'my STR changes | me.STR = 0 | out("dead")')
    game = bx(house=text + 'ask.STR = { min = 0, optional = true, roll = "3d6" }')
    assert "Osric is dead" in game("hurt", who="Osric", amount="1")


def test_a_row_that_sets_another_field_is_no_rival_of_the_game_s():
    assert proof(rows("sheet", "day ends | | set(me.hp, me.max_hp)")).replaces == []
    [rival] = proof(rows("sheet", "day ends | | set(me.spent, me.spent)")).replaces
    assert "as well as memorising" in rival.says


def test_the_check_quotes_the_roll_that_a_new_one_replaces():
    [replaced] = proof('[sheet]\nroll.gold = "d6"').replaces
    assert "0 if retainer else 3d6 * 10" in replaced.says
    assert proof('[sheet]\nroll.gold = "usual * 2"').replaces == []


def test_each_change_to_a_blow_shows_its_dice(bx):
    game = bx(house=TWO_DICE.replace("2d8kh1", "d8") + rows("fight", "I would hit | | deal(blow.amount * 2)"))
    game.set("Osric", STR=10)
    game("start-fight", 6, 1, monsters=["orc hp=20"])
    said = game("attack", 17, 3, 3, who="Osric")
    assert "(1d6: 3) becomes 3 (d8: 3). The damage of 3 becomes 6. Orc takes 6 bashing damage:" in said


@pytest.mark.parametrize(("level", "dice", "hp"), [(1, [2], 2), (2, [2, 1], 7), (3, [2, 1, 8], 15)])
def test_one_who_is_rolled_above_level_1_has_the_hit_points_of_each_level(level, dice, hp):
    book = Book.of("house", f'builds_on = ["bx"]\n{AT_LEVEL_2}')
    given = {"name": "Una", "class": "fighter", "level": level, "gold": 0}
    given |= dict.fromkeys(["STR", "DEX", "CON", "INT", "WIS", "CHA"], 10)
    sheet = Rules(stack([book])).sheets.new(given, Scripted(Script(faces=dice, real=True)))
    assert (sheet["hp"], sheet["max_hp"]) == (hp, hp)


def test_other_dice_keep_every_bonus(bx):
    game = bx(house=TWO_DICE)
    game.set("Osric", STR=18)
    game("condition", who="Osric", condition="weary")
    game("start-fight", 6, 1, monsters=["orc hp=20"])
    assert "Orc takes 7 bashing" in game("attack", 17, 1, 2, 5, who="Osric")


@pytest.mark.parametrize("dying", [TIMED, COUNTED], ids=["timed", "counted"])
def test_one_who_is_spared_as_they_fall_can_die_later(bx, dying):
    game = bx(house=FALLING + dying)
    game("start-fight", 6, 1, monsters=["orc hp=90"])
    game("hurt", who="Osric", amount="50")
    said = ""
    while "Round 3" not in said:
        assert "Osric is dead" not in said
        said = game("next", seed=1)
    assert "Osric is dead" in said and "Osric is back" not in said


def test_the_hit_points_of_one_level_can_differ_from_the_usual(bx):
    game = bx(house='[sheet]\nlevel_hp = "d3 + 3 if level = 2 else usual"')
    game.set("Osric", level=1, xp=900_000)
    assert "max hp 10 → 14" in game("level-up", 1, who="Osric")
    assert "max hp 14 → 20" in game("level-up", 6, who="Osric")
    game.set("Osric", level=9)
    assert "max hp 20 → 21" in game("level-up", who="Osric")


def test_a_level_can_bring_no_hit_points(bx):
    game = bx(house=REROLLED)
    game.set("Osric", level=1, xp=900_000)
    assert "max hp" not in game("level-up", 1, 1, who="Osric")
    assert "max hp 10 → 18" in game("level-up", 6, 6, 6, who="Osric")


def test_the_check_shows_a_level_being_gained():
    checked = proof('[sheet]\nlevel_hp = "d3 + 20"')
    [row] = checked.as_json()["rows"]
    assert "reaches level" in row["example"][0] and "max hp" in row["example"][1]
    assert checked.doubts == []


def test_doses_that_stack_each_take_effect(bx):
    text = DELAYED + rows("condition.mending", "it runs out | | heal(dice(levels, 6))") + AWHILE + "stacks = true"
    assert proof(text).doubts == []
    game = bx(house=text)
    game.set("Osric", hp=1, gear=["2 healing potions"])
    for _ in range(2):
        game("use", 3, who="Osric", item="healing potion")
    assert "regains 7 hp" in game("turn", 3, 4)


def test_another_attack_is_at_the_same_target_while_it_stands(bx):
    game = bx(house=rows("sheet", "I attack | blow.roll = 19 | attack()"))
    game("start-fight", 6, 1, monsters=["ogre hp=20", "orc hp=6"])
    assert game("attack", 19, 1, 2, who="Osric", target="orc").count("Osric attacks Orc") == 2
    assert "Orc is dead. Osric attacks Ogre" in game("attack", 19, 6, 2, who="Osric", target="orc")


def test_a_bonus_for_melee_lapses_while_a_weapon_is_thrown(bx):
    game = bx(house='[condition.mighty]\nwhile = "not me.ranged"\nadds.attack = 1')
    game.set("Osric", weapon="spear")
    game("start-fight", 6, 1, monsters=["orc hp=20"])
    game("condition", who="Osric", condition="throwing")
    assert "Mighty: +1" not in game("attack", 2, who="Osric")
    assert "Mighty: +1" in game("attack", 2, who="Osric")


@pytest.mark.parametrize(("monster", "taken"), [("ogre", "4 bashing damage"), ("orc", "4 damage")])
def test_a_monster_s_club_is_bashing(bx, monster, taken):
    game = bx(house=rows("sheet", 'I would be hurt | blow.kind = "bashing" | lessen(1)'))
    game("start-fight", 6, 1, monsters=[f"{monster} hp=20"])
    said = game("attack", 19, 4, who=monster, target="Osric")
    assert taken in said and ("cut to 3" in said) == (monster == "ogre")


def test_the_editor_offers_what_can_be_switched_off_and_looked_up():
    words = completions(load_game("bx"))
    assert words["switchable"]["natural healing"] == "I rest a day: heal(1d3)"
    assert "die" in words["columns_of"]["classes"] and "bashing" in words["choices"]["kind"]


SMALL_BOOKS = [name for names in shelf()["subjects"].values() for name in names if "cookbook" not in name]


@pytest.mark.sweep(3)
@pytest.mark.parametrize("name", SMALL_BOOKS)
def test_a_bundled_house_rule_raises_no_doubt_on_bx(name):
    book = bundled(name)
    assert proofread(book, stack([bundled("bx"), book])).doubts == []


def test_a_book_may_switch_off_what_only_another_game_has():
    assert proof(INSTEAD, "classic").doubts == []


def test_the_terminal_takes_a_percent_sign(terminal):
    asked = [
        "forecast",
        "4 ogres",
        "--then",
        "4 ogres",
        "--rules",
        "bx",
        "--fights",
        "20",
        "--seed",
        "1",
        "--turn-back",
    ]
    assert "50% of its hit points" in " ".join(terminal(*asked, "50%").split())


def test_a_pasted_monster_can_be_met_after_its_trait_loses_an_input(terminal, tmp_path):
    pasted, book = tmp_path / "asp.txt", tmp_path / "venom.toml"
    pasted.write_text(
        "Asp: AC 6 [13], HD 2, Att 1 × bite (1d4 + poison). Poison: save vs poison at +2 or die.", "utf-8"
    )
    book.write_text('[trait.poison]\nabout = "It stings."\n')
    terminal("new", "game", "--rules", "classic")
    terminal("monster", "import", str(pasted))
    assert "traits of Asp now follow" in terminal("rules", "adopt", str(book))
    assert "For you to play" in terminal("monster", "show", "asp")
    terminal("rules", "drop", "venom")
    assert "The save is at +2" in " ".join(terminal("monster", "show", "asp").split())


@pytest.mark.parametrize("words", ["", 'words = ["poison*"]\n'])
def test_a_pasted_monster_is_read_again_when_its_trait_gains_like(terminal, tmp_path, words):
    pasted, book = tmp_path / "asp.txt", tmp_path / "venom.toml"
    pasted.write_text("Asp: AC 6 [13], HD 2, Att 1 × bite (1d4 + poison). Poison: save at +2 or die.", "utf-8")
    book.write_text(f'[trait.poison]\nabout = "It stings."\n{words}')
    terminal("new", "game", "--rules", "classic", "--rules", str(book))
    terminal("monster", "import", str(pasted))
    book.write_text('[trait.poison]\nlike = "poison"\nabout = "It stings."\n')
    assert "traits of Asp now follow" in terminal("rules", "adopt", str(book))
    assert "The save is at +2" in " ".join(terminal("monster", "show", "asp").split())


def test_a_corrected_trait_is_not_read_again_and_the_referee_is_told(bx):
    game = bx(house='[trait.poison]\nlike = "poison"\nfinds = ""\n')
    asp = {"hit_dice": "2", "ac_ascending": 13, "attacks": [{"name": "bite", "rider": "poison, save at +2"}]}
    corrected = [{"trait": "poison", "attack": "bite", "bonus": 4}]
    game("import-monsters", monsters={"Adder": asp | {"with": corrected}})
    game("adopt", books=[{"name": "house", "text": '[trait.poison]\nlike = "poison"\n'}], replace=True)
    assert any("read poison differently in the text of Adder" in each for each in game.reply.notices)
    with game.campaign.look() as state:
        assert state.game.imported["Adder"]["with"] == corrected


def test_newer_monsters_that_a_trait_in_use_would_break_are_refused_in_its_name(tmp_path):
    """The last release took such a book."""
    old = shutil.copy(Path(__file__).parent.parent / "data" / "format-2-mid-fight.tenfoot", tmp_path)
    campaign = tenfoot.open_campaign(old)
    campaign.cancel()
    house = Book.of("numbing", '[trait.paralysis]\nabout = "It only numbs."')
    with campaign.outside_journal() as state:
        state.use_books([*state.rules.books, house])
    with pytest.raises(RulebookError, match=r'^numbing, trait.paralysis: Ghoul.*like = "paralysis"'):
        tenfoot.give(campaign, "adopt", books=[{"name": "bx"}])


@pytest.mark.parametrize("ends_turn", ["true", "false"])
def test_the_referee_is_told_of_rounds_that_no_fight_will_play(bx, ends_turn):
    game = bx(house=f"{BLEEDING}[clock]\nfight_ends_turn = {ends_turn}\n")
    game("start-fight", monsters=["orc"], seed=1)
    game("condition", who="Osric", condition="bleeding", lasts="4 rounds", seed=1)
    told_of = "Osric is bleeding, with 4 rounds left. Rounds pass only in a fight"
    assert game("end-fight", seed=1).count(told_of) == 1
    game("condition", who="Osric", condition="bleeding", lasts="for good", seed=1)
    for passing, how_long in (("turn", {"turns": 2}), ("day", {"days": 2})):
        assert game(passing, **how_long, seed=1).count("Osric is bleeding. Rounds pass") == 1
        assert not any("Rounds pass" in each.public for each in game.reply.events)
