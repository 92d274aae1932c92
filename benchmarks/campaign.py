"""A campaign of 100,000 entries against a new one. Filling it, command by command, takes some minutes."""

import tempfile
from pathlib import Path

from measuring import TENFOOT, command, finish, report, seconds

import tenfoot
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands.checks import MakeCheck
from tenfoot.campaign.commands.clock import PassTurns
from tenfoot.campaign.commands.notes import Note
from tenfoot.campaign.commands.rolls import Roll
from tenfoot.campaign.views.log import PAGE, log
from tenfoot.rulebook.source.books import SHELF

ENTRIES = 100_000
# Filling is not what is measured, so it is done in memory where that is on offer.
SCRATCH = "/dev/shm" if Path("/dev/shm").is_dir() else None


def filled(path: Path, entries: int) -> Campaign:
    with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
        campaign = tenfoot.new_campaign(
            Path(folder, path.name), "over-under,dungeoneering", party=SHELF / "sample-party.toml"
        )
        for number in range(entries):
            evening = [
                MakeCheck(check="attack", who=["Aldith"], vs="mint jelly"),
                MakeCheck(check="pick-locks", who=["Tam"], on=f"door {number}"),
                MakeCheck(check="sneak", who=["Maud"], on="the guard"),
                PassTurns(),
                MakeCheck(check="initiative", party=True),
                Roll(notation="3d6"),
                Note(text="The corridor bends north, and smells of mint."),
            ]
            campaign.run(evening[number % len(evening)])
        path.write_bytes(campaign.path.read_bytes())
    return Campaign.open(path)


def latest_page(campaign: Campaign) -> None:
    with campaign.look() as state:
        log(state)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        # The new one has a page of log, so that both have as much to show.
        both = filled(Path(folder, "old.tenfoot"), ENTRIES), filled(Path(folder, "new.tenfoot"), PAGE)
        report("File, kB an entry", both[0].path.stat().st_size / ENTRIES / 1000, at_most=2)
        for name, words in [("Check", ["check", "attack", "--who", "Aldith"]), ("Undo", ["undo"]), ("Log", ["log"])]:
            old, new = seconds(*(command(TENFOOT, *words, "-c", each.path) for each in both), runs=15)
            report(f"{name} command, times a new campaign", old / new, at_most=1.5, detail=f"{old * 1000:.0f} ms")
        for name, act in [
            ("Check", lambda each: each.run(MakeCheck(check="attack", who=["Aldith"]))),
            ("Undo", Campaign.undo),
            ("Log", latest_page),
        ]:
            old, new = seconds(*(lambda each=each, act=act: act(each) for each in both), runs=51)
            report(f"{name} in process, times a new campaign", old / new, at_most=1.5, detail=f"{old * 1000:.1f} ms")
    finish()
