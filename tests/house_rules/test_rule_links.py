"""The link that carries a house rule: its format, what happens to it on the way, and what goes in it."""

import json
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tenfoot.authoring.sharing.link_contents import to_share
from tenfoot.authoring.sharing.links import MAX_BYTES, SharedBook, SharedRule, read_link, write_link
from tenfoot.authoring.sharing.trials import Trial
from tenfoot.errors import TenfootError
from tenfoot.rulebook.loading import load_game

# As the first release with links wrote it. Blogs keep such links, so it is never written again.
RELEASED = (Path(__file__).parents[1] / "data" / "rule-link-1.txt").read_text("utf-8").strip()
GRIT = "[sheet.ask]\ngrit = { default = 2 }\n"
TEXTS = st.lists(st.integers(0, 0xD7FF).map(chr) | st.sampled_from('"\\\n🎲')).map("".join)
HOLD = '[check.hold]\nroll = "d6"\nsucceeds = "roll <= me.grit"\n'


def link_of(data):
    """A link made as the manual says, without Tenfoot."""
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return "#rule=1." + urlsafe_b64encode(zlib.compress(data)).decode()


def holding(text, **more):
    return link_of({"game": "bx", "books": [{"name": "house", "text": text, **more}]})


def refusal(link):
    with pytest.raises(TenfootError) as refused:
        Trial(read_link(link)).proofread()
    return str(refused.value)


def shared(*books):
    rules = load_game(books).rules
    return to_share(rules.books[-1], rules)


def test_a_link_of_version_1_still_opens():
    trial = Trial(read_link(f"https://example.org/tenfoot/{RELEASED}"))
    assert [book.title for book in trial.books] == ["Grit", "Hold the door"]
    assert trial.book.contents.about.endswith("the door holds — for now.")
    assert (trial.base.name, [check.name for check in trial.checks]) == ("bx", ["hold-the-door"])
    assert trial.proofread() == []


@given(TEXTS, TEXTS)
def test_any_text_comes_back_as_it_went_in_a_link_of_plain_characters(name, text):
    rule = SharedRule(game="bx", books=[SharedBook(name=name, text=text)])
    link = write_link(rule)
    assert read_link(link) == rule
    assert quote(link, safe="#=") == link and link[-1].isalnum()


@pytest.mark.parametrize(
    "on_the_way",
    [
        lambda link: f"Try this (https://example.org/{link}). It is good!",
        lambda link: f"<https://example.org/?fbclid=1{link}&utm_source=chat>",
        lambda link: "\r\n ".join([link[:20], link[20:90], link[90:]]),
        lambda link: link.replace("_", "\\_").replace("-", "\\-"),
        lambda link: quote(link, safe=""),
        lambda link: link.removeprefix("#rule="),
    ],
    ids=["in a sentence", "tracked", "wrapped", "escaped for Markdown", "percent-encoded", "only its end"],
)
def test_what_does_no_harm_to_a_link_is_overlooked(on_the_way):
    assert read_link(on_the_way(RELEASED)) == read_link(RELEASED)


def test_a_link_that_is_cut_anywhere_says_so():
    for length in range(len("#rule="), len(RELEASED) - 2):
        assert "has been cut short" in refusal(RELEASED[:length]), length


def test_a_character_that_is_lost_or_changed_never_gives_another_rule():
    for at in range(len("#rule=1."), len(RELEASED) - 3):
        for instead in ("", "B" if RELEASED[at] != "B" else "C"):
            try:
                assert read_link(RELEASED[:at] + instead + RELEASED[at + 1 :]) == read_link(RELEASED)
            except TenfootError as error:
                assert "ask for it again" in str(error)


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("https://example.org/", "There is no rule in that"),
        (RELEASED.replace("=1.", "=2."), "a newer Tenfoot"),
        ("#rule=dungeon", 'no house rule called "dungeon"'),
        ("#rule=../house.toml", 'names a file, "../house.toml"'),
        (link_of(b" " * 50 * MAX_BYTES), "can hold 1 MB"),
        ("#rule=1." + "A" * 3 * MAX_BYTES, "can hold 1 MB"),
        (link_of(b"[" * 100_000), "something other than rulebooks"),
        (link_of({"game": "bx", "books": []}), "something other than rulebooks"),
        (holding(GRIT, path="house.toml"), "something other than rulebooks"),
        (link_of({"game": "house.toml", "books": [{"name": "d6"}]}), 'no game called "house.toml"'),
        (link_of({"game": "bx", "books": [{"name": "house.toml"}]}), 'no bundled rulebook called "house.toml"'),
        (link_of({"game": "bx", "books": [{"name": "a", "text": GRIT}] * 2}), "two rulebooks of one name"),
        (holding('builds_on = ["grit"]'), '"grit", which is not in the link'),
        (holding('builds_on = ["house"]'), "in a circle"),
        (holding("[check.hold"), "house: Expected ']'"),
        (holding(HOLD), "house, check.hold"),
    ],
    ids=range(16),
)
def test_a_link_that_cannot_be_opened_says_why(link, said):
    assert said in refusal(link)


@pytest.mark.parametrize("heading", ["builds_on", "parts"])
def test_a_link_opens_no_file_even_one_that_is_there(book, heading):
    assert "a link opens no file" in refusal(holding(f"{heading} = [{json.dumps(book(GRIT, 'grit'))}]\n{HOLD}"))


@pytest.mark.parametrize("name", ["d6", "dungeoneering", "over-under"])
def test_each_system_has_a_link_by_its_name(name):
    assert write_link(shared("white-box", name)) == f"#rule={name}"
    assert Trial(read_link(f"See https://example.org/#rule={name}.")).book.name == name


def test_a_link_has_the_books_that_its_rule_builds_on_and_no_other(book):
    book(GRIT, "grit")
    plots = book('[ruling.traitor]\nsays = "The innkeeper is a spy."', "plots")
    rule = shared("white-box", "cleave", plots, book(f'builds_on = ["grit.toml", "d6"]\n{HOLD}'))
    assert (rule.game, [each.name for each in rule.books]) == ("white-box", ["grit", "house"])
    trial = Trial(read_link(write_link(rule)))
    assert ([each.name for each in trial.brought], trial.checks[0].name) == (["grit", "d6"], "hold")


def test_a_rule_that_needs_a_book_which_it_does_not_name_is_not_shared(book):
    with pytest.raises(TenfootError, match='Add "grit" to builds_on'):
        shared(book(GRIT, "grit"), "cleave", book(HOLD))


def test_a_rule_too_large_for_a_link_is_refused_where_it_is_made():
    with pytest.raises(TenfootError, match="send the file"):
        write_link(SharedRule(game="bx", books=[SharedBook(name="house", text="#" * MAX_BYTES)]))
