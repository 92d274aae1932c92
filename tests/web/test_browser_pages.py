"""Each page in Chromium: that it can be read and used by anyone, and that no terminal is needed."""

from collections import Counter

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tenfoot.web.folders import demo_campaign
from tenfoot.web.screens import REFEREE_SCREENS

# Sifted in the page, as carrying axe's whole report back to Python is slow.
SERIOUS_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => [each.id, each.nodes[0].html])"""


def check_readable(page):
    """Wide and light, then narrow and dark, with every panel open."""
    page.evaluate("document.querySelectorAll('details:not([name], .monster *)').forEach((each) => each.open = true)")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map((each) => each.id)")
    assert [name for name, count in Counter(ids).items() if count > 1] == [], page.url
    page.evaluate(AXE_SCRIPT)
    for width, scheme in ((1280, "light"), (360, "dark")):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        serious = page.evaluate(SERIOUS_FAULTS)
        assert not serious, (page.url, scheme, serious)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url


@pytest.mark.slow
def test_a_page_that_cannot_be_read_is_noticed(server, visit):
    phone = visit(server.invite("Finn"))
    phone.evaluate("document.body.append(document.createElement('button'))")
    with pytest.raises(AssertionError, match="button-name"):
        check_readable(phone)


@pytest.mark.slow
def test_the_referees_pages_are_readable(server, visit):
    referee = server.referee
    referee("check", check="pick-locks", who=["Edda"], on="iron door", dice=[1])
    referee("check", check="sneak", who=["Finn"], dice=[18])
    referee("start-fight", monsters=["silver slime hp=9"], who=["Finn"], dice=[20])
    referee("turn")
    referee("undo")
    server.invite("Finn")
    screen = visit(server.link)
    screen.get_by_role("radio", name="Finn").check()
    screen.get_by_role("radio", name="Defence").check()
    expect(screen.locator("#odds .faces")).to_be_visible()
    check_readable(screen)
    for name in [each for each in REFEREE_SCREENS if each != "table"]:
        if name == "seats":
            referee("roll", notation="d20", real=True)
        screen.goto(f"{server.url}/referee/{name}?show=Finn")
        expect(screen.locator("[aria-busy]")).to_have_count(0)
        check_readable(screen)


@pytest.mark.slow
def test_the_pages_of_a_whole_game_are_readable(host, visit, tmp_path):
    server = host(demo_campaign(tmp_path))
    referee = server.referee
    referee("allow", fight_rolls=True, spells_and_gear=True)
    referee("share-seat", who="Tam", holder="Maud")
    referee("hurt", who="Aldith", amount="99")
    referee("meet", monsters=["3 skeletons"])
    screen, phone = visit(server.link), visit(server.invite("Maud"))
    expect(screen.locator("#at-hand")).to_contain_text("The party wins")
    check_readable(screen)
    check_readable(phone)
    screen.goto(f"{server.url}/referee/party?who=Maud")
    check_readable(screen)
    screen.goto(f"{server.url}/referee/playtest")
    screen.get_by_label("The first fight").fill("kobold hp=1 damage=0")
    screen.get_by_role("button", name="Play it out").click()
    screen.get_by_text("Read a typical win").click()
    expect(screen.locator(".replay")).to_contain_text("A fight begins")
    check_readable(screen)
    referee("start-fight", monsters=["3 skeletons hp=5"], dice=[20, 20, 20])
    screen.goto(f"{server.url}/referee/fight")
    expect(screen.locator("#due")).to_contain_text("Turn undead")
    check_readable(screen)


@pytest.mark.slow
def test_the_players_pages_are_readable(server, visit):
    server.referee("allow", real_dice=True)
    server.referee("start-fight", monsters=["silver slime hp=9"], who=["Finn"], dice=[19])
    server.referee("ask", check="defence", who=["Finn"])
    phone = visit(server.invite("Finn"))
    for path in ("/seat", "/api", "/referee/table"):
        phone.goto(server.url + path)
        check_readable(phone)


def test_from_an_empty_folder_to_a_house_rule_with_no_terminal(launch_server, visit, tmp_path):
    server = launch_server()
    screen = visit(server.link)
    check_readable(screen)
    screen.get_by_label("Name").fill("The Crypt")
    screen.get_by_role("radio", name="Classic").check()
    screen.get_by_label("Dungeoneering").check()
    screen.get_by_label("Start with a party").uncheck()
    screen.get_by_role("button", name="Make the campaign").click()
    screen.get_by_role("link", name="Party").click()
    assert (tmp_path / "The Crypt.tenfoot").is_file()

    new = screen.locator("#new-character")
    new.get_by_label("Name").fill("Hild")
    for skill in ("Sneak", "Climbing", "Hear Noise"):
        new.get_by_label(skill).check()
    new.get_by_role("button", name="Add to the party").click()
    hild = screen.locator("section[id^=character]")
    hild.get_by_text("Edit the sheet").click()
    hild.get_by_label("Level", exact=True).fill("3")
    hild.get_by_role("button", name="Save").click()
    expect(hild.locator("h2")).to_contain_text("level 3")

    screen.get_by_role("link", name="Rules").click()
    screen.get_by_role("combobox", name="Untrained").select_option("level-1")
    expect(screen.locator(".unset:visible")).to_have_count(1)
    screen.get_by_role("button", name="Set untrained").click()
    expect(screen.locator("#told")).to_contain_text("untrained is now level-1")
    expect(screen.locator(".unset:visible")).to_have_count(0)
    screen.get_by_role("link", name="Write house rules").click()
    screen.get_by_label("Its text").fill('[check.forage]\nroll = "d6"\nsucceeds = "rol <= 2"')
    expect(screen.locator("#proof")).to_contain_text("Did you mean roll?")
    screen.get_by_label("Its text").fill('[check.forage]\nroll = "d6"\nsucceeds = "roll <= 2"')
    expect(screen.locator("#proof")).to_contain_text("33.3% 1/3")
    screen.get_by_role("button", name="Use it in the campaign").click()
    screen.wait_for_url("**/rules")
    screen.goto(f"{server.url}/sheet")
    expect(screen.locator("body")).to_contain_text("Forage")
    screen.evaluate("addEventListener('beforeprint', () => (document.title = 'Printed'))")
    screen.get_by_role("button", name="Print").click()
    expect(screen).to_have_title("Printed")
    screen.emulate_media(media="print")
    expect(screen.get_by_role("button")).to_have_count(0)
    screen.emulate_media(media="screen")

    screen.goto(f"{server.url}/referee/table")
    screen.get_by_role("radio", name="Hild").press("Space")
    screen.keyboard.press("Tab")
    screen.keyboard.press("Space")
    expect(screen.locator("#go-roll")).to_have_text("Roll forage")
    screen.keyboard.press("Tab")
    screen.keyboard.press("Enter")
    expect(screen.locator(".log > li").first).to_contain_text("Hild, forage")
    expect(screen.locator("#go-roll")).to_be_focused()
