"""Browser tests of the server's pages, run against the site. The evening that has phones is in tests/remote/."""

from types import SimpleNamespace

import pytest
from web.test_browser_editor import (  # noqa: F401
    screen,
    test_a_draft_is_charted_rolled_and_printed_against_the_present_rules,
)
from web.test_browser_evening import (  # noqa: F401
    test_a_playtest_settles_or_is_stopped,
    test_a_turn_and_a_round_by_keyboard_alone,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def host(device, tab):
    def start(campaign):
        tab.bring_in(campaign.path)
        return SimpleNamespace(url=f"{device.url}table", link=f"{device.url}table/", referee=tab.referee)

    return start


@pytest.fixture
def server(campaign, host):
    return host(campaign)


@pytest.fixture
def visit(device):
    def open_link(link, width=1280):
        page = device.context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(link)
        return page

    return open_link
