"""What leaves the site's frame: printed sheets, downloads and the players' window."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tenfoot.rulebook.source.books import SHELF

pytestmark = pytest.mark.slow


def test_a_sheet_opens_in_a_tab_to_print_and_the_log_downloads(tab, device, campaign):
    tab.bring_in(campaign.path)
    tab.go("/referee/rules")
    with device.context.expect_page() as opened:
        tab.screen.get_by_role("link", name="The printed sheet").click()
    expect(opened.value.locator("body")).to_contain_text("Dungeoneering")
    opened.value.evaluate("addEventListener('beforeprint', () => (document.title = 'Printed'))")
    opened.value.get_by_role("button", name="Print").click()
    expect(opened.value).to_have_title("Printed")
    assert opened.value.pdf().startswith(b"%PDF")

    tab.go("/referee/log")
    assert tab.page.url.endswith("#/referee/log")
    with tab.page.expect_download() as download:
        tab.screen.locator("a[href$='/download/log.md']").click()
    assert "The campaign begins" in Path(download.value.path()).read_text("utf-8")


def test_the_players_window_follows_an_adventure_and_a_correction_outlasts_back(tab, device):
    tab.make_campaign("Under the hill", "bx")
    tab.referee("allow", map=True)
    tab.go("/referee/adventure")
    tab.screen.get_by_label("Or pick its files").set_input_files(SHELF / "demo-adventure.md")
    tab.screen.get_by_role("button", name="Import").click()
    expect(tab.screen.locator("#map [data-room]").first).to_be_visible()
    with device.context.expect_page() as opened:
        tab.screen.get_by_role("link", name="Open it in a second window").click()
    expect(opened.value.locator("h1")).to_have_text("Under the hill")
    expect(opened.value.locator("#map svg g")).to_have_count(0)
    tab.referee("go", room="1")
    expect(opened.value.locator("#map svg g").first).to_be_visible()

    tab.screen.locator("#rooms a.name").first.click()
    expect(tab.page.frame_locator("#table").locator("body:not([data-busy]) [id^=correct]")).to_be_visible()
    tab.screen.locator("[id^=words] textarea").fill("A ghoul.")
    tab.page.evaluate("history.back()")
    tab.screen.get_by_role("button", name="Go back to it").click()
    expect(tab.screen.locator("[id^=words] textarea")).to_have_value("A ghoul.")


def test_an_address_outside_the_table_opens_its_front_page(tab, device, campaign):
    tab.bring_in(campaign.path)
    other = device.open("#/../licences.txt")
    assert other.screen.url == f"{device.url}table/referee/table"
