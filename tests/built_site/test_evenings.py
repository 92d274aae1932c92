"""The browser tests of an evening, run against the site. Its phones are other tabs of the referee's browser."""

from types import SimpleNamespace

import pytest
from web.test_browser_evening import *  # noqa: F403


@pytest.fixture
def host(device, tab):
    def start(campaign=None):
        if campaign:
            tab.bring_in(campaign.path)
        return SimpleNamespace(
            url=f"{device.url}table",
            link=f"{device.url}table/{'' if campaign else 'campaigns'}",
            referee=tab.referee,
            invite=lambda name: tab.referee.post("/api/links", {"who": name}).json()["link"],
        )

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
