"""Twelve phones join the site over WebRTC, and the referee rolls. Exits 1 on a miss.

Run as `phones.py FOLDER`, with a site that scripts/site has built. It uses the tests' network of namespaces and their
relay, and each phone is a page of its own in Chromium. Here the phones share the referee's cores, as real ones do not.
So the rolls are timed first to their arrival, with the phones drawing nothing, and then to their being drawn.
"""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

from measuring import finish, report
from playwright.sync_api import Frame, Page, sync_playwright

import tenfoot

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from remote.network import Network
from remote.route import OnTheSite

PHONES, SHARE, WITHIN_MS = 12, 95, 250
UNDRAWN, DRAWN = range(100), range(100, 140)
BETWEEN_ROLLS_MS = 700

# Each roll is at an obstacle of its own, whose name then marks it in the log. The page decodes whatever reaches it.
NOTE_TIMES = """() => {
    Object.assign(window, { times: {}, isDrawing: false });
    const note = (text) => {
        for (const [, number] of text.matchAll(/\\(step (\\d+)\\)/g)) times[number] ??= Date.now();
    };
    const { decode } = TextDecoder.prototype;
    TextDecoder.prototype.decode = function (...given) {
        const text = decode.apply(this, given);
        if (isDrawing || !text.startsWith("event: view")) return text;
        note(text);
        return "";
    };
    document.getElementById("page").addEventListener("updated", () => note(document.getElementById("log").textContent));
}"""
ROLL = """async ([names, numbers, between]) => {
    const { post, pause } = await import("./table/static/requests.js");
    const sent = {};
    for (const number of numbers) {
        const command = { do: "check", check: "force-door", who: [names[number % names.length]], on: `step ${number}` };
        sent[number] = Date.now();
        await post("/api/commands", { command });
        await pause(between);
    }
    return sent;
}"""


def delays(tab: Page, seats: list[Frame], names: list[str], rolls: range) -> list[int]:
    """For each roll, the milliseconds from giving it to its reaching the last phone. It fails if one never does."""
    sent = tab.evaluate(ROLL, [names, list(rolls), BETWEEN_ROLLS_MS])
    for seat in seats:
        seat.wait_for_function("(last) => last in times", arg=rolls[-1])
    times = [seat.evaluate("times") for seat in seats]
    return [max(each[number] for each in times) - began for number, began in sent.items()]


def report_delays(what: str, measured: list[int], at_most: int | None = None) -> None:
    slow, detail = quantiles(measured, n=100)[SHARE - 1], f"median {median(measured):.0f} ms, {len(measured)} rolls"
    report(f"Milliseconds for {SHARE}% of rolls to {what} all {PHONES} phones", slow, at_most=at_most, detail=detail)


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
        report_delays("reach", delays(tab, seats, names, UNDRAWN), at_most=WITHIN_MS)
        for seat in seats:
            seat.evaluate("isDrawing = true")
        report_delays("be drawn on", delays(tab, seats, names, DRAWN))
    finish()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
