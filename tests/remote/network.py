"""A referee's computer and the players' phones, on a network that reaches nothing else, with a relay of its own."""

import json
import re
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

from namespaces import COMPUTER, computer_and_phone
from outside import NO_PIXELS, PATIENCE, QUIET, UNOPTIMISED_WASM, in_time

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]

# Each host serves the files to itself, as a page at localhost may do all that one at https may.
HOST = "http://localhost:8080"
SITE = f"{HOST}/tenfoot/"
RELAY_PORT = 7000
SERVERS = {"relays": [f"ws://{COMPUTER}:{RELAY_PORT}"], "stun": [], "turn": []}
# Browsers offer only the addresses that have a default route. Nothing is at this one.
NO_ROUTER = "192.168.77.254"


class Relay:
    def __init__(self, host, record):
        self._host, self._record = host, record
        self.start()

    def start(self):
        words = [*self._host.enter, sys.executable, HERE / "relay.py", str(RELAY_PORT), self._record]
        self._process = subprocess.Popen(words, stdout=subprocess.PIPE)
        assert in_time(self._process.stdout.readline, self._process) == b"Listening\n"

    def stop(self):
        self._process.kill()
        self._process.communicate(timeout=PATIENCE)

    @property
    def heard(self):
        return [message for _, message in self._noted()]

    def arrivals(self):
        """The address and the path of each socket that has been opened."""
        return [(sender, message[1]) for sender, message in self._noted() if message[0] == "CAME"]

    def sockets_from(self, address):
        """How many are open. One from an address that has since been taken away never closes."""
        since_start = takewhile(lambda each: each[1] != ["STARTED"], reversed(self._noted()))
        kinds = [message[0] for sender, message in since_start if sender == address]
        return kinds.count("CAME") - kinds.count("GONE")

    def _noted(self):
        return [json.loads(line) for line in self._record.read_text("utf-8").split("\n")[:-1]]


class Network:
    """`site` is the built folder. All of this lasts until the stack closes."""

    def __init__(self, stack, playwright, site, folder):
        self._stack, self.site, self._served = stack, site, folder / "served"
        self._served.mkdir()
        (self._served / "tenfoot").symlink_to(site)
        self.version = re.search(r'version: "([0-9a-f]+)"', (site / "join" / "join.js").read_text("utf-8"))[1]
        self._add_kit()
        self.computer, self.handset = computer_and_phone(stack)
        self.asked_by_phones = folder / "asked-by-phones"
        self._serve(self.computer, folder / "asked-by-the-computer")
        self._serve(self.handset, self.asked_by_phones)
        self.relay = Relay(self.computer, folder / "heard-by-the-relay")
        stack.callback(self.relay.stop)
        self.computers_browser = self.computer.browser(playwright, folder, *QUIET, UNOPTIMISED_WASM)
        self.phones_browser = self.handset.browser(playwright, folder, *QUIET, NO_PIXELS)

    def _serve(self, host, record):
        host.ip(f"route add default via {NO_ROUTER}")
        words = [*host.enter, sys.executable, "-um", "http.server", "8080", "-b", "127.0.0.1", "-d", self._served]
        log = self._stack.enter_context(record.open("a"))
        process = self._stack.enter_context(subprocess.Popen(words, stdout=subprocess.PIPE, stderr=log))
        self._stack.callback(process.kill)
        assert in_time(process.stdout.readline, process).startswith(b"Serving")

    def _add_kit(self):
        defined = {"PHONES_VERSION": f'"{self.version}"', "UP_TO_SITE": '"tenfoot/"', "THIS_SCRIPT": "location.href"}
        words = [PROJECT / "site/node_modules/.bin/esbuild", HERE / "kit.js", "--bundle", "--log-level=error"]
        script = subprocess.check_output([*words, *(f"--define:{name}={each}" for name, each in defined.items())])
        (self._served / "kit.js").write_bytes(script)
        (self._served / "kit.html").write_text('<!doctype html><body><script src="kit.js"></script>', "utf-8")

    def open_referees_tab(self):
        tab = self.computers_browser.new_page(viewport={"width": 1280, "height": 900}, reduced_motion="reduce")
        tab.set_default_timeout(PATIENCE * 1000)
        tab.goto(SITE)
        tab.frame_locator("#table").locator("main").wait_for()
        return tab
