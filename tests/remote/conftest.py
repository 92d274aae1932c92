"""The built site on a network of namespaces. The tests share one tab of the referee's, as starting Python is slow."""

from contextlib import ExitStack, closing

import pytest
from built_site.conftest import site  # noqa: F401
from outside import PATIENCE
from playwright.sync_api import expect
from remote.network import HOST, SITE, Network
from remote.route import OnTheSite

NOTE_ICE_SERVERS = """if (origin !== "null") window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(settings) { super(settings); top.iceServers = settings.iceServers; }
}"""


@pytest.fixture(scope="session")
def network(playwright, site, tmp_path_factory):  # noqa: F811
    with ExitStack() as stack:
        yield Network(stack, playwright, site, tmp_path_factory.mktemp("network"))


@pytest.fixture(scope="session")
def tab(network):
    return network.open_referees_tab()


@pytest.fixture
def open_page():
    """Opens an address as someone new. If the page is `watched`, the test fails when one of its scripts throws."""
    contexts, faults = [], []

    def open_in(browser, address, *, watched=True):
        contexts.append(browser.new_context(viewport={"width": 360, "height": 740}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        if watched:
            page.on("pageerror", faults.append)
            page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.add_init_script(NOTE_ICE_SERVERS)
        page.goto(address)
        return page

    yield open_in
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def kit(open_page):
    return lambda browser: open_page(browser, f"{HOST}/kit.html")


@pytest.fixture
def join(network, open_page):
    """Opens a link on a phone, and waits for its `seat`."""

    def open_link(link):
        phone = open_page(network.phones_browser, link)
        phone.seat = phone.frame_locator("#seat")
        expect(phone.seat.locator("#log")).to_be_visible()
        return phone

    return open_link


@pytest.fixture(scope="session")
def program(network):
    """A phone that draws nothing, and sends whatever a test asks it to."""
    page = network.phones_browser.new_page()
    page.goto(f"{HOST}/kit.html")
    return page


@pytest.fixture
def serve(tab, program):
    with ExitStack() as stack:

        def start(campaign):
            stack.close()
            table = OnTheSite(tab, program, campaign)
            stack.enter_context(closing(table.client))
            return table

        yield start


@pytest.fixture
def table(serve, campaign):
    return serve(campaign)


@pytest.fixture
def server(table):
    return table


@pytest.fixture
def referee(table):
    return table.referee


@pytest.fixture
def finn(referee):
    return referee.invite("Finn")


@pytest.fixture
def screen(tab):
    """Shows one of the referee's pages, and afterwards one that costs nothing to keep up to date."""

    def show(path):
        tab.locator("#table").element_handle().content_frame().goto(f"{SITE}table{path}")
        return tab.frame_locator("#table")

    yield show
    show("/campaigns")
