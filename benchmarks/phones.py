"""Twelve phones join the site over WebRTC, and the referee rolls 200 times. Exits 1 on a miss.

Run as `phones.py FOLDER`, with a site that scripts/site has built. It uses the tests' network of namespaces and their
relay. Each phone is a page of its own in Chromium, and a roll has reached it once that page's log shows it.
"""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

from measuring import finish, report
from playwright.sync_api import sync_playwright

import tenfoot

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from remote.network import Network
from remote.route import OnTheSite

PHONES, ROLLS, SHARE, WITHIN_MS = 12, 200, 95, 250
# Long enough for every page to have been painted, and still far faster than any table plays.
BETWEEN_ROLLS_MS = 400

# Each roll is at an obstacle of its own, whose name then marks it in the log.
NOTE_ARRIVALS = """() => {
    Object.assign(window, { arrivals: {}, doubled: {} });
    document.getElementById("page").addEventListener("updated", () => {
        const log = document.getElementById("log").textContent;
        const shown = [...log.matchAll(/\\(step (\\d+)\\)/g)].map((found) => found[1]);
        for (const [place, number] of shown.entries()) {
            arrivals[number] ??= Date.now();
            if (shown.indexOf(number) < place) doubled[number] = true;
        }
    });
}"""
ROLL = """async ([names, rolls, between]) => {
    const { post, pause } = await import("./table/static/requests.js");
    const sent = [];
    for (let number = 0; number < rolls; number++) {
        const command = { do: "check", check: "force-door", who: [names[number % names.length]], on: `step ${number}` };
        sent.push(Date.now());
        await post("/api/commands", { command });
        await pause(between);
    }
    return sent;
}"""


def main(site: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, ExitStack() as stack:
        campaign = tenfoot.new_campaign(Path(folder, "load.tenfoot"), "bx")
        tenfoot.give(campaign, "allow", spells_and_gear=True)
        names = list(tenfoot.give(campaign, "roll-party", count=PHONES, seed=1).facts["names"])
        network = Network(stack, playwright, site, Path(folder))
        tab = network.open_referees_tab()
        table, seats = OnTheSite(tab, None, campaign), []
        tab.evaluate("location.hash = '#/referee/table'")
        for name in names:
            phone = network.phones_browser.new_page(viewport={"width": 360, "height": 740})
            phone.goto(table.invite(name))
            phone.frame_locator("#seat").locator("#log").wait_for()
            seats.append(phone.locator("#seat").element_handle().content_frame())
            seats[-1].evaluate(NOTE_ARRIVALS)
        sent = tab.evaluate(ROLL, [names, ROLLS, BETWEEN_ROLLS_MS])
        tab.wait_for_timeout(2000)
        arrivals = [seat.evaluate("arrivals") for seat in seats]
        doubled = {number for seat in seats for number in seat.evaluate("doubled")}
    everywhere = [number for number in range(ROLLS) if all(str(number) in each for each in arrivals)]
    delays = [max(each[str(number)] for each in arrivals) - sent[number] for number in everywhere]
    report("Share of rolls that every phone showed once", (len(everywhere) - len(doubled)) / ROLLS, at_least=1)
    slow, detail = quantiles(delays, n=100)[SHARE - 1], f"median {median(delays):.0f} ms, {ROLLS} rolls"
    report(f"Milliseconds for {SHARE}% of rolls to reach all {PHONES} phones", slow, at_most=WITHIN_MS, detail=detail)
    finish()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
