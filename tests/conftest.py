"""Fixtures for every test: the real command, and a real campaign."""

import os
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest
from campaigns import fresh_campaign
from hypothesis import HealthCheck, settings
from outside import NO_PIXELS, QUIET, chromium
from terminals import LaunchingTerminal, Terminal

pytest_plugins = ["depth", "garbage"]

PARTY = Path(__file__).parent / "data" / "party.toml"
SEVEN = PARTY.with_name("seven.toml")
# The one skip that no installing can cure.
EXCUSED_SKIP = "Skipped: This machine refuses network namespaces:"

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="Fail any skip but for refused namespaces.")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """`auto` is one more than there are cores, as a worker that drives a browser spends much of its time waiting."""
    return (os.cpu_count() or 1) + (config.option.numprocesses == "auto")


def pytest_collection_modifyitems(items):
    """Files with a browser or a server go first, so that no slow test is left running alone at the end."""
    slow = {item.path for item in items if {"playwright", "launch_server"} & set(item.fixturenames)}
    items.sort(key=lambda item: item.path not in slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    excused = isinstance(report.longrepr, tuple) and report.longrepr[2].startswith(EXCUSED_SKIP)
    if report.skipped and not excused and item.config.getoption("--fail-on-skip"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Only a power cut could tell. A command that is launched still waits, as do the tests of the file itself."""
    monkeypatch.setattr("tenfoot.campaign.store.WAIT_FOR_THE_DISK", "PRAGMA synchronous = OFF;")


@pytest.fixture
def terminal(tmp_path):
    """The `tenfoot` command, run in this process."""
    return Terminal(tmp_path)


@pytest.fixture
def launched(tmp_path):
    """The same, as a process of its own each time. It is slow, so it is for tests of the process itself."""
    return LaunchingTerminal(tmp_path)


@pytest.fixture(scope="session")
def playwright():
    """A thread can start it only once. It keeps an event loop there, so a test cannot call `asyncio.run`."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    """One Chromium for all. Each test opens contexts of its own, which share no cookies or storage."""
    # At its limit, it starts no renderer until a page needs one.
    flags = [*QUIET, NO_PIXELS, "--renderer-process-limit=1"]
    with closing(playwright.chromium.launch(executable_path=chromium(), args=flags)) as opened:
        yield opened


@pytest.fixture
def campaign(tmp_path):
    """The test party under all three systems, in the folder where `terminal` runs."""
    return fresh_campaign(tmp_path / "keep.tenfoot", "over-under,dungeoneering,d6", party=PARTY)


@pytest.fixture
def book(tmp_path):
    """Writes a rulebook, and gives its path."""

    def write(text, name="house"):
        path = tmp_path / f"{name}.toml"
        path.write_text(text, "utf-8")
        return str(path)

    return write


@pytest.fixture(scope="session")
def shared_book(tmp_path_factory):
    """The same, for a book that no test changes. Each text has one path, so its campaigns share compiled rules."""

    @cache
    def write(text):
        path = tmp_path_factory.mktemp("book") / "house.toml"
        path.write_text(text, "utf-8")
        return str(path)

    return write


@pytest.fixture
def evening(tmp_path, shared_book):
    """Starts the test party under these books, with a `house` book on top if one is written out."""
    from playing import Evening

    def start(rules="classic", house=None, **options):
        path = tmp_path / f"evening-{len(list(tmp_path.glob('*.tenfoot')))}.tenfoot"
        return Evening(path, f"{rules},{shared_book(house)}" if house else rules, **options)

    return start


@pytest.fixture
def bx(evening):
    """Starts the seven under B/X, and any books on top of it. Nothing wanders unless that is asked for."""
    return lambda *books, house=None, **settings: evening(
        ",".join(["bx", *books]), house, party=SEVEN, settings={"wandering": 0} | settings
    )
