"""No copy of a rulebook is lost to another."""

import pytest

from tenfoot import TenfootError
from tenfoot.campaign.shelved_books import own_copy, shelved
from tenfoot.rulebook.source.books import bundled_text, checksum


def rule(name):
    return f'[check.{name}]\nsucceeds = "2-in-6"\n'


def write(game, name, text, was="new", **more):
    """As the editor in the browser does."""
    return game("adopt", books=[{"name": name, "text": text, "was": was}], **more)


def copies(game, name):
    with game.campaign.look() as state:
        return own_copy(state, name).text, [each.text for each in shelved(state).values()]


def test_a_new_book_does_not_take_an_old_ones_name_unasked(evening):
    game = evening()
    write(game, "house", rule("one"))
    with pytest.raises(TenfootError, match="has a book called house"):
        write(game, "House", rule("two"))
    write(game, "house", rule("two"), replace=True)
    write(game, "house", rule("three"), was=checksum(rule("two")))
    assert copies(game, "house") == (rule("three"), [rule("one"), rule("two")])
    game("take-book", label="house-1")
    assert copies(game, "house") == (rule("one"), [rule("three"), rule("two")])


def test_a_dropped_book_can_be_written_out_or_taken_back(evening, terminal):
    game = evening()
    write(game, "house", rule("one"))
    assert "on its shelf, as house-1" in terminal("rules", "drop", "house")
    assert terminal.json("rules", "list")["shelf"] == ["house-1"]
    terminal("rules", "export", "house-1", "out.toml")
    assert (terminal.folder / "out.toml").read_text("utf-8") == rule("one")
    assert "already exists" in terminal.refusal("rules", "export", "house-1", "out.toml")
    terminal("rules", "adopt", "house-1")
    assert copies(game, "house") == (rule("one"), [])


def test_reading_the_books_again_keeps_an_edit_of_a_bundled_one(evening, terminal):
    game, edited = evening("d6"), bundled_text("d6") + rule("mine")
    write(game, "d6", edited, was=checksum(bundled_text("d6")))
    assert "keeps the edits" in terminal.run("rules", "adopt").stderr + terminal("rules", "adopt")
    assert copies(game, "d6") == (edited, [])
    terminal("rules", "adopt", "d6", "--replace")
    assert copies(game, "d6") == (bundled_text("d6"), [edited])


def test_a_book_edited_in_both_places_is_asked_about(evening, terminal, book):
    game = evening(house=rule("one"))
    write(game, "house", rule("browser"), was=checksum(rule("one")))
    book(rule("file"))
    assert "own edits to house, and house.toml differs" in terminal.refusal("rules", "adopt")
    terminal("rules", "adopt", "--replace")
    book(rule("file-again"))
    terminal("rules", "adopt")
    assert copies(game, "house") == (rule("file-again"), [rule("one"), rule("browser")])
