"""Which section `like` means, and what is said when it means none."""

import pytest

from tenfoot.errors import TenfootError
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, stack

NEEDS = {
    "check": 'roll = "d6"\nsucceeds = "roll > 3"',
    "monster": "hit_dice = 1\nac_ascending = 10",
    "condition": "",
}


def first(heading, name, about):
    return f'[{heading}.{name}]\nabout = "{about}"\n{NEEDS[heading]}\n'


def heir(heading, name, like):
    return f'[{heading}.{name}]\nlike = "{like}"\n'


def about(heading, name, *texts):
    rules = Rules(stack(Book.of(f"book{number}", text) for number, text in enumerate(texts, 1)))
    if heading == "monster":
        return Game(rules).bestiary.find(name).section.about
    return rules.check(name).about if heading == "check" else rules.conditions[name][0].about


@pytest.mark.parametrize("heading", NEEDS)
def test_its_own_name_means_the_version_beneath(heading):
    books = [first(heading, "howl", "Oldest."), first(heading, "howl", "Newer."), heir(heading, "howl", "Howl")]
    assert about(heading, "howl", *books) == "Newer."


@pytest.mark.parametrize(("heading", "meant"), [("check", "Later."), ("monster", "Later."), ("condition", "Earlier.")])
def test_checks_and_monsters_follow_a_later_book_that_replaces_their_model(heading, meant):
    beneath = first(heading, "howl", "Earlier.") + heir(heading, "wail", "howl")
    assert about(heading, "wail", beneath, first(heading, "howl", "Later.")) == meant


@pytest.mark.parametrize(
    ("heading", "fault"),
    [
        ("check", "check.howl: like goes in a circle"),
        ("monster", "monster.howl.like: like goes in a circle"),
        ("condition", 'condition.howl.like: There is no earlier condition called "wail"'),
    ],
)
def test_a_circle_is_refused(heading, fault):
    with pytest.raises(TenfootError, match=fault):
        about(heading, "howl", heir(heading, "howl", "wail") + heir(heading, "wail", "howl"))


@pytest.mark.parametrize("heading", NEEDS)
def test_a_misspelt_model_is_named_with_the_nearest(heading):
    with pytest.raises(TenfootError, match=rf'like: There is no \w+ {heading} called "howll". Did you mean howl\?'):
        about(heading, "wail", first(heading, "howl", "Loud.") + heir(heading, "wail", "howll"))
