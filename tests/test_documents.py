"""Each result is one document, and the terminal, HTML and Markdown show the same facts of it."""

import html
import re
from fractions import Fraction

import pytest

import tenfoot
from tenfoot.authoring.proofreading.proofs import proofread
from tenfoot.campaign.views.characters import character_view
from tenfoot.export.document import Bar, Chance, Form, Lines, Slot, Span, Table, paragraph, section, warning
from tenfoot.export.renderers.html import as_html
from tenfoot.export.renderers.markdown import as_markdown
from tenfoot.export.renderers.terminal import as_terminal
from tenfoot.export.results.book_contents import rulebook_document
from tenfoot.export.results.characters import character_document
from tenfoot.export.results.forecasts import findings_document
from tenfoot.export.results.monsters import monster_section, stat_block_section
from tenfoot.export.results.odds import comparison_document, totals_document
from tenfoot.export.results.proofs import proof_document
from tenfoot.export.results.random_tables import table_odds_section, table_section
from tenfoot.rulebook.characters.layout import Box, BoxGroup
from tenfoot.rulebook.loading import load_game
from tenfoot.rulebook.source.books import bundled, stack
from tenfoot.text.lines import LabelledLine
from tenfoot.text.monsters import describe

WEATHER = "2d6 Weather\n2-5 rain\n6-8 sun\n9-12 fog"


def in_a_terminal(document, width=200, **slots):
    return "\n".join(line.plain for line in as_terminal(document, width, **slots))


def on_a_page(document):
    return html.unescape(re.sub("<[^>]*>", " ", as_html(document)))


def in_markdown(document):
    return re.sub(r"\\(.)", r"\1", as_markdown(document))


def facts(text):
    """Its words and figures in order, without bars, rules or the key to a grid's shading."""
    return re.findall(r"\d+(?:[./]\d+)?%?|[^\W\d_]+", re.sub(r"[░▒▓█] \d0\+", "", text))


def playtest(monsters, *rules, **how):
    *_, settled = tenfoot.playtest(monsters, rules=rules, fights=20, seed=1, **how)
    return findings_document(settled)


def odds(*checks, **inputs):
    return comparison_document(tenfoot.compare(*checks, **inputs))


def ghoul():
    game = load_game("bx")
    return [monster_section(describe(game.bestiary, "ghoul"), game.rules)]


def rulebook(name):
    game = load_game(name)
    return rulebook_document(game, next(each for each in game.rules.books if each.name == name))


# Each result, with something that it must say.
RESULTS = {
    "dice": (lambda: totals_document(tenfoot.dice_odds("2d4")), "5 62.5% 25% 1/4"),
    "dice that succeed": (lambda: totals_document(tenfoot.dice_odds("2 in 6")), "success 33.3% 1/3"),
    "a check": (lambda: odds("over-under:test", score=13, difficulty=4), "failure overreach 30% 3/10"),
    "a range": (lambda: odds("over-under:test", score="10..12"), "11 55% 11/20 5% 5%"),
    "two ranges": (lambda: odds("over-under:test", score="10..11", difficulty="0..2"), "10 50% 1/2 50% 1/2 45% 9/20"),
    "rivals": (lambda: odds("d6:task", "dungeoneering:pick-locks", level="1,4"), "4 33.3% 1/3 35% 7/20"),
    "no winner": (lambda: odds("bx:reaction"), "uncertain 44.4% 4/9"),
    "a forecast": (lambda: playtest("6 ghouls", "bx"), "who HP lost dies Aldith"),
    "a sweep": (lambda: playtest("1..2 orcs", "bx", "bx,carousing"), "Under B X and Carousing against win"),
    "a playtest": (lambda: playtest("orc", "bx", "bx,carousing", then=["ogre"]), "where it ends lost with the change"),
    "a monster": (ghoul, "Under B X AC 13 HD 2"),
    "a stat block": (lambda: [stat_block_section(*tenfoot.read_monsters("Imp: AC 7, HD 1, Att bite (1d4)"))], "HD 1"),
    "a table": (lambda: [table_section(tenfoot.read_tables(WEATHER)[0].table, drawn=[1], remarks=["Odd."])], "drawn"),
    "a table's odds": (lambda: [table_odds_section(tenfoot.table_odds(WEATHER))], "result 44.4% 4/9 sun 27.8%"),
    "a proof": (lambda: proof_document(proofread(bundled("d6"), stack([bundled("d6")]))), "examples passed"),
    "a rulebook": (lambda: rulebook("splintered-shields"), "at every blow Why A question"),
    "a rulebook in parts": (lambda: rulebook("bx"), "parts road Days"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_every_renderer_shows_the_same_facts(name):
    build, said = RESULTS[name]
    document = build()
    assert facts(in_a_terminal(document)) == facts(on_a_page(document)) == facts(in_markdown(document))
    assert said in " ".join(facts(on_a_page(document)))
    assert max(map(len, in_a_terminal(document, 80).splitlines())) <= 80


def test_a_quoted_section_may_ask_for_inputs(terminal):
    assert "[ask.dice]" in terminal("rules", "show", "magic-dice")


def test_a_quoted_section_has_its_rows_as_a_table_and_its_formulas_on_one_line(terminal):
    assert re.search(r"^ +not spell.known +{me.name} has not", terminal("rules", "show", "common-spells"), re.MULTILINE)
    assert r"\n" not in terminal("rules", "show", "common-dungeon")


def test_a_character_is_the_same_on_every_face(bx):
    play = bx()
    play("condition", who="Hild", condition="paralysed")
    with play.campaign.look() as state:
        document = character_document(character_view(state, state.character("Hild")))
    assert facts(in_a_terminal(document)) == facts(on_a_page(document)) == facts(in_markdown(document))
    assert re.search(
        "16 of 16 hp Paralysed .* Abilities STR 15 .* Alignment neutral", " ".join(facts(on_a_page(document)))
    )


def test_users_text_stays_text():
    typed = '<i x="1">[red]*a*|\x1b[2J'
    blocks = [
        paragraph(typed, Span(typed, "figure")),
        warning(LabelledLine(typed, typed)),
        *(Lines(kind, [LabelledLine(typed, typed)]) for kind in ("points", "outcomes", "terms")),
        Table([typed, typed], [[typed, paragraph(typed)]], typed),
        Form([BoxGroup(typed, [Box("", "", typed)])], [Box(typed, typed)]),
    ]
    document = [section(typed, *blocks), section(typed, folded=True)]
    assert "<i x" not in as_html(document)
    assert on_a_page(document).count(typed) == 21
    assert as_markdown(document).count('\\<i x="1"\\>\\[red\\]\\*a\\*\\|\ufffd') == 21
    assert in_a_terminal(document).count(typed.replace("\x1b", "\ufffd")) == 21


def test_a_narrow_terminal_gives_up_long_headings_and_then_fractions():
    headings = ["level", *(f"a check with the long name {number}" for number in range(4))]
    table = Table(headings, [["1", *[Chance(Fraction(7, 20))] * 4]], align="rrrrr")
    *legend, lettered, row = in_a_terminal([table], 60).splitlines()
    assert legend[3] == "D  a check with the long name 3"
    assert (lettered.split(), row.split()) == (["level", *"ABCD"], ["1", *["35%", "7/20"] * 4])
    assert in_a_terminal([table], 40).splitlines()[-1].split() == ["1", *["35%"] * 4]


def test_a_long_label_is_cut_only_where_it_would_crowd_out_its_bar():
    document = [Table([], [["a long result " * 6, Chance(Fraction(1)), Bar(1)]], align="lr")]
    assert in_a_terminal(document, 40) == "a long result a long re…  100%  ████████"
    assert "a long result " * 6 in on_a_page(document)


def test_a_page_says_how_many_rows_it_leaves_out():
    page = as_html([Table([], [[f"row {number}"] for number in range(5)])], most_rows=3)
    assert re.findall(r"row \d|\d more rows", page) == ["row 0", "row 1", "row 2", "2 more rows"]


def test_a_slot_holds_what_the_face_puts_in_it():
    document = [paragraph("Before."), Slot("next"), Slot("unfilled"), paragraph("After.")]
    assert in_a_terminal(document, next="Between.") == "Before.\nBetween.\nAfter."
    assert facts(re.sub("<[^>]*>", " ", as_html(document, next="Between."))) == ["Before", "Between", "After"]
