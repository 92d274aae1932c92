"""The printed sheet, and the plain words on it."""

import re
import tomllib
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest
from playing import sheet_markdown

from tenfoot.export.printed.writing import sheet_html
from tenfoot.rulebook.effects.trigger_names import OF_CONDITIONS
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, bundled_names
from tenfoot.text.checks import in_plain_words
from tenfoot.text.rules import RulesInWords

PARTY = tomllib.loads((Path(__file__).parent.parent / "data" / "party.toml").read_text("utf-8"))["character"]
HOUSE = """
setting.grim = false
table.doors = "level | target | noise\\n1-3 | 5+ | 2\\n4+ | NA | 1"
[check.it]
ask.level = 1
ask.pace = ["slow", "brisk", "fast"]
ask.lit = true
ask.armed = { default = true, about = "Whether the character has a weapon." }
roll = "d6"
"""


def words_of(rules, name):
    return [str(line) for line in in_plain_words(rules.check(name), rules).lines]


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("roll + level >= 5", "the roll plus the level is 5 or more"),
        ("roll >= (6 if grim else 2 + 2)", "the roll is 4 or more"),
        ("grim and lit or roll = 1", "the roll is 1"),
        ("not (roll < level or lit)", "the roll is at least the level and “lit” does not apply"),
        ("lit and (roll = 1 or not armed)", "“lit” applies and (the roll is 1 or the character has no weapon)"),
        ("roll > (level + 1) / 2", "the roll is over (the level plus 1) divided by 2, rounded down"),
        ("roll - (level - 1) > 2", "the roll minus (the level minus 1) is over 2"),
        ("roll <= min(level, 4)", "the roll is at or under (the lower of the level and 4)"),
        ("roll >= doors[level].target", "the roll is at least what the Doors table gives under “target” for the level"),
        ("roll >= doors[2].target", "the roll is 5 or more"),
        ("not has(doors[level].target)", "the Doors table has no entry for the level"),
        ("pace not in ['slow', 'fast']", "the pace is not slow or fast"),
        ("shift(pace, -1) = 'slow'", "(the pace, moved toward slow by 1) is slow"),
        ("'rope' in me.gear", "the character's gear includes rope"),
        ("4d6kh3 > foe.HD", "the highest 3 of 4d6 is over the opponent's HD"),
        ("dice(level, 6) > 9", "as many d6 as the level is over 9"),
        ("roll <= either(me.level, 2)", "the roll is at or under (the character's level, or failing that 2)"),
        ("roll > levels(me, 'tired')", "the roll is over the character's levels of tired"),
        ("roll = most(d6)", "the roll is the most that a d6 can come to"),
        ("highest(rolls(3, 2d6)) > 9", "the highest of 3 rolls of 2d6 is over 9"),
        ("roll < thing(me.gear, 'rope').count", "the roll is under the count of the rope in the character's gear"),
        ("'rope' in without(me.gear, ['pole'])", "the character's gear other than pole includes rope"),
        ("tried and level > last.level", "the character has tried here before and the level is over the level at"),
    ],
)
def test_formulas_in_words(book, formula, words):
    rules = Rules.load(book(f'{HOUSE}succeeds = "{formula}"'))
    assert any(line.startswith(f"If {words}") for line in words_of(rules, "it")), words_of(rules, "it")


def test_every_trigger_has_words_of_its_own():
    rules = Rules.load("classic")
    rows = "\\n".join(f"{when} | Hark." for when in OF_CONDITIONS)
    book = Book.of("harking", f'[condition.alert]\nrules = "when | say\\n{rows}"')
    [line] = RulesInWords(Game(Rules([*rules.books, book])), secrets=True).parts([book])["Conditions"]
    assert line.text.count("Hark.") == len(OF_CONDITIONS)
    assert not re.search(r"\b(I|my)\b", line.text)


@pytest.mark.parametrize(("section", "when"), [("clock", "day ends"), ("party", "day ends"), ("travel", "day starts")])
def test_a_table_that_only_a_rule_rolls_is_kept_from_the_players(book, section, when):
    table = 'table.omens = "d2 | omen\\n1 | a crow\\n2 | a comet"'
    rules = Rules.load(book(f"""builds_on = "bx"\n{table}\n{section}.rules = "when | do\\n{when} | roll('omens')" """))
    assert "a comet" not in sheet_markdown(rules)
    assert "a comet" in sheet_markdown(rules, secrets=True)


CURSED = """
setting.curse = { default = 7391, secret = true }
setting.grim = false
sheet.rules = "when | if | do\\nday ends | | hurt(curse)\\nturn ends | grim | hurt(4826)"
condition.hexed = { adds.attack = "0 - curse" }
item.charm = { about = "Cold.", worn = "hexed" }
item.wand = { charges = 3, do = "heal(curse)" }
item.tonic = { do = "heal(1)" }
spell.hex = { do = "hurt(curse)" }
check.luck = { succeeds = "d100 > 3", note = "Beware {curse}." }
"""


def test_no_rule_gives_away_a_secret_setting(book):
    rules = Rules.load(book(CURSED))
    assert "7391" not in sheet_markdown(rules)
    assert "take the curse damage" in sheet_markdown(rules)
    assert "7391" in sheet_markdown(rules, secrets=True)


def test_a_row_that_the_settings_switch_off_is_not_printed(book):
    assert "4826" not in sheet_markdown(Rules.load(book(CURSED)))
    assert "4826" in sheet_markdown(Rules.load(book(CURSED), {"grim": True}))


def test_only_an_item_that_is_used_up_is_said_to_be(book):
    rules = Rules.load(book(CURSED))
    items = RulesInWords(Game(rules), secrets=False).parts(rules.books[-1:])["Items"]
    assert list(map(str, items)) == [
        "Charm: Cold.",
        "Wand: Regain the curse hp. Each use takes a charge.",
        "Tonic: Regain 1 hp. It is used up.",
    ]


def test_the_words_follow_the_settings_in_force():
    by_ladder = " ".join(words_of(Rules.load("d6"), "task"))
    by_level = " ".join(words_of(Rules.load("d6", {"levelling": "table", "class_advantage": True}), "task"))
    assert "Ladder table" in by_ladder
    assert not re.search("Levels table|Advantage|the target is 1 or less", by_ladder)
    assert "Ladder table" not in by_level
    assert all(words in by_level for words in ("Levels table", "Advantage", "the target is 1 or less"))


def test_dice_that_are_rolled_once_are_named_once(book):
    rules = Rules.load(book('[check.it]\nlet.luck = "d4"\nsucceeds = "luck = 1 or luck = 4"'))
    assert words_of(rules, "it")[:2] == ["Luck: a d4.", "If the luck is 1 or the luck is 4: Success."]


def test_checks_that_share_a_rule_say_it_once_and_in_order():
    text = sheet_markdown(Rules.load("dungeoneering"))
    assert text.count("If the roll plus the modifier is at least the target") == 1
    assert text.index("no entry for the level") < text.index("at least the target") < text.index("Otherwise")
    assert "before the next dungeon turn" in text.partition("### Sneak")[2].partition("###")[0]


def test_checks_whose_rows_would_be_read_out_of_order_are_each_given_whole(book):
    rows = "when | grade\\n6 | critical\\nroll >= target | success\\notherwise | failure"
    easy = f'check.easy = {{ roll = "d6", let.target = 3, outcomes = "{rows}" }}'
    text = sheet_markdown(Rules.load(book(easy + '\ncheck.hard = { like = "easy", let.target = 5 }')))
    assert "1. **If the roll is 6:** Critical.\n2. **If the roll is 5 or more:** Success." in text


def test_a_sheet_has_chances_tables_settings_rulings_and_credits():
    text = sheet_markdown(Rules.load("dungeoneering", {"untrained": "level-1"}))
    assert "| Hear noise | 20 | 20 | 35 | 35 | 35 | 35 | 50 |" in text
    assert "| 4 | 14 | 14 | 14 | 14 | 14 | 5 |" in text
    assert "**Untrained:** level-1." in text
    assert "Levels above 14 use the row for 14." in text
    assert "charm-monster.blogspot.com" in text


def test_a_check_can_choose_its_table_of_chances(book):
    check = '[check.it]\nask = { a = 0, b = 0, c = 0 }\nroll = "d10"\nsucceeds = "roll <= a + b + c"\nchances = '
    text = sheet_markdown(Rules.load(book(check + '"b = 1..3, a = 0, 5, c = 1"')))
    assert "with c 1.\n\n| B | 1 | 2 | 3 |" in text
    assert "| A 5 | 70 | 80 | 90 |" in text
    assert "percent" not in sheet_markdown(Rules.load(book(check + '"none"')))


def test_a_card_has_its_character_s_own_chances():
    rules = Rules.load("over-under,dungeoneering")
    card = sheet_markdown(rules, [rules.sheets.new(PARTY[0])]).partition("### Edda")[2]
    assert "| Test | 80% | 50% | 60% | 45% | 50% | 40% |" in card
    assert all(line in card for line in ("**Pick locks:** 35%", "**Sneak:** untrained", "**Attack:** 85%"))


def test_a_characters_chances_leave_out_the_referees_own_rolls():
    rules = Rules.load("bx")
    paper = sheet_markdown(rules, [rules.sheets.new({"name": "Hild", "class": "fighter", "STR": 12})])
    card = paper.partition("## Characters")[2]
    assert "Force door" in card and "Wilderness encounter" not in card


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names, self.attributes = [], set()
        self.feed(html)

    def handle_starttag(self, name, attributes):
        self.names.append(name)
        self.attributes |= {attribute for attribute, _ in attributes}


@pytest.mark.sweep(8, always=["always-hit", "fumbles"])
@pytest.mark.parametrize("name", bundled_names())
def test_every_bundled_book_prints_with_no_formula_left_in_it(name):
    rules = Rules.load(name)
    html = sheet_html(rules)
    assert rules.books[-1].title in html
    assert not re.search(r"[{}\[\]]|[<>]=|&[lg]t;=|\b(me|foe)\.\w", html.partition("<body>")[2])


def test_users_text_stays_text_and_the_page_stands_alone(book):
    evil = "<script>x</script><img src=x style=y>"
    rules = Rules.load(
        book(f'name = "{evil}"\nruling.r = "{evil}"\ntable.t = "a | b\\nc | {evil}"\n{HOUSE}succeeds = "5+"')
    )
    party = [rules.sheets.new({"name": evil})]
    tags = Tags(sheet_html(rules, party))
    assert tags.names.count("style") == 1
    assert not {"script", "img", "link"} & set(tags.names)
    assert not {"style", "src", "href"} & tags.attributes
    assert not re.search(r"(?<!\\)<(script|img)", sheet_markdown(rules, party))


@pytest.fixture
def printer(browser):
    with closing(browser.new_page()) as page:

        def print_to_pdf(html):
            page.set_content(html)
            return [page.pdf(format=paper) for paper in ("A4", "Letter")]

        yield print_to_pdf


@pytest.mark.parametrize("system", ["d6", "dungeoneering", "over-under"])
def test_each_system_fits_one_page_of_a4_and_of_letter(printer, system):
    assert [len(re.findall(rb"/Type\s*/Page\b", pdf)) for pdf in printer(sheet_html(Rules.load(system)))] == [1, 1]


def test_in_a_campaign_it_prints_the_rules_in_use(terminal, campaign):
    terminal("sheet", "-o", "table.md", "--characters", "--set", "critical=maximum")
    text = (terminal.folder / "table.md").read_text("utf-8")
    assert all(words in text for words in ("Over/under", "Dungeoneering", "**Critical:** maximum", "### Søren"))
    terminal("sheet", "d6", "-o", "table.md")
    assert "Edda" not in (terminal.folder / "table.md").read_text("utf-8")


def test_rules_show_gives_the_outcomes(terminal):
    assert "If the roll plus the bonus is over 15: Success." in terminal("rules", "show", "cookbook")


def test_the_players_sheet_is_the_same_whatever_a_secret_setting_is(book):
    house = book(
        'setting.alert = { default = 1, secret = true }\ncheck.slip = { roll = "d6", succeeds = "roll > alert" }'
    )
    assert sheet_html(Rules.load(house, {"alert": 2})) == sheet_html(Rules.load(house, {"alert": 5}))


@pytest.mark.parametrize("name", ["sheet.html", "sheet.md"])
def test_a_sheet_with_secrets_never_replaces_the_players(terminal, name):
    for words in (["--secrets"], ["--secrets"], []):
        terminal("sheet", "d6", "-o", name, *words)
    assert "is the players' copy" in terminal.refusal("sheet", "d6", "-o", name, "--secrets")
