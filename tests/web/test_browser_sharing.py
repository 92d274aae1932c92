"""A rule goes from its writer to a stranger, in Chromium."""

import pytest
from house_rules.test_rule_links import RELEASED
from playwright.sync_api import expect
from web.pressing import press
from web.test_browser_pages import check_readable

LEAP = 'name = "Leaping"\n[check.leap]\nroll = "d6"\nsucceeds = "roll <= 2"\n'


def try_and_adopt(page):
    """From the page of the released link, with no campaign, to a campaign that has the rule."""
    expect(page.get_by_role("heading", level=1)).to_have_text("Hold the door")
    press(page, "Roll it")
    expect(page.locator("#trial-rolls .roll")).to_contain_text("Hold the door")
    page.get_by_label("The first fight").fill("1 Kobold")
    press(page, "Play it out")
    expect(page.locator("#findings")).to_contain_text("With Grit and Hold the door")
    press(page, "Start a campaign with it")
    page.get_by_role("link", name="Rules", exact=True).click()
    expect(page.get_by_role("heading", name="Hold the door")).to_be_visible()


@pytest.mark.slow
def test_a_newcomer_pastes_a_link_tries_its_rule_and_starts_a_campaign(host, visit):
    page = visit(host().link, width=390)
    page.get_by_role("link", name="Open a shared rule").click()
    page.get_by_label("Paste its link").fill(f"https://example.org/{RELEASED[:100]}")
    press(page, "Open it")
    expect(page.locator("#rule")).to_contain_text("has been cut short")
    page.get_by_label("Paste its link").fill(f"https://example.org/{RELEASED}")
    press(page, "Open it")
    expect(page.get_by_role("button", name="Roll it", exact=True)).to_be_visible()
    check_readable(page)
    try_and_adopt(page)


def test_a_draft_is_shared_and_adopted_into_a_campaign_that_is_picked(server, host, visit):
    writer = visit(server.link, permissions=["clipboard-read"])
    writer.goto(f"{server.url}/referee/editor")
    writer.get_by_label("Its text").fill(LEAP)
    press(writer, "Share it")
    assert writer.get_by_label("Its link").input_value().startswith("#rule=1.")
    writer.get_by_label("The address of a Tenfoot site").fill("example.org/tenfoot/#/referee/table")
    check_readable(writer)
    press(writer, "Copy the link")
    site, _, fragment = writer.evaluate("navigator.clipboard.readText()").partition("#")
    assert site == "https://example.org/tenfoot/"

    other = host()
    reader = visit(other.link)
    reader.goto(f"{other.url}/rule#{fragment}")
    press(reader, "keep")
    press(reader, "Adopt it in keep")
    expect(reader.get_by_role("heading", name="Leaping")).to_be_visible()
    press(reader, "Share Leaping")
    expect(reader.get_by_label("Its link")).to_have_value(f"#{fragment}")
    reader.go_back()
    expect(reader.locator("#adoption")).to_contain_text("keep has this rule")
