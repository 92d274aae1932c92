"""An adventure in Chromium: pasted or written, corrected, and run from one windowful."""

import pytest
from adventures.dungeons import MINE, delve
from playwright.sync_api import expect
from web.test_browser_pages import check_readable

from tenfoot.web.folders import demo_campaign
from tenfoot.web.rendering import anchor

LAPTOP = {"width": 1366, "height": 768}
OUT_OF_SIGHT = """() => [...document.querySelectorAll("#delve .room button, #delve .room a")]
    .filter((each) => each.offsetParent)
    .filter((each) => {
        const { x, y, width, height } = each.getBoundingClientRect();
        return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    })
    .map((each) => each.textContent)"""


@pytest.fixture
def at_the_table(host, visit):
    def open_table(campaign):
        server = host(campaign)
        page = visit(server.link)
        page.set_viewport_size(LAPTOP)
        return server, page

    return open_table


def tap(page, *names):
    """Presses buttons in turn, once the page is ready for another deed."""
    expect(page.locator("body")).not_to_have_attribute("data-busy", "")
    for name in names:
        page.get_by_role("button", name=name).first.click()


def out_of_sight(page):
    tap(page)
    return page.evaluate(OUT_OF_SIGHT)


@pytest.mark.slow
def test_each_deed_takes_a_tap_or_two_and_no_scrolling(at_the_table, tmp_path):
    game = delve(tmp_path, MINE)
    _, page = at_the_table(game.campaign)
    room, log = page.locator(".room"), page.locator("#log")
    tap(page, "Go in here")
    expect(room.get_by_role("button", name="Leave")).to_be_visible()
    tap(page)
    room.locator("label.finding.exit").click()
    expect(room.locator("h2")).to_contain_text("2. Winch house")
    expect(page.locator("#at-hand")).to_contain_text("3 Goblins")
    assert out_of_sight(page) == []
    tap(page, "Listen", "Tam")
    expect(room).to_contain_text("listen at the door east to 4: Tam")
    tap(page, "Open locks", "Tam")
    expect(log).to_contain_text("Tam, open locks")
    tap(page, "Undo")
    tap(page, "It opens")
    tap(page, "Door east to 4")
    expect(room.locator("h2")).to_contain_text("4. Pay office")
    tap(page, "Spring", "Hild")
    expect(room).to_contain_text("sprung")
    tap(page, "crown (800 gp)", "Tam")
    expect(room.locator(".finding.gone")).to_contain_text("crown")
    tap(page, "Any trap")
    page.get_by_label("Damage").fill("3")
    tap(page, "Tam")
    expect(log).to_contain_text("The trap catches Tam")
    assert game.hp["Tam"] == 17 and game.treasure("4") == ["1,200 gp"]
    assert out_of_sight(page) == [] and page.evaluate("scrollY") == 0
    page.locator('[data-room="2"]').click()
    tap(page, "Go there")
    room.get_by_role("button", name="Fight").click()
    page.wait_for_url("**/fight")
    assert game.monsters == [(5, 5), (3, 3), (2, 2)]


def test_files_are_dropped_in_and_a_room_is_corrected_by_form(at_the_table, tmp_path):
    game = delve(tmp_path, None)
    _, page = at_the_table(game.campaign)
    expect(page.locator("#delve")).to_have_count(0)
    page.get_by_role("link", name="Adventure").click()
    page.wait_for_url("**/adventure")
    files = {"1. Café.md": "2 orcs. A door leads north to 2.", "2. Yard.md": "A pit trap: 1d6 damage. Naïve art."}
    dropped = page.evaluate_handle(
        """(files) => {
            const transfer = new DataTransfer();
            for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }""",
        [[name, list(text.encode("cp1252"))] for name, text in files.items()],
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    expect(page.locator("#adventure-read")).to_contain_text("It has 2 rooms")
    tap(page, "Import it")
    page.get_by_role("link", name="1. Café").click()
    page.locator('[name="monsters.0.name"]').fill("")
    page.locator('[name="monsters.1.name"]').fill("Salt wight")
    tap(page, "Save the monsters")
    page.get_by_label("Salt wight fights as").fill("ghoul")
    tap(page, "Match Salt wight")
    expect(page.locator("#unknown")).to_have_count(0)
    page.locator('[name="exits.0.locked"]').check()
    tap(page, "Save the exits")
    page.get_by_role("button", name="Add the room").scroll_into_view_if_needed()
    page.locator("[id^=add-room] textarea").fill("4 goblins. A passage leads west to 2.")
    tap(page, "Add the room")
    expect(page.locator("#rooms")).to_contain_text("4 Goblins")
    assert [(each["name"], each["stat_block"]) for each in game.room("1")["monsters"]] == [("Salt wight", "Ghoul")]
    assert {each["to"]: each["locked"] for each in game.room("2")["exits"]} == {"1": True, "3": False}
    assert "Naïve" in game.room("2")["text"]


def test_the_map_keeps_its_zoom_and_the_players_is_uncovered_as_they_go(at_the_table, visit, tmp_path):
    server, page = at_the_table(demo_campaign(tmp_path))
    phone = visit(server.invite("Tam"), width=360)
    television = page.context.new_page()
    television.goto(f"{server.url}/referee/television")
    before = television.locator("#map svg").get_attribute("data-extent")
    page.bring_to_front()

    def view_box():
        return [float(each) for each in page.locator("#map > svg").get_attribute("viewBox").split()]

    whole = view_box()
    tap(page, "Zoom in")
    zoomed, middle = view_box(), page.locator("#map").bounding_box()
    page.mouse.move(middle["x"] + 200, middle["y"] + 150)
    page.mouse.down()
    page.mouse.move(middle["x"] + 150, middle["y"] + 150, steps=3)
    page.mouse.up()
    assert zoomed[2] < whole[2] and view_box()[0] > zoomed[0] and "room=" not in page.url
    tap(page, "Note")
    page.locator(".room").get_by_role("textbox", name="Note").fill("The coal is cursed")
    server.referee("go", room="3")
    expect(page.locator(".room h2")).to_contain_text("Boiling room")
    expect(page.locator("#refused")).to_contain_text("You have not saved your note on room 1")
    assert view_box()[2] == pytest.approx(zoomed[2])
    for screen in (television, phone):
        expect(screen.locator("#map svg")).not_to_have_attribute("data-extent", before)
    check_readable(phone)


@pytest.mark.slow
def test_the_adventures_pages_are_readable(at_the_table, tmp_path):
    server, page = at_the_table(demo_campaign(tmp_path))
    server.referee("go", room="3")
    expect(page.locator("#at-hand")).to_be_visible()
    check_readable(page)
    page.goto(f"{server.url}/referee/adventure?room=5")
    check_readable(page)
    page.goto(f"{server.url}/referee/recap")
    expect(page.locator("#own-recap")).to_contain_text("3. Boiling room")
    expect(page.locator("#players-recap")).not_to_contain_text("Boiling")


def test_on_a_tablet_a_key_with_no_exits_and_no_armour_class_is_played(at_the_table, tmp_path):
    key = "## 1. Porch\n\n![Plan A](a.png)\n\n## 2. Pool\n\n2 Mud Hands (HD 2, MORALE 12, ATK 1d4) lurk here."
    _, page = at_the_table(delve(tmp_path, key).campaign)
    page.set_viewport_size({"width": 1024, "height": 730})
    expect(page.locator(".written")).to_have_text("[Picture: Plan A]")
    with page.expect_navigation():
        tap(page, "Go in here")
    tap(page)
    assert page.evaluate("document.querySelector('.room').getBoundingClientRect().bottom <= innerHeight")
    tap(page, "Another room")
    page.get_by_label("Its number or name").fill("pool")
    page.keyboard.press("Enter")
    expect(page.locator("#at-hand")).to_contain_text("Mud Hand has no AC.")
    expect(page.locator("#told")).to_contain_text("it counts as one move")
    page.locator(".room h2").click()
    expect(page.locator("#told")).to_have_class("fading")
    page.get_by_role("link", name="Fill it in").click()
    page.get_by_label("Descending AC").fill("7")
    with page.expect_navigation():
        tap(page, "Save to the bestiary")
    expect(page.locator("#at-hand")).to_contain_text("2 Mud Hands")
    tap(page)
    page.locator("#at-hand").get_by_role("button", name="Fight").click()
    expect(page.locator("main")).to_contain_text("AC 12")


def test_a_correction_outlasts_the_back_button_and_the_saving_of_another(at_the_table, tmp_path):
    game = delve(tmp_path, "# Fen\n\n## 1. Porch\n\n2 mud imps sit here.\n\n## 2. Pool\n\n2 mud imps swim.")
    _, page = at_the_table(game.campaign)
    how_many, restored = page.get_by_label("How many").first, page.locator("[data-if-restored]:visible")
    page.get_by_role("link", name="Adventure").click()
    page.get_by_role("link", name="1. Porch").click()
    tap(page)
    how_many.fill("3")
    page.get_by_label("Locked").check()
    page.go_back()
    expect(page.locator("#refused")).to_contain_text("the monsters of room 1 in Fen")
    tap(page, "Go back to it")
    expect(how_many).to_have_value("3")
    expect(page.get_by_label("Locked")).to_be_checked()
    page.locator("[id^=words] textarea").fill("4 goblins and 2 mud imps sit here.")
    tap(page, "Save the words")
    expect(page.locator('[name="monsters.0.name"]')).to_have_value("Goblin")
    expect(page.locator('[name="monsters.1.count"]')).to_have_value("3")
    expect(how_many).to_have_value("4")
    tap(page, "Save the monsters")
    expect(page.locator("#listed-" + anchor("1"))).to_contain_text("3 Mud Imps")
    expect(restored).to_have_count(1)
    page.get_by_role("link", name="2. Pool").click()
    expect(page.locator("[id^=correct] h2")).to_have_text("2. Pool")
    tap(page)
    assert restored.count() == 0 and how_many.input_value() == "2"
    how_many.fill("5")
    page.locator("[id^=words] textarea").fill("4 goblins swim.")
    tap(page, "Save the words")
    expect(page.locator("#refused")).to_contain_text("Mud Imp is no longer listed")
    expect(how_many).to_have_value("4")
