"""The site in Chromium, against the same application run natively. It needs Node.js and Chromium."""

import gzip
import json
import secrets
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import quantiles

from measuring import SEVEN, command, finish, report, seconds
from playwright.sync_api import sync_playwright

import tenfoot
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands.catalogue import read_command
from tenfoot.forecast.playtests import settled
from tenfoot.web.forecasting import Matchup, playtest_of

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from built_site.devices import Device, Tab
from built_site.hosting import StaticHost, built_in

CAMPAIGN_BYTES = 10_000_000
EVENING = [
    {"do": "check", "check": "force-door", "who": ["FIRST"]},
    {"do": "roll", "notation": "3d6"},
    {"do": "check", "check": "listen", "who": ["FIRST"]},
    {"do": "note", "text": "The corridor bends north."},
    {"do": "turn"},
]
FORECAST = {"monsters": ["6 ghouls"], "fights": 3000, "seed": 1}

_UNTIL_SHOWN = """async () => {
    while (!document.getElementById("starting").hidden) await new Promise((resolve) => setTimeout(resolve, 20));
}"""
# The milliseconds from each press of a button until the page has been changed and painted.
_PRESS_EACH = """async (commands) => {
    const [page, times] = [document.getElementById("page"), []];
    for (const command of commands) {
        while (document.body.hasAttribute("data-busy")) await new Promise((resolve) => setTimeout(resolve, 20));
        const form = document.body.appendChild(document.createElement("form"));
        form.dataset.body = JSON.stringify(command);
        const began = performance.now();
        form.requestSubmit();
        await new Promise((resolve) => page.addEventListener("updated", resolve, { once: true }));
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        times.push(performance.now() - began);
        form.remove();
    }
    return times;
}"""


def large_campaign(path: Path) -> tuple[Campaign, list[dict[str, object]]]:
    """It is filled with long notes, and then played. Returns it with an evening's commands."""
    campaign = tenfoot.new_campaign(path, "bx", party=SEVEN)
    with campaign.look() as state:
        evening = json.loads(json.dumps(EVENING).replace("FIRST", state.party[0].name))
    while path.stat().st_size < CAMPAIGN_BYTES:
        campaign.run(read_command({"do": "note", "text": " ".join(secrets.token_hex(4) for _ in range(200))}))
    for fields in evening * 10:
        campaign.run(read_command(fields))
    return campaign, evening


def warm_start(tab: Tab) -> None:
    tab.page.reload()
    tab.page.evaluate(_UNTIL_SHOWN)


def measure(tab: Tab, folder: Path) -> None:
    campaign, evening = large_campaign(folder / "large.tenfoot")
    tab.bring_in(campaign.path)
    tab.go("/referee/table")
    times = tab.screen.evaluate(_PRESS_EACH, evening * 60)
    median, slow = (quantiles(times, n=20)[place] for place in (9, 18))
    report("Milliseconds in which 95% of commands are drawn", slow, at_most=100, detail=f"median {median:.0f}")

    native = command(sys.executable, "-c", "import tenfoot.web.app")
    ours, theirs = seconds(lambda: warm_start(tab), native, runs=5)
    report("A warm start, times the native import", ours / theirs, at_most=5, detail=f"{ours:.1f} s")

    def forecast_there() -> None:
        assert tab.referee.post("/api/forecast", FORECAST).is_success

    def forecast_here() -> None:
        settled(playtest_of(campaign, Matchup.model_validate(FORECAST)), fights=FORECAST["fights"], seed=1)

    began = time.perf_counter()
    tab.referee.post("/api/forecast", FORECAST | {"fights": 1})
    report("Seconds until the worker for forecasts has started", time.perf_counter() - began)
    ours, theirs = seconds(forecast_there, forecast_here, runs=3)
    report("A forecast, times native", ours / theirs, at_most=2.5, detail=f"{ours:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary)
        site = built_in(folder)
        size = sum(len(gzip.compress(each.read_bytes())) for each in site.rglob("*") if each.is_file())
        report("Megabytes, gzipped", size / 1e6, at_most=16)
        with (
            closing(StaticHost(site)) as host,
            closing(Device(playwright, folder / "profile", host.url, frugal=False)) as device,
        ):
            measure(device.open(), folder)
    finish()
