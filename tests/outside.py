"""Finding other programs, and waiting for them."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

PATIENCE = 60  # seconds, for any one wait
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# With no memory for tiles, Chromium lays pages out and takes clicks but fills in no pixels. Screenshots come out blank.
NO_PIXELS = "--force-gpu-mem-available-mb=0"
# Pyodide runs so briefly in a test that optimising its code would cost more than it saved.
UNOPTIMISED_WASM = "--js-flags=--liftoff-only --wasm-lazy-validation"


def program(*names):
    """The path of the first of these that is installed. With none, the test is skipped."""
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not on PATH.")


def chromium():
    """The headless shell draws the same pages for much less work, as it has no windows or toolbars."""
    return program("chromium-headless-shell", "chromium", "chromium-browser")


def eventually(look, wanted, patience=PATIENCE, pause=0.05):
    """Gives what `look` finds. `wanted` words it for a failure, and may be a function that does."""
    deadline = time.monotonic() + patience
    while not (found := look()):
        if time.monotonic() > deadline:
            pytest.fail(f"Gave up waiting for {wanted() if callable(wanted) else wanted}")
        time.sleep(pause)
    return found


def in_time(read, process):
    """Gives what `read` gets from the process. If it takes too long the process is killed, which ends the read."""
    with ThreadPoolExecutor(1) as aside:
        try:
            return aside.submit(read).result(PATIENCE)
        except TimeoutError:
            process.kill()
            raise
