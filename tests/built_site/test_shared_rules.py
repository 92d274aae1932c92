"""A rule's link, followed from a blog by someone who has never opened the site."""

import pytest
from house_rules.test_rule_links import RELEASED
from playwright.sync_api import expect
from web.pressing import press
from web.test_browser_sharing import try_and_adopt

from tenfoot.authoring.sharing.links import read_link

pytestmark = pytest.mark.slow


def test_a_first_visit_tries_a_rule_adopts_it_and_passes_it_on(switch_on):
    device = switch_on()
    tab = device.open(RELEASED)
    assert tab.page.url == device.url + RELEASED
    try_and_adopt(tab.screen)

    press(tab.screen, "Share Hold the door")
    link = tab.screen.get_by_label("Its link").input_value()
    assert link.startswith(f"{device.url}#rule=1.") and read_link(link) == read_link(RELEASED)

    tab.page.goto(f"{device.url}#rule=d6")
    press(tab.screen, "Adopt it in My campaign")
    expect(tab.screen.get_by_role("heading", name="d6 checks")).to_be_visible()
    expect(tab.page).to_have_url(f"{device.url}#/referee/rules")
    assert not device.faults
