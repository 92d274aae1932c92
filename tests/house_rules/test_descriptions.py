"""A description that `like` keeps should not tell the players a number that has changed."""

import pytest

from tenfoot.authoring.proofreading.proofs import proofread
from tenfoot.rulebook.source.books import Book, stack

WEARY = '[condition.weary]\nlike = "weary"\n'


@pytest.mark.parametrize(
    ("text", "is_outdated"),
    [
        (WEARY + "adds = { attack = -3 }", True),
        (WEARY + 'adds = { attack = -3 }\nabout = "-3 to attacks."', False),
        ('[spell."magic missile"]\nlike = "magic missile"\ndo = "hurt(2d4)"', True),
        ('[condition.torchlight]\nlike = "torchlight"\nlasts = "4 turns"', False),
    ],
)
def test_a_changed_number_in_an_inherited_description_is_a_doubt(text, is_outdated):
    book = Book.of("house", f'builds_on = ["bx"]\n{text}')
    doubts = proofread(book, stack([book])).doubts
    assert any("description still says" in each.says for each in doubts) == is_outdated
