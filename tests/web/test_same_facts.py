"""The terminal and the pages give the same facts, in the same words, where each has a layout of its own."""

import re

import pytest
from bs4 import BeautifulSoup
from campaigns import DATA, fresh_campaign

HOARD = "A chest holding 2d6 gp, 2 garnets worth 50 gp each and a wand of cold (5 charges)"


@pytest.fixture
def campaign(tmp_path):
    return fresh_campaign(tmp_path / "keep.tenfoot", "bx", party=DATA / "seven.toml", settings={"wandering": 0})


@pytest.fixture(autouse=True)
def an_eventful_evening(campaign, referee, terminal):
    terminal.env["COLUMNS"] = "200"
    terminal("character", "set", "Hild", "gear=torch")
    terminal("use", "torch", "--who", "Hild")
    terminal("fight", "condition", "Ilse", "itchy", "--for", "1 turn", "--secret")
    terminal("fight", "condition", "Osric", "blessed", "--for", "3 turns")
    terminal("fight", "hurt", "Wulf", "99")
    terminal("character", "retire", "Tor")


def facts(text):
    """Its words and figures in order. Hit points are 3/4 hp, 3/4 or 3 of 4 hp, as there is room."""
    return " ".join(re.findall(r"\w+", re.sub(r"(\d+) ?(?:/| of )(\d+)(?: hp)?", r"\1 \2", text)))


def on_the_page(response, selector):
    return [facts(each.get_text(" ")) for each in BeautifulSoup(response.text, "html.parser").select(selector)]


def test_the_party(referee, terminal):
    cards = on_the_page(referee.get("/referee/party"), "#party .card")
    assert sorted(cards) == sorted(map(facts, terminal("character", "list").splitlines()))
    assert "Ilse level 2 elf 9 9 itchy secret for 1 turn can cast magic missile 2" in cards
    assert cards[-2:] == ["Wulf level 6 fighter dead", "Tor level 4 dwarf 24 24 retired"]


def test_the_order_of_a_fight(referee, terminal):
    terminal("fight", "start", "2 goblins", "--seed", "1")
    terminal("fight", "add", "1 ghoul hp=9", "--hidden")
    terminal("fight", "hurt", "Goblin 2", "20", "--seed", "1")

    def in_both(response, selector, *as_whom):
        rows = on_the_page(response, selector)
        printed = terminal("fight", "status", *as_whom).splitlines()[1 : len(rows) + 1]
        # A page puts the hit points last.
        for row, line in zip(rows, printed, strict=True):
            assert sorted(row.replace(" to act", "").split()) == sorted(facts(line).split())
            assert (" to act" in row) == line.startswith(">")
        return "\n".join(rows)

    whole = in_both(referee.get("/referee/fight"), ".fighter")
    seen = in_both(referee.invite("Ilse").get("/seat"), ".fighter", "--as", "Ilse")
    assert "Ghoul hidden AC 13 HD 2" in whole
    assert "Goblin 2 dead" in seen
    assert not re.search("Ghoul|itchy|AC", seen)


def test_the_light_the_timers_the_encounter_and_an_obstacle(referee, terminal):
    terminal("check", "listen", "--who", "Zoë", "--on", "vault door", "--dice", "6")
    terminal("encounter", "3 goblins", "--seed", "1")
    shown = on_the_page(referee.get("/referee/table"), "#status .tag, #at-hand p, #obstacles p")
    printed = facts(terminal("status") + terminal("obstacle", "list"))
    assert [each for each in shown if each not in printed] == []
    assert shown[:3] == ["Light Hild s torchlight for 6 turns", "Ilse itchy 1 turn", "Osric blessed 3 turns"]
    assert "feet away" in shown[3]
    assert shown[-1] == "Zoë Failure already tried Wulf dead"


def test_a_hoard_with_dice_in_it(referee, terminal):
    read = facts(terminal("treasure", "read", HOARD))
    assert read == " ".join(on_the_page(referee.post("/previews/hoard", {"text": HOARD}), "h3, li, p"))
    assert "12 gp" in read


def test_a_revealed_roll_says_so(referee, terminal):
    terminal("check", "listen", "--who", "Zoë")
    assert terminal("reveal").startswith("Revealed: Zoë, listen")
    assert "Revealed: Zoë, listen" in terminal("log")
    assert "Revealed: Zoë, listen" in referee.get("/referee/log").text


def test_one_who_cannot_act_may_not_try_an_obstacle(referee, terminal):
    terminal("check", "listen", "--who", "Zoë", "--on", "vault door", "--dice", "6")
    terminal("fight", "condition", "Osric", "paralysed", "--for", "3 turns")
    able, others = on_the_page(referee.get("/referee/table"), "#obstacles p")
    assert "Osric" not in able
    assert "Osric cannot act" in others
    assert others in facts(terminal("obstacle", "list"))
