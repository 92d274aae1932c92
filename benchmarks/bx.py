"""What a whole game costs: one check, a year in one command, and a year of play."""

import compileall
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from measuring import SEVEN, TENFOOT, command, finish, peak_megabytes, report, seconds

import tenfoot
from tenfoot.campaign.campaign import Campaign

WEEKS = 52


def provisioned(path: Path) -> Campaign:
    campaign = tenfoot.new_campaign(path, "bx", party=SEVEN)
    for name in names(campaign):
        tenfoot.give(campaign, "gear", who=name, add=["400 rations"])
    return campaign


def names(campaign: Campaign) -> list[str]:
    with campaign.look() as state:
        return [each.name for each in state.party if each.standing]


def days(start: Path, count: int) -> None:
    """On a copy, so that each run has as much to eat."""
    command(TENFOOT, "day", count, "--rest", "-c", shutil.copy(start, start.with_name("copy.tenfoot")))()


def a_week(campaign: Campaign, week: int) -> None:
    """Eighteen turns below ground, with whatever wanders by, and then home."""
    seeds = iter(range(week * 1000, week * 1000 + 1000))

    def give(do: str, **fields: object) -> None:
        with suppress(tenfoot.TenfootError):
            tenfoot.give(campaign, do, seed=next(seeds), **fields)

    if lost := 7 - len(names(campaign)):
        give("roll-party", count=lost)
    for turn in range(18):
        if turn % 6 == 0:
            give("use", who=names(campaign)[0], item="torch", anyway=True)
        give("check", check=("listen", "search", "force-door")[turn % 3], who=names(campaign)[:1], on=f"{week}.{turn}")
        give("turn", rest=turn % 6 == 5)
        give("start-fight")
        for _ in range(10):
            give("round")
        give("end-fight")
        give("roll-party") if not names(campaign) else give("check", check="take-treasure")
    give("award", gold=100)
    give("day", days=7, rest=True)


if __name__ == "__main__":
    # As an install does.
    compileall.compile_dir(Path(tenfoot.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        start = provisioned(Path(folder, "start.tenfoot")).path
        check = (TENFOOT, "check", "force-door", "--who", "Hild", "-c", start)
        ours, bare = seconds(command(*check), command(sys.executable, "-c", "pass"), runs=21)
        report("One check, times bare Python", ours / bare, at_most=35, detail=f"{ours * 1000:.0f} ms")
        report("One check, MB", peak_megabytes(*check), at_most=70)

        year, day = seconds(partial(days, start, 365), partial(days, start, 1), runs=7)
        report("day 365, times day 1", year / day, at_most=3, detail=f"{year * 1000:.0f} ms")

        campaign = provisioned(Path(folder, "year.tenfoot"))
        for week in range(WEEKS):
            a_week(campaign, week)
        with campaign.look() as state:
            entries = state.entry
        size = campaign.path.stat().st_size
        report("A year of play, kB an entry", size / entries / 1000, at_most=2, detail=f"{entries:,} entries")
    finish()
