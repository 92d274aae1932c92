"""Two evenings in Chromium, Firefox and WebKit: the first from a blank browser, and the second with no host."""

import json
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from built_site.devices import Device
from outside import eventually, in_time, program
from playwright.sync_api import Error
from web import other_browsers

# Each opens the address in a browser whose profile is in `home`, and gives a function that runs a script there.


@contextmanager
def chromium(playwright, home, url):
    def run(script):
        # The page may be reloading.
        with suppress(Error):
            return page.evaluate(f"() => {{ {script} }}")

    with closing(Device(playwright, home, url)) as device:
        page = device.context.new_page()
        page.goto(url)
        yield run


@contextmanager
def firefox(playwright, home, url):
    def run(script):
        with suppress(errors.JavascriptException):
            return browser.run(script)

    errors = pytest.importorskip("marionette_driver.errors")
    with other_browsers.firefox(home) as browser:
        browser.open(url)
        yield run


@contextmanager
def webkit(playwright, home, url):
    def run(script):
        window.stdin.write(f"{json.dumps(script)}\n".encode())
        window.stdin.flush()
        return json.loads(in_time(window.stdout.readline, window))

    python = program("/usr/bin/python3")
    if subprocess.run([python, "-c", "import gi; gi.require_version('WebKit2', '4.1')"], check=False).returncode:
        pytest.skip("The site was not tested in WebKit, as that needs python3-gi and gir1.2-webkit2-4.1.")
    command = [python, Path(__file__).with_name("webkit_window.py"), url]
    with (
        other_browsers.screen(home) as display,
        other_browsers.running(command, home, subprocess.PIPE, DISPLAY=display) as window,
    ):
        yield run


class Screen:
    """The table's page, in the shell's frame."""

    def __init__(self, run):
        self._run = run

    def _until(self, script, wanted):
        """Waits until the page is ready for a press, and the script, which has it as `page`, returns something."""
        ready = """const page = document.getElementById("table")?.contentDocument;
            if (!page?.body || page.body.hasAttribute("data-busy")) return null;"""
        everything = (
            """return document.body.innerText + document.getElementById("table")?.contentDocument.body.innerText"""
        )
        eventually(lambda: self._run(ready + script), lambda: f"{wanted} in:\n{self._run(everything)}", patience=120)

    def read(self, words):
        self._until(f"return page.body.innerText.includes({json.dumps(words)})", repr(words))

    def press(self, name):
        script = f"""const found = [...page.querySelectorAll("button, a")].find(
            (each) => each.textContent.trim() === {json.dumps(name)} && each.getClientRects().length);
            found?.click();
            return Boolean(found);"""
        self._until(script, f"a button {name!r}")

    def fill(self, label, text):
        script = f"""const box = [...page.querySelectorAll("label")].find(
            (each) => each.textContent.trim().startsWith({json.dumps(label)}))?.control;
            if (box) box.value = {json.dumps(text)};
            box?.dispatchEvent(new page.defaultView.Event("input", {{ bubbles: true }}));
            return Boolean(box);"""
        self._until(script, f"a box {label!r}")

    def give(self, command, dice):
        """By a form such as the page's own."""
        script = f"""const form = page.body.appendChild(page.createElement("form"));
            form.dataset.body = {json.dumps(json.dumps(command))};
            const button = form.appendChild(page.createElement("button"));
            button.dataset.order = {json.dumps(json.dumps({"dice": dice}))};
            button.click();
            return true;"""
        self._until(script, "the page to be ready")


@pytest.mark.sweep(1)
@pytest.mark.parametrize("opened", [chromium, firefox, webkit])
def test_a_campaign_is_made_and_played_and_goes_on_offline(opened, playwright, static_host, tmp_path):
    with opened(playwright, tmp_path, static_host.url) as run:
        screen = Screen(run)
        screen.fill("Name", "The Crypt")
        screen.press("Make the campaign")
        screen.press("Next turn")
        screen.read("Dungeon turn 2 begins")
        screen.press("Fight")
        screen.read("No fight")
        screen.give({"do": "start-fight", "monsters": ["2 kobolds hp=1 damage=0"]}, dice=[6, 1])
        screen.read("Kobold 2")
    static_host.close()

    with opened(playwright, tmp_path, static_host.url) as run:
        screen = Screen(run)
        screen.read("Dungeon turn 2 begins")
        screen.press("Playtest")
        screen.fill("The first fight", "kobold hp=1 damage=0")
        screen.press("Play it out")
        screen.read("Settled.")
        screen.read("The party wins")
        screen.press("Fight")
        screen.read("Kobold 2")
        screen.give({"do": "party-attacks"}, dice=[20, 1, 20, 1])
        screen.read("The beaten are worth 10 XP.")
