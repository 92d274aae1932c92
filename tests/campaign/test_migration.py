"""A campaign that the first release left in mid-fight, with two steps undone."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playing import creature, log_of, sheet_of, state_of, status, told

import tenfoot
from tenfoot.campaign import migration, store
from tenfoot.campaign.views.log import LogFilter

OLD = Path(__file__).parent.parent / "data" / "format-1-mid-fight.tenfoot"


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(OLD, tmp_path / "old.tenfoot"))


def dump(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        return list(db.iterdump()), db.execute("PRAGMA user_version").fetchone()


def test_it_opens_whole_beside_a_copy(path):
    campaign = tenfoot.open_campaign(path)
    assert dump(campaign.kept_copy) == dump(OLD)
    old_log = json.loads(OLD.with_suffix(".log.json").read_text("utf-8"))
    assert [[line.text for line in entry.lines] for entry in log_of(campaign)] == old_log
    assert [(each.name, each.hp, each.out, each.conditions) for each in status(campaign).creatures] == [
        ("Fionn", 12, None, ["prone"]),
        ("Wolf 1", 9, None, []),
        ("Over Ooze", 30, None, []),
        ("Edda", 15, None, ["entangled (from Over Ooze)"]),
        ("Søren", 0, "knocked out", []),
        ("Wolf", 9, None, ["entangled (from Over Ooze)"]),
    ]
    assert "pick locks" in log_of(campaign, LogFilter(who="Fionn", rolls=True))[0].lines[0].text
    assert tenfoot.open_campaign(path).kept_copy is None


def test_the_command_says_once_where_the_copy_is(path, terminal):
    first, second = (" ".join(terminal.run("log").stderr.split()) for _ in range(2))
    [copy] = set(path.parent.glob("old*")) - {path}
    assert f"is now in this version's format. The file as it was is kept as {copy.name}." in first
    assert "format" not in second


def test_it_redoes_plays_on_and_undoes_to_its_first_entry(path):
    campaign = tenfoot.open_campaign(path)
    campaign.redo(2)
    assert (creature(campaign, "Over Ooze").hp, sheet_of(campaign, "Edda")["hp"]) == (22, 12)
    assert "Wolf 1 takes 4" in told(tenfoot.give(campaign, "attack", dice=[10, 4]))
    assert "Ring the bell" in told(tenfoot.give(campaign, "check", check="rumour", dice=[2]))
    played, steps = state_of(campaign), len(log_of(campaign)) - 1
    campaign.undo(steps)
    assert (status(campaign), sheet_of(campaign, "Finn")["hp"], sheet_of(campaign, "Søren")["hp"]) == (None, 12, 8)
    campaign.redo(steps)
    assert state_of(campaign) == played


def test_it_keeps_its_own_books_and_is_told_once_of_mends(path, terminal):
    campaign = tenfoot.open_campaign(path)
    first, second = (" ".join(tenfoot.give(campaign, "note", text="Hm.").notices) for _ in range(2))
    assert "The bundled classic is newer" in first
    assert not second
    terminal("rules", "adopt")
    assert "newer" not in terminal.run("rules", "list").stderr
    assert "Ring the bell" in terminal("check", "rumour", "--dice", 2)


def test_a_migration_that_is_cut_short_changes_nothing(path, monkeypatch):
    def cut_short(telling, names):
        raise KeyboardInterrupt

    monkeypatch.setattr(migration, "_with_ids", cut_short)
    with pytest.raises(KeyboardInterrupt):
        tenfoot.open_campaign(path)
    assert (dump(path), list(path.parent.iterdir())) == (dump(OLD), [path])


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_the_copy_has_the_permissions_of_its_original(path, mode):
    path.chmod(mode)
    copy = tenfoot.open_campaign(path).kept_copy
    assert copy.stat().st_mode == path.stat().st_mode
    assert sorted(path.parent.iterdir()) == [path, copy]


def test_a_migration_that_cannot_be_saved_leaves_no_copy_however_often_it_is_tried(path, monkeypatch):
    monkeypatch.setattr(store, "WAIT_SECONDS", 0)
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        # A reader lets the upgrade run to its very end, and then keeps it from committing.
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM revision").fetchall()
        for _ in range(2):
            with pytest.raises(tenfoot.TenfootError, match="held by another program"):
                tenfoot.open_campaign(path)
    assert (dump(path), list(path.parent.iterdir())) == (dump(OLD), [path])
    assert tenfoot.open_campaign(path).kept_copy.name == "old.tenfoot.format-1"


def test_it_can_take_up_a_whole_game_at_once_and_says_what_to_fill_in(path):
    campaign = tenfoot.open_campaign(path)
    tenfoot.give(campaign, "end-fight")
    notices = " ".join(tenfoot.give(campaign, "adopt", books=[{"name": "bx"}]).notices)
    assert "xp is now 0 until you set it" in notices
    assert sheet_of(campaign, "Edda")["level"] == 4
