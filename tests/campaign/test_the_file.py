"""Nothing is lost: kills, full disks, other writers, and files that are not what they seem."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from outside import PATIENCE, in_time
from playing import creature, log_of, play, sheet_of, state_of, status

import tenfoot
from tenfoot import TenfootError
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands.checks import MakeCheck
from tenfoot.campaign.commands.clock import PassTurns
from tenfoot.campaign.commands.fight_turns import Next
from tenfoot.campaign.commands.notes import Note
from tenfoot.dice.sources import Rolled

FORMAT_1 = Path(__file__).parent.parent / "data" / "format-1.tenfoot"

WRITER = """
import sys, tenfoot
from tenfoot.campaign.commands.clock import PassTurns
campaign = tenfoot.open_campaign(sys.argv[1])
while True:
    print(campaign.run(PassTurns()).entry, flush=True)
"""


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk():
    """Here it does wait."""


def test_a_commit_waits_for_the_disk(campaign):
    with campaign.look() as state:
        assert [state.db.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")] == [(3,), (1,)]


def test_killing_writers_in_mid_command_loses_no_acknowledged_entry(campaign):
    luck, acknowledged = random.Random(1), set()
    for _ in range(4):
        writers = [
            subprocess.Popen([sys.executable, "-c", WRITER, campaign.path], stdout=subprocess.PIPE, text=True)
            for _ in range(2)
        ]
        for writer in writers:
            acknowledged.add(int(in_time(writer.stdout.readline, writer)))
            time.sleep(luck.random() / 20)
            writer.kill()
            acknowledged |= {int(line) for line in writer.stdout if line.endswith("\n")}
            writer.communicate(timeout=PATIENCE)
    reopened = Campaign.open(campaign.path)
    entries = [entry.id for entry in log_of(reopened)]
    assert acknowledged <= set(entries)
    assert state_of(reopened)["clock"]["turn"] == len(entries)


def test_writers_at_once_each_get_their_own_step(campaign):
    with ThreadPoolExecutor(4) as pool:
        turns = list(
            pool.map(lambda _: Campaign.open(campaign.path).run(PassTurns()).facts["turn"], range(24), timeout=PATIENCE)
        )
    assert sorted(turns) == list(range(2, 26))


def in_own_process(campaign, hardship):
    script = f"""
import os, sys, tenfoot
from tenfoot.campaign.commands.notes import Note
campaign = tenfoot.open_campaign("{campaign.path.name}")
campaign.run(Note(text="Loads all that a note needs."))
{hardship}
try:
    campaign.run(Note(text=os.urandom(9000).hex()))
except tenfoot.TenfootError as error:
    print(error)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=campaign.path.parent, capture_output=True, text=True, timeout=PATIENCE
    )
    assert len(log_of(Campaign.open(campaign.path))) == 2, done.stderr
    return done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="It uses a POSIX limit on file size.")
def test_a_full_disk_leaves_the_campaign_whole(campaign):
    no_room = (
        "import resource; size = campaign.path.stat().st_size; resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))"
    )
    assert "full" in in_own_process(campaign, no_room)


def test_a_read_only_campaign_is_left_whole(campaign):
    hardship = "campaign.path.chmod(0o444)"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        # Root may write to anything, so the writer becomes an ordinary user, in a folder that one can reach.
        hardship += "; os.chmod('.', 0o755); os.setuid(65534)"
    with tempfile.TemporaryDirectory() as folder:
        assert "read-only" in in_own_process(Campaign.open(shutil.copy(campaign.path, folder)), hardship)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statement)


def overwrite(path, start, junk):
    data = path.read_bytes()
    path.write_bytes(data[:start] + junk + data[start + len(junk) :])


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: path.write_text("My notes, " * 50), "not a Tenfoot campaign"),
        (lambda path: path.write_text(""), "not a Tenfoot campaign"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a Tenfoot campaign"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer Tenfoot"),
        (lambda path: sql(path, "DROP TABLE journal"), "damaged"),
        (lambda path: sql(path, "UPDATE state SET value = x'789c00' WHERE kind = 'character'"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: overwrite(path, path.read_bytes().index(b"TABLE links"), b"\xd4"), "damaged"),
        (lambda path: overwrite(path, 4096, b"\xff" * 4096), "damaged"),
    ],
)
def test_a_file_that_is_wrong_is_named_and_not_touched(campaign, harm, message):
    harm(campaign.path)
    before = campaign.path.read_bytes()
    with pytest.raises(TenfootError, match=f"keep.tenfoot .*{message}"):
        Campaign.open(campaign.path).run(MakeCheck(check="initiative", who=["Edda"]))
    assert campaign.path.read_bytes() == before
    assert [each.name for each in campaign.path.parent.iterdir()] == ["keep.tenfoot"]


def test_new_never_overwrites_and_leaves_nothing_when_it_fails(campaign, tmp_path):
    before = campaign.path.read_bytes()
    with pytest.raises(TenfootError, match="already exists"):
        tenfoot.new_campaign(campaign.path, "d6")
    with pytest.raises(TenfootError, match="power must be"):
        tenfoot.new_campaign(tmp_path / "b.tenfoot", "d6", settings={"power": 9})
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("keep.tenfoot", before)]


def test_half_a_character_is_refused(campaign):
    with pytest.raises(TenfootError, match="not text"):
        campaign.run(Note(text="a\udc80"))


def test_any_file_name_will_do(tmp_path):
    path = tmp_path / "Zoë's #1 100% crypt.tenfoot"
    tenfoot.new_campaign(path, "d6").run(Note(text="Here."))
    assert len(log_of(Campaign.open(path))) == 2


def test_a_campaign_written_in_format_1_opens_whole(tmp_path):
    campaign = Campaign.open(shutil.copy(FORMAT_1, tmp_path))
    assert (sheet_of(campaign, "Edda")["level"], sheet_of(campaign, "Finn")["hp"]) == (5, 9)
    assert [entry.kind for entry in log_of(campaign) if entry.secret] == ["check"]
    assert play(campaign, MakeCheck(check="pick-locks", who=["Edda"], on="gate")).facts["result"] == "broken lock"
    assert play(campaign, MakeCheck(check="listen"), 2).facts["grade"] == "success"
    assert play(campaign, MakeCheck(check="x-in-6", given={"rating": 2}), 2).facts["grade"] == "success"
    assert creature(campaign, "Bog Hound").hidden
    assert creature(campaign, "Edda").conditions == ["entangled (from Over Ooze)"]
    campaign.run(Next(), Rolled(1))
    assert status(campaign).round == 1
    campaign.undo(sum(not entry.undone for entry in log_of(campaign)) - 1)
    assert (sheet_of(campaign, "Edda")["level"], status(campaign)) == (4, None)
