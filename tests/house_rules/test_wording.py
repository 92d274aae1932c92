"""A yes or no in a rule is worded as a person would say it."""

import re

import pytest

from tenfoot.dice.parser import parse
from tenfoot.formula.values import YES_NO
from tenfoot.rulebook.effects.value_names import PARTS
from tenfoot.text.deeds import DeedsInWords
from tenfoot.text.phrases import Phrases

YES_OR_NO = [
    f"{owner}.{name}" for owner, parts in PARTS.items() for name, each in parts.items() if each.meaning is YES_NO
]


def worded(formula):
    return Phrases(None, {}).claim(parse(formula))


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("blow.fatal and not blow.ranged", "the blow kills and the blow does not come from afar"),
        ("not spell.known", "the caster does not know the spell"),
        ("not party.light", "the party has no “light”"),
        ("either(target.shield, no)", "the target has “shield”"),
        ("either(foe.blade, blow.hit)", "the opponent has “blade” (or, if that is not known, the blow hits)"),
        ("item.lit", "the item is lit"),
    ],
)
def test_it_reads_as_a_clause(formula, words):
    assert worded(formula) == words


def test_each_of_the_engines_own_has_its_words():
    assert YES_OR_NO and not [each for each in YES_OR_NO if re.search("“| is yes", worded(each))]


@pytest.mark.parametrize(
    ("deed", "words"),
    [
        ("lessen(blow.amount)", "take no damage"),
        ("lessen(blow.amount / 2)", "ignore half of the damage, rounded down"),
        (
            "lessen(blow.amount if blow.hit else 1)",
            "take no damage if the blow hits, or else lessen the damage by 1",
        ),
        ("deal(blow.amount * 2)", "double the damage"),
    ],
)
def test_a_change_to_a_blow_speaks_of_its_damage(deed, words):
    assert DeedsInWords(Phrases(None, {})).of([parse(deed)]) == words
