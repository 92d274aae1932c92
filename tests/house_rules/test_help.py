"""The help comes from the language's own definitions, and each of its examples is a rulebook that works."""

import re

import pytest

from tenfoot.authoring import help
from tenfoot.authoring.proofreading.proofs import proofread
from tenfoot.errors import TenfootError
from tenfoot.formula.faults import Faults
from tenfoot.rulebook.loading import load_game
from tenfoot.rulebook.source.books import Book, stack

GAME = load_game("bx")
TERMS = [entry for entries in help.terms(GAME.rules).values() for entry in entries]
EXAMPLES = {entry.example: entry.name for entry in [*TERMS, *(section.heading for section in help.sections())]}


def proof(text, base="classic"):
    book = Book.of("house", f'builds_on = ["{base}"]\n{text}')
    return proofread(book, stack([book]))


def test_every_word_that_a_rule_can_use_has_help():
    language = GAME.context(Faults()).rule_language()
    of_the_books = {*GAME.rules.language.names, "encounter"}
    explained = {entry.name.replace("_", "-") for entry in TERMS}
    assert {name.replace("_", "-") for name in [*language.functions, *language.names]} - of_the_books <= explained


def test_every_key_says_what_it_is_for():
    keys = [*help.opening_keys(), *(key for each in help.sections() for key in [each.heading, *each.keys])]
    assert [key.written for key in keys if not key.says] == []
    assert {"damage.critical", "attacks.damage", "ask.NAME"} <= {key.written for key in keys}


def test_each_example_uses_its_word():
    assert [entry.name for entry in TERMS if not re.search(rf"\b{entry.name}\b", entry.example)] == []


@pytest.mark.sweep(10, always=["source", "find_on", "shift", "once", "used", "monsters"])
@pytest.mark.parametrize("example", EXAMPLES, ids=EXAMPLES.values())
def test_an_example_works_when_pasted_alone(example):
    base = "bx" if "I cast" in example else "classic"
    assert proof(example, base).doubts == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("me.strength", "mean STR"), ("me.hit_points", "mean hp"), ("me.armour_class", "mean AC"), ("wisdom", "me.WIS")],
)
def test_a_name_in_full_suggests_its_short_form(typed, meant):
    with pytest.raises(TenfootError, match=meant):
        proof(f'[check.lift]\nsucceeds = "d20 <= {typed}"')
