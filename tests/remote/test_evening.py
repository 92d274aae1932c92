"""The server's test of a whole evening, run against the site, with phones that join over WebRTC."""

from types import SimpleNamespace

import httpx2
import pytest
from remote.network import HOST, SERVERS, SITE
from remote.route import Route
from web.servers import Caller
from web.test_browser_evening import test_an_evening  # noqa: F401

pytestmark = pytest.mark.slow


@pytest.fixture
def host(tab):
    route = Route(tab, phone=None)
    route.referees_token = ""
    caller = Caller(httpx2.Client(transport=route, base_url=HOST))

    def referee(do, **fields):
        # The evening gives a command before it invites anyone, so no public relay is ever named.
        assert caller.post("/remote/servers", {"servers": SERVERS}).is_success
        return caller(do, **fields)

    return lambda: SimpleNamespace(link=f"{SITE}table/campaigns", referee=referee)


@pytest.fixture
def visit(tab, screen, join):
    def open_link(link, width=None):
        if link.startswith(f"{SITE}join/"):
            return join(link).seat
        screen(link.removeprefix(f"{SITE}table"))
        return tab.locator("#table").element_handle().content_frame()

    return open_link
