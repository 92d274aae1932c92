"""Networks that a test makes for itself out of Linux's namespaces, with no root, and that reach nothing else."""

import shlex
import subprocess
from pathlib import Path

import pytest
from outside import PATIENCE, chromium, eventually, program

UNSHARE = ["unshare", "--user", "--map-root-user", "--net"]
COMPUTER, PHONE = "192.168.77.1", "192.168.77.2"


class Host:
    """A network namespace, which lasts while an idle `cat` is in it. Words after `enter` run inside."""

    def __init__(self, stack, unshare):
        self._stack = stack
        holder = subprocess.Popen([*unshare, "cat"], stdin=subprocess.PIPE)
        stack.callback(holder.communicate, timeout=PATIENCE)
        stack.callback(holder.kill)
        self.pid, about = holder.pid, Path(f"/proc/{holder.pid}")
        # Until then it is still in the namespace that it came from, where nothing may be bound or changed.
        eventually(lambda: (about / "comm").read_text("utf-8") == "cat\n", "the namespace")
        assert (about / "ns/net").readlink() != Path("/proc/self/ns/net").readlink()
        self.enter = ["nsenter", f"--target={self.pid}", "--user", "--net", "--preserve-credentials"]
        self.ip("link set lo up")

    def ip(self, words):
        return subprocess.check_output([*self.enter, "ip", *words.split()], encoding="utf-8", timeout=PATIENCE)

    def plug_in(self, card, address):
        # An IPv6 address would settle a moment later, and Chromium drops its requests when the network changes.
        self.ip(f"link set {card} addrgenmode none")
        self.ip(f"address add {address}/24 dev {card}")
        self.ip(f"link set {card} up")

    def browser(self, playwright, folder, *flags):
        """Starts Chromium here. Playwright talks to it through pipes, which work from outside."""
        script = folder / f"chromium-{self.pid}"
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*self.enter, chromium()])} "$@"\n', "utf-8")
        script.chmod(0o700)
        flags = ["--disable-gpu", "--no-proxy-server", *flags]
        browser = playwright.chromium.launch(executable_path=script, args=flags, timeout=PATIENCE * 1000)
        self._stack.callback(browser.close)
        return browser


def computer_and_phone(stack):
    """Two hosts on one cable, which last until the stack closes. If they cannot be made, the test is skipped."""
    for name in ("unshare", "nsenter", "ip"):
        program(name)
    trial = subprocess.run([*UNSHARE, "true"], capture_output=True, encoding="utf-8", timeout=PATIENCE)
    if trial.returncode:
        # --fail-on-skip knows these words.
        pytest.skip(f"This machine refuses network namespaces: {trial.stderr.strip()}")
    computer = Host(stack, UNSHARE)
    phone = Host(stack, [*computer.enter, "unshare", "--net"])
    computer.ip(f"link add name eth0 type veth peer name wlan0 netns {phone.pid}")
    computer.plug_in("eth0", COMPUTER)
    phone.plug_in("wlan0", PHONE)
    eventually(lambda: "state UP" in computer.ip("link show eth0"), "the computer's card")
    eventually(lambda: "state UP" in phone.ip("link show wlan0"), "the phone's card")
    return computer, phone
