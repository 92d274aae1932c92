"""Tables to call, servers to reach, and Chromium to open them in."""

import logging
from contextlib import ExitStack, closing

import pytest
from outside import PATIENCE
from playwright.sync_api import expect
from web.servers import InProcess, LaunchedServer, ThreadedServer

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:

        def start(campaign):
            table = InProcess(tmp_path, campaign)
            stack.enter_context(table.client)
            return table

        yield start


@pytest.fixture
def table(serve, campaign):
    return serve(campaign)


@pytest.fixture
def referee(table):
    return table.referee


@pytest.fixture
def finn(referee):
    return referee.invite("Finn")


@pytest.fixture
def host(tmp_path, caplog):
    """Serves a campaign, or none, from a thread. The test fails if the server logs a fault."""
    with ExitStack() as stack:

        def start(campaign=None):
            server = stack.enter_context(closing(ThreadedServer(tmp_path, campaign)))
            # Uvicorn has just given its log a handler of its own, and passes nothing on.
            logging.getLogger("uvicorn").addHandler(caplog.handler)
            return server

        yield start
    logged = [*caplog.get_records("setup"), *caplog.get_records("call"), *caplog.records]
    assert [record.getMessage() for record in logged if record.levelno >= logging.WARNING] == []


@pytest.fixture
def server(campaign, host):
    return host(campaign)


@pytest.fixture
def launch_server(terminal):
    """Runs `tenfoot serve` with these words. It is slow, so it is for tests of the process itself."""
    with ExitStack() as stack:
        yield lambda *words: stack.enter_context(closing(LaunchedServer(terminal, words)))


@pytest.fixture
def launched_server(campaign, launch_server):
    return launch_server()


@pytest.fixture
def visit(browser):
    """Opens a link as someone new. The test fails if a script throws, or the security policy blocks anything."""
    contexts, faults = [], []

    def open_link(link, width=1280, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.goto(link)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert not faults
