"""Twelve phones join the site over WebRTC, and the referee rolls 100 times. Exits 1 on a miss.

Run as `phones.py FOLDER`, with a site that scripts/site has built. It uses the tests' network of namespaces and their
relay. Each phone is a page of its own in Chromium, which draws every roll on the same cores as the referee's.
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

PHONES, ROLLS, SHARE, WITHIN_MS = 12, 100, 95, 250
# Long enough for every page to have been painted, and still far faster than any table plays.
BETWEEN_ROLLS_MS = 700

# Each roll is at an obstacle of its own, whose name then marks it in the log. The page decodes whatever reaches it.
NOTE_TIMES = """() => {
    Object.assign(window, { reached: {}, shown: {}, doubled: {} });
    const marksIn = (text) => [...text.matchAll(/\\(step (\\d+)\\)/g)].map((found) => found[1]);
    const { decode } = TextDecoder.prototype;
    TextDecoder.prototype.decode = function (...given) {
        const text = decode.apply(this, given);
        for (const number of marksIn(text)) reached[number] ??= Date.now();
        return text;
    };
    document.getElementById("page").addEventListener("updated", () => {
        const marks = marksIn(document.getElementById("log").textContent);
        for (const [place, number] of marks.entries()) {
            shown[number] ??= Date.now();
            if (marks.indexOf(number) < place) doubled[number] = true;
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
            seats[-1].evaluate(NOTE_TIMES)
        sent = tab.evaluate(ROLL, [names, ROLLS, BETWEEN_ROLLS_MS])
        tab.wait_for_timeout(2000)
        reached, shown = ([seat.evaluate(name) for seat in seats] for name in ("reached", "shown"))
        doubled = {number for seat in seats for number in seat.evaluate("doubled")}
    everywhere = [number for number in range(ROLLS) if all(str(number) in each for each in shown)]
    report("Share of rolls that every phone showed once", (len(everywhere) - len(doubled)) / ROLLS, at_least=1)
    for what, times, limit in [("reach", reached, WITHIN_MS), ("show on", shown, None)]:
        delays = [max(each[str(number)] for each in times) - sent[number] for number in everywhere]
        slow, detail = quantiles(delays, n=100)[SHARE - 1], f"median {median(delays):.0f} ms, {ROLLS} rolls"
        report(f"Milliseconds for {SHARE}% of rolls to {what} all {PHONES} phones", slow, at_most=limit, detail=detail)
    finish()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
