"""Finding other programs, and waiting for them."""

import shutil
import time

import pytest

PATIENCE = 30  # seconds, for any one wait


def program(*names):
    """The path of the first of these that is installed. With none, the test is skipped."""
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not on PATH.")


def eventually(look, wanted):
    """Gives what `look` finds. `wanted` words it for a failure, and may be a function that does."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            pytest.fail(f"Gave up waiting for {wanted() if callable(wanted) else wanted}")
        time.sleep(0.05)
    return found
