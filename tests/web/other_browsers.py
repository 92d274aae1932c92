"""WebKit and Firefox, driven as a phone is used: by the names of buttons, and the words on the page."""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import pytest
from outside import PATIENCE, eventually, program

# For every call to a driver. It is the longer, so that the driver has time to say what it was waiting for.
SOCKET_PATIENCE = PATIENCE + 10
TIMEOUTS = {"pageLoad": PATIENCE * 1000, "script": PATIENCE * 1000}


@contextmanager
def running(command, home, pipes=subprocess.DEVNULL, **env):
    """In a process group and a home of its own. It is killed, not asked to quit, as a stuck browser would not."""
    # Apart from the desktop of whoever runs the tests, and starting no message bus that would outlive them.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "WAYLAND_"))}
    env = inherited | {"HOME": str(home), "TMPDIR": str(home), "DBUS_SESSION_BUS_ADDRESS": "disabled:"} | env
    process = subprocess.Popen(command, env=env, stdin=pipes, stdout=pipes, start_new_session=True)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait(PATIENCE)


def written(path):
    return eventually(lambda: path.exists() and path.read_text("ascii").strip(), path.name)


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), PATIENCE):
        return True
    return False


@contextmanager
def screen(home):
    """Gives the name of a display that nobody sees."""
    (home / "display").unlink(missing_ok=True)
    # Xvfb picks a free display, and says which once it is ready. These flags leave no socket file when it is killed.
    command = ["sh", "-c", 'exec "$0" -displayfd 3 -nolisten tcp -nolisten unix 3>"$HOME/display"', program("Xvfb")]
    with running(command, home):
        yield f":{written(home / 'display')}"


@contextmanager
def webkit(home):
    driver_path = program("WebKitWebDriver")
    from selenium.webdriver import Proxy, Remote, WebKitGTKOptions
    from selenium.webdriver.common.utils import free_port
    from selenium.webdriver.remote.client_config import ClientConfig

    with screen(home) as display:
        port = free_port()
        with running([driver_path, "--host=127.0.0.1", f"--port={port}"], home, DISPLAY=display):
            eventually(lambda: is_listening(port), "WebKit's driver")
            url, options = f"http://127.0.0.1:{port}", WebKitGTKOptions()
            options.timeouts = TIMEOUTS
            config = ClientConfig(url, timeout=SOCKET_PATIENCE, proxy=Proxy({"proxyType": "direct"}))
            driver = Remote(url, options=options, client_config=config)
            yield Phone(driver, driver.get)


@contextmanager
def firefox(home):
    path = program("firefox-esr", "firefox")
    marionette = pytest.importorskip("marionette_driver.marionette")

    # Any free port; and no names are looked up, so that it cannot call its makers.
    preferences = {"marionette.port": 0, "network.dns.disabled": True, "network.trr.mode": 5}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (home / "user.js").write_text("".join(lines), "ascii")
    (home / "MarionetteActivePort").unlink(missing_ok=True)
    with running([path, "--headless", "--marionette", "--no-remote", "--profile", home], home):
        port = int(written(home / "MarionetteActivePort"))
        driver = marionette.Marionette(port=port, socket_timeout=SOCKET_PATIENCE, startup_timeout=PATIENCE)
        driver.start_session({"timeouts": TIMEOUTS})
        try:
            yield Phone(driver, driver.navigate)
        finally:
            driver.delete_session(send_request=False)


class Phone:
    """The two drivers name alike all that is needed here, but for opening a page."""

    def __init__(self, driver, open_page):
        self._driver, self.open, self.run = driver, open_page, driver.execute_script

    @property
    def text(self):
        return self.run("return document.body.innerText")

    def read(self, words):
        eventually(lambda: words in self.text, lambda: f"{words!r} in:\n{self.text}")

    def press(self, name):
        find = f"""return [...document.querySelectorAll("button")].find(
            (each) => each.innerText.trim() === {json.dumps(name)} && each.getClientRects().length)"""
        # For a moment after each press, the page takes another for a slip.
        eventually(lambda: self.run("return !document.body.hasAttribute('data-busy')"), "the last press to be over")
        eventually(lambda: self.run(find), lambda: f"a button {name!r} in:\n{self.text}").click()

    def sleep(self):
        """The browser itself hides the page, as it does when a phone is locked."""
        self._driver.minimize_window()
        eventually(lambda: self.run("return document.hidden"), "the page to be hidden")

    def wake(self):
        self._driver.set_window_rect(width=500, height=800)
        eventually(lambda: self.run("return !document.hidden"), "the page to be shown")
