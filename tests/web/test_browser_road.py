"""Travel and animals on the Table page, in Chromium."""

import pytest
from playwright.sync_api import expect
from web.pressing import press


@pytest.fixture
def server(bx, host):
    return host(bx().campaign)


def test_the_party_sets_out_with_a_mule(server, visit):
    screen, phone = visit(server.link), visit(server.invite("Hild"), 360)
    screen.locator("#set-out > summary").click()
    screen.locator("#travel select").select_option("town")
    press(screen, "Travel")
    expect(screen.locator("#clock h2")).to_have_text("Day 2")
    expect(phone.locator("#status")).to_contain_text("Terrain: town")

    screen.locator("#new-animal summary").click()
    press(screen, "Add the animal")
    screen.locator("[id^=animal-] summary").click()
    server.referee("add-treasure", text="900 gp")
    press(screen, "Load")
    expect(screen.locator("[id^=animal-] summary")).to_contain_text("900 gp")
    screen.locator("[id^=animal-] select").select_option("Hild")
    press(screen, "Set the rider")
    expect(screen.locator("[id^=animal-] summary")).to_contain_text("ridden by Hild")

    screen.get_by_label("Forced").check()
    press(screen, "Rest there")
    expect(screen.locator("#clock h2")).to_have_text("Day 3")
