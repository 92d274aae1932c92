"""Things, treasure and shopping in Chromium."""

import pytest
from playwright.sync_api import expect
from web.pressing import press


@pytest.fixture
def server(bx, host):
    return host(bx("magic-dice").campaign)


def row(page, words):
    return page.locator(".kit > li").filter(has=page.locator("summary", has_text=words))


def test_a_hoard_is_pasted_taken_named_shared_and_dropped(server, visit):
    server.referee("allow", spells_and_gear=True)
    screen, phone = visit(server.link), visit(server.invite("Hild"), 360)
    screen.goto(f"{server.url}/referee/party?who=Hild")
    screen.get_by_text("Paste or roll a treasure").click()
    screen.get_by_label("The treasure, as it is printed").fill("3 garnets worth 50 gp each, dagger +1, 90,000 cp")
    expect(screen.locator("#hoard")).to_contain_text("The hoard, worth 1,050 gp")
    press(screen, "Put it before the party")
    for words in ("garnets", "dagger"):
        row(screen, words).locator("summary").last.click()
        row(screen, words).last.get_by_label("Who").select_option("Hild")
        press(screen, "Pick up")
        expect(screen.locator("#gear")).to_contain_text(words[1:])
    expect(phone.locator("#things")).to_contain_text("Dagger")
    expect(phone.locator("body")).not_to_contain_text("agger +1")
    row(screen, "Dagger +1").locator("summary").click()
    press(screen, "Name it to the players")
    press(phone, "Take up: dagger +1")
    expect(row(screen, "Dagger +1")).to_contain_text("in use")

    row(phone, "garnets").locator("summary").click()
    row(phone, "garnets").get_by_label("How many").fill("1")
    press(phone, "Hand over")
    press(phone, "Drop: 2 garnets")
    expect(screen.locator("#treasure")).to_contain_text("2 garnets")
    press(screen, "Take it all")
    expect(screen.locator("#told")).to_contain_text("slowed")
    expect(screen.locator("#told")).to_contain_text("Still lying here")
    press(screen, "Leave it")
    expect(screen.locator("#lying")).to_have_count(0)


@pytest.mark.slow
def test_the_party_shops_in_one_form_that_outlasts_a_refusal_and_a_rename(server, visit):
    for name in ("Hild", "Bran"):
        server.referee("set-character", who=name, fields={"gold": 10, "gear": ""})
    screen = visit(server.link)
    screen.goto(f"{server.url}/referee/party?who=Hild")
    screen.get_by_role("link", name="Shop for everyone").click()
    for box, count in (("torch for Hild", "12"), ("oil for Hild", "0"), ("lantern for Bran", "2")):
        screen.get_by_label(box, exact=True).fill(count)
    expect(screen.locator("#bills")).to_contain_text("20 of 10 gold: 10 short")
    press(screen, "Buy it all")
    expect(screen.locator("#refused")).to_contain_text("Bran has 10 gold")
    expect(screen.locator("#gear")).not_to_contain_text("torch")
    server.referee("set-character", who="Bran", fields={"name": "St. Bran"})
    screen.get_by_label("lantern for St. Bran").fill("1")
    expect(screen.locator("#bills")).to_contain_text("10 of 10 gold")
    press(screen, "Buy it all")
    expect(screen.locator("#gear")).to_contain_text("12 torches")
    expect(screen.get_by_label("torch for Hild")).to_have_value("")
    press(screen, "Light: 12 torches")
    press(screen, "Put out: lit torch")
    expect(screen.locator("#gear")).to_contain_text("burns for 6 more turns")


def test_the_fight_page_asks_for_a_spells_dice_and_sends_them_with_that_spell_alone(server, visit):
    server.referee("set-character", who="Ilse", fields={"level": 3, "spells": "shield, sleep"})
    server.referee("start-fight", monsters=["ogre hp=99"], dice=[6, 1])
    screen = visit(server.link)
    screen.goto(f"{server.url}/referee/fight")
    screen.get_by_label("Dice for shield").fill("2")
    screen.get_by_label("Dice for sleep").last.fill("3")
    press(screen, "Shield × 3")
    expect(screen.locator("#log")).to_contain_text("dice 2", ignore_case=True)
    press(screen, "Roll the Ogre lair’s treasure, type C")
    expect(screen.locator("#hoards")).to_have_count(0)
