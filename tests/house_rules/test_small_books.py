"""The bundled house rules that change sheets."""

import re
from fractions import Fraction

import pytest
from conftest import PARTY
from playing import sheet_markdown

import tenfoot
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import bundled_text

BOOKS = ["usage-dice", "death-and-dismemberment", "splintered-shields", "slots"]
OGRE = '[monster.Ogre]\nhp = 40\nac_ascending = 15\nattack_bonus = 6\nattacks = [{ damage = "2d8" }]'


@pytest.fixture(params=["classic", "white-box"])
def under(request, evening):
    """Starts the test party under one of the books, on top of each base."""
    settings = {"wandering": 0} if request.param == "white-box" else {}
    return lambda name, house=None: evening(f"{request.param},{name}", house, settings=settings)


@pytest.mark.parametrize("name", BOOKS)
def test_each_is_at_most_25_lines_of_rules(name):
    rules = re.sub(r'examples = """.*?"""', "", bundled_text(name).partition("\n\n")[2], flags=re.DOTALL)
    assert len([line for line in rules.splitlines() if line and not line.startswith(("about", "why"))]) <= 25


def test_a_usage_die_steps_down_to_nothing(under):
    game = under("usage-dice")
    game.set("Edda", arrow_die=20)
    sizes = []
    for _ in range(6):
        game("check", 2, check="usage", who=["Edda"], given={"of": "arrow"})
        sizes.append(game["Edda"]["arrow_die"])
    game("check", check="usage", who=["Edda"], given={"of": "arrow"})
    assert (sizes, game.reply.facts["grade"], game["Edda"]["torch_die"]) == ([12, 10, 8, 6, 4, 0], "barred", 6)


def test_odds_in_a_row_follow_the_die_down(terminal):
    [row] = terminal.json("odds", "usage-dice:usage", "size=6", "--times", 3)["rows"]
    down, gone = Fraction(1, 3), Fraction(1, 2)
    assert Fraction(row["results"]["gone"]) == down * (1 - (1 - gone) ** 2) + (1 - down) * down * gone


@pytest.mark.parametrize(
    ("faces", "out", "hp", "conditions"),
    [
        ([3, 3], "dead", 0, []),
        ([4, 4, 2], "unconscious", 0, ["maimed", "unconscious"]),
        ([5, 5, 2], "unconscious", 0, ["unconscious"]),
        ([6, 6], None, 1, []),
    ],
)
def test_a_trap_goes_by_the_death_table(under, faces, out, hp, conditions):
    game = under("death-and-dismemberment")
    game("hurt", *faces, who="Finn", amount="14")
    assert (game["Finn"]["out"], game["Finn"]["hp"], game.conditions("Finn")) == (out, hp, conditions)
    game("turn", turns=2)
    assert (game["Finn"]["hp"], game.conditions("Finn")) == (int(out != "dead"), conditions[:-1])


@pytest.fixture
def shielded(under):
    game = under("splintered-shields", OGRE)
    game("start-fight", 6, 1, monsters=["ogre"], who=["Edda"])
    return game


def test_the_shield_is_asked_about_only_when_it_matters(shielded):
    shielded("attack", 20, 5, 5, who="ogre", target="Edda")
    assert (shielded.reply.waiting, shielded["Edda"]["hp"]) == (None, 10)
    shielded("attack", 20, 5, 5, who="ogre", target="Edda")
    assert "give up the shield" in str(shielded.reply.waiting)
    tenfoot.open_campaign(shielded.campaign.path).answer(True)
    assert (shielded["Edda"]["hp"], shielded["Edda"]["shield"]) == (10, False)


@pytest.mark.parametrize(("order", "hp"), [("always", 20), ("never", 18)])
def test_a_standing_order_answers_for_them(shielded, order, hp):
    shielded("standing-order", who="Edda", choice="shield", order=order)
    shielded("attack", 20, 1, 1, who="ogre", target="Edda")
    assert shielded["Edda"]["hp"] == hp


def test_a_forecast_plays_them(book):
    def deaths(rules):
        made = tenfoot.forecast_fight(
            "ogre", rules=f"{rules},{book(OGRE)}", party=PARTY, targets="first", fights=1500, seed=1
        )
        return made.deaths["Edda"]

    assert max(deaths("splintered-shields"), deaths("death-and-dismemberment")) < deaths("classic") - 0.02


def test_too_much_gear_hinders_attacks_while_it_is_carried_and_the_book_is_in_use(under):
    game = under("slots", OGRE)
    game("gear", who="Søren", add=["3 tents", "200 gp"])
    assert game.conditions("Søren") == []
    game("gear", who="Søren", add=["rope"])
    assert "disadvantage" in game("check", 20, 3, check="attack", who=["Søren"], vs="ogre")
    game("gear", who="Søren", drop=["tent"])
    assert game.conditions("Søren") == []
    game("undo")
    game("drop-book", name="slots")
    assert game.conditions("Søren") == []


def test_a_sheet_prints_what_a_rule_does():
    text = sheet_markdown(Rules.load(BOOKS))
    for words in ("Set the size to 0", "Be maimed", "they choose to give up the shield", "Disadvantage on attack"):
        assert words in text
