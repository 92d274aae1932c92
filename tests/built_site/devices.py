"""A referee's device: a Chromium with a profile that outlasts it, and the site open in a tab."""

import os
import re
import signal
from base64 import b64decode, b64encode
from contextlib import suppress
from urllib.parse import quote

import httpx2
from outside import NO_PIXELS, PATIENCE, QUIET, UNOPTIMISED_WASM, chromium
from playwright.sync_api import expect
from web.servers import Caller

# Nothing can reach another host. WebRTC is only for tests that make a network of their own.
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
NO_WEBRTC = "delete globalThis.RTCPeerConnection"

_SEND = """async ({ path, method, headers, body }) => {
    const { send } = await import(new URL("table/static/connection.js", location));
    const response = await send(path, { method, headers, body: Uint8Array.fromBase64(body) });
    return [response.status, [...response.headers], (await response.bytes()).toBase64()];
}"""


class Device:
    """`faults` gathers what scripts throw and what the security policy blocks, and `requested` every address."""

    def __init__(self, playwright, profile, url, *, frugal=True):
        """A `frugal` one skips work that no test looks at, so it is of no use for timing."""
        self.url, self.faults, self.requested = url, [], []
        savings = [NO_PIXELS, UNOPTIMISED_WASM] if frugal else []
        self.context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=chromium(),
            args=[*QUIET, *savings, LOOPBACK_ONLY],
            viewport={"width": 1280, "height": 800},
            reduced_motion="reduce" if frugal else "no-preference",
        )
        self.context.add_init_script(NO_WEBRTC)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.on("weberror", lambda fault: self.faults.append(fault.error))
        self.context.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))
        self.context.on("request", lambda request: self.requested.append(request.url))

    def open(self, fragment=""):
        return Tab(self.context.new_page(), self.url + fragment)

    def kill(self):
        """Ends every process of this browser at once, as a flat battery would."""
        processes = self.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        with self.context.expect_event("close"):
            for each in processes:
                with suppress(ProcessLookupError):
                    os.kill(each["id"], signal.SIGKILL)

    def close(self):
        self.context.close()


class Tab:
    """`page` is the shell, and `screen` the table's page in its frame. `referee` calls the table as its pages do."""

    def __init__(self, page, url):
        self.page = page
        page.goto(url)
        self.wait_for_table()
        self.client = httpx2.Client(base_url="http://table", transport=httpx2.MockTransport(self._send))
        self.referee = Caller(self.client)

    def wait_for_table(self):
        expect(self.page.locator("#table:has(+ #starting[hidden])")).to_be_visible(timeout=2 * PATIENCE * 1000)

    def when_running(self):
        """Waits for whichever tab is taking over the table."""
        self.page.evaluate("""() => new Promise((resolve) => {
            const channel = new BroadcastChannel(`tenfoot ${location.pathname} table`);
            channel.onmessage = ({ data }) => ["present", "started"].includes(data.kind) && resolve();
            channel.postMessage({ kind: "roll call" });
        })""")

    @property
    def screen(self):
        return self.page.locator("#table").element_handle().content_frame()

    def make_campaign(self, name, *books):
        self._leave_the_campaign()
        made = self.referee.post("/campaign", {"name": name, "new": True, "books": books, "with_party": True})
        assert made.status_code == 200, made.text
        self.go("/referee/table")

    def bring_in(self, path):
        """Gives the name that the campaign has there."""
        self._leave_the_campaign()
        brought = self.client.post(f"/campaign/file?name={quote(path.name)}", content=path.read_bytes())
        assert brought.status_code == 200, brought.text
        return brought.json()["campaign"]

    def notes(self):
        """The text of each note in the log, oldest first."""
        return re.findall(r"Note \d+", self.referee.get("/download/log.md").text)

    def go(self, path):
        self.screen.goto(f"{self.page.url.partition('#')[0]}table{path}")

    def _leave_the_campaign(self):
        """A campaign's page reloads itself when another is opened, which would interrupt the test's next step."""
        self.go("/campaigns")

    def _send(self, request):
        headers = {name: request.headers[name] for name in ("authorization", "content-type") if name in request.headers}
        sent = {"path": request.url.raw_path.decode(), "method": request.method, "headers": headers}
        status, headers, body = self.page.evaluate(_SEND, sent | {"body": b64encode(request.read()).decode()})
        return httpx2.Response(status, headers=[tuple(each) for each in headers], content=b64decode(body))
