"""A campaign's index of its books gives what reading them whole gives, and never outlives them."""

import random
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

import tenfoot
from tenfoot.campaign import book_index, state
from tenfoot.campaign.book_index import StoredBooks
from tenfoot.campaign.packing import unpack
from tenfoot.rulebook.source import skimming
from tenfoot.rulebook.source.books import Book

DATA = Path(__file__).parent.parent / "data"


def house(hp):
    return {"name": "house", "text": f'[monster."Rät"]\nhp = {hp}\n[item.i{hp}]\n[monster."Rät".other]\nsmell = "foul"'}


def sql(campaign, statement, *values):
    with closing(sqlite3.connect(campaign.path)) as db, db:
        return db.execute(statement, values).fetchall()


def books_of(campaign):
    with campaign.look() as now:
        return StoredBooks.of(now.db).read()


def assert_as_if_read_whole(campaign, books):
    with campaign.look() as now:
        records = now.records.get("rules", "books")
    assert [book.as_record() for book in books] == records
    for book in books:
        whole = Book.of(book.name, book.text, book.path, book.edited)
        assert (book, book.contents.written()) == (whole, whole.contents.written())
        assert [list(book.contents.monster), list(book.contents.table)] == [
            list(whole.contents.monster),
            list(whole.contents.table),
        ]


@pytest.fixture
def assert_indexed(monkeypatch):
    def check(campaign):
        with monkeypatch.context() as patch:
            patch.delattr(Book, "of_record")
            books = books_of(campaign)
        assert_as_if_read_whole(campaign, books)
        assert sql(campaign, "SELECT count(*) FROM book_index") == [(1,)]

    return check


@pytest.fixture
def small(tmp_path):
    campaign = tenfoot.new_campaign(tmp_path / "small.tenfoot", "d6")
    tenfoot.give(campaign, "adopt", books=[house(1)])
    return campaign


def test_a_whole_game_is_indexed_from_the_start(tmp_path, assert_indexed):
    assert_indexed(tenfoot.new_campaign(tmp_path / "game.tenfoot", "bx,hazard-die"))


def test_it_follows_adopting_dropping_undo_and_redo(small, assert_indexed):
    luck, seen = random.Random(1), set()
    steps = [
        lambda: tenfoot.give(small, "adopt", books=[house(luck.randint(1, 9))], replace=True),
        lambda: tenfoot.give(small, "drop-book", name="house"),
        small.undo,
        small.redo,
    ]
    for step in steps:
        step()
        assert_indexed(small)
    for step in luck.choices(steps, k=12):
        with suppress(tenfoot.TenfootError):
            step()
        assert_indexed(small)
        seen.add(books_of(small)[-1].name)
    assert seen == {"house", "d6"}


@pytest.mark.parametrize("name", ["format-1", "format-2-treasure"])
def test_an_older_campaign_is_indexed_by_its_first_command(name, tmp_path, assert_indexed):
    campaign = tenfoot.open_campaign(shutil.copy(DATA / f"{name}.tenfoot", tmp_path))
    before = books_of(campaign)
    tenfoot.give(campaign, "note", text="Hm.")
    assert_indexed(campaign)
    assert books_of(campaign) == before


def test_an_index_of_other_books_is_not_believed(small):
    [old] = sql(small, "SELECT * FROM book_index")
    tenfoot.give(small, "adopt", books=[house(2)], replace=True)
    sql(small, "UPDATE book_index SET fingerprint = ?, outline = ?, sections = ?, crc = ?", *old)
    assert books_of(small)[-1].contents.monster["Rät"].hp == "2"


def test_an_index_that_was_cut_in_another_way_is_made_again(small, monkeypatch, assert_indexed):
    before = sql(small, "SELECT fingerprint FROM book_index")
    monkeypatch.setattr(skimming, "WAY_OF_CUTTING", "another")
    tenfoot.give(small, "note", text="Hm.")
    assert sql(small, "SELECT fingerprint FROM book_index") != before
    assert_indexed(small)


@pytest.mark.parametrize("harm", ["sections = substr(sections, 2)", "outline = 'words'", "outline = 7", "crc = 0"])
def test_a_damaged_index_loses_nothing(small, harm):
    sql(small, f"UPDATE book_index SET {harm}")
    assert_as_if_read_whole(small, books_of(small))


def test_a_check_unpacks_no_whole_text_and_no_monster_spell_item_or_trait(tmp_path, monkeypatch):
    campaign = tenfoot.new_campaign(tmp_path / "game.tenfoot", "bx", party=DATA / "seven.toml")
    unpacked = []
    monkeypatch.setattr(book_index, "unpack", lambda packed: unpacked.append(unpack(packed)) or unpacked[-1])
    monkeypatch.delattr(Book, "of_record")
    state._rules.cache_clear()
    book_index._book.cache_clear()
    tenfoot.give(campaign, "check", check="force-door", who=["Hild"])
    assert r"\n[table.adjustments]" in str(unpacked)
    assert not [each for each in ("[monster.", "[spell.", "[item.", "[trait.") if rf"\n{each}" in str(unpacked)]
