"""In Chromium: that work is not lost, and that a page tells the truth."""

import re
from pathlib import Path

import pytest
from outside import eventually
from playwright.sync_api import expect
from web.pressing import press

import tenfoot
from tenfoot.web import live

BLOCKS = "\n\n".join(
    f"{name}: AC 7 [12], HD 1, Att 1 x bite (1d4), 1 x sting (1d3 + itching), THAC0 19 [+0]"
    for name in ("Imp", "Asp", "Elk")
)
RULE = '[check.{}]\nsucceeds = "2-in-6"'


@pytest.fixture
def screen(server, visit):
    return visit(server.link)


def go(screen, server, page):
    screen.goto(f"{server.url}/referee/{page}")


def pick(screen, check):
    screen.get_by_role("radio", name=check, exact=True).check()
    expect(screen.locator("#go, #odds").first).to_be_visible()
    expect(screen.locator("[name=_drawn_for]")).to_have_value(check.lower().replace(" ", "-"))


def test_pasted_blocks_keep_their_corrections_however_they_are_saved(server, screen):
    go(screen, server, "bestiary")
    screen.get_by_role("textbox", name="From any old-school book").fill(BLOCKS)
    imp, asp, elk = (screen.locator("#stat-blocks details").nth(place) for place in range(3))
    for block, ac in ((imp, "2"), (asp, "3")):
        block.locator("summary").click()
        block.get_by_label("Descending AC").fill(ac)
    asp.get_by_label("Remove this attack").last.check()
    press(imp, "Save to the bestiary")
    expect(screen.locator(".monster").first).to_contain_text("Imp AC 8")
    press(screen, "Save all 3")
    expect(screen.locator(".monster summary").first).to_have_text("Asp AC 7 · HD 1 · hit dice 1 · bite (1d4)")
    expect(elk).to_be_visible()

    go(screen, server, "bestiary?edit=Elk")
    screen.get_by_label("Name: change it").fill("Imp")
    press(screen, "Save to the bestiary")
    expect(screen.locator("#refused")).to_contain_text("already a monster called Imp")


def test_a_sheets_form_saves_what_it_shows(server, screen):
    go(screen, server, "party")
    edda = screen.locator("section[id^=character]").first
    edda.get_by_text("Edit the sheet").click()
    hp = edda.get_by_label("HP", exact=True)
    hp.fill("2")
    hp.fill("20")
    server.referee("hurt", who="Edda", amount="5")
    expect(hp).to_have_value("15")
    edda.get_by_role("combobox", name="Weapon", exact=True).select_option("axe")
    edda.get_by_label("Name", exact=True).fill("Edith")
    press(edda, "Save")
    expect(edda.locator(".sheet")).to_contain_text("axe")
    sheet = server.referee.view["party"][0]["sheet"]
    assert (sheet["hp"], sheet["weapon_bonus"]) == (15, 1)
    expect(screen.locator("body")).not_to_have_attribute("data-busy", "")
    expect(screen.locator("#refused")).to_be_empty()


def test_a_form_is_emptied_only_once_its_dice_are_in(server, screen):
    screen.get_by_label("Real dice").check()
    screen.get_by_role("radio", name="Finn").check()
    pick(screen, "Defence")
    advantage = screen.get_by_label("Advantage", exact=True)
    advantage.check()
    press(screen, "Roll defence")
    press(screen, "5")
    expect(screen.locator("body")).not_to_have_attribute("data-busy", "")
    expect(advantage).to_be_checked()
    press(screen, "6")
    expect(advantage).not_to_be_checked()

    go(screen, server, "party")
    new = screen.locator("#new-character")
    new.get_by_label("Name").fill("Hild")
    for skill in ("Sneak", "Climbing", "Hear Noise"):
        new.get_by_label(skill).check()
    press(new, "Add to the party")
    press(screen, "Cancel")
    expect(screen.locator(".waiting")).to_have_count(0)
    expect(new.get_by_label("Name")).to_have_value("Hild")
    drafts = "Object.keys(localStorage).filter((name) => name.startsWith('draft')).length"
    assert screen.evaluate(drafts) == 1
    press(new, "Add to the party")
    # Its dice may be given from another page, and a draft would then have the character added twice.
    eventually(lambda: screen.evaluate(drafts) == 0, "the draft to be forgotten")
    press(screen, "…and the rest")
    expect(new.get_by_label("Name")).to_have_value("")


def test_the_obstacle_and_secrecy_outlast_a_look_at_other_checks(screen):
    screen.get_by_role("radio", name="Finn").check()
    pick(screen, "Pick locks")
    screen.get_by_label("Obstacle").fill("iron door")
    screen.get_by_role("radio", name="Secret").check()
    for check in ("Defence", "Sneak", "Pick locks"):
        pick(screen, check)
    expect(screen.get_by_label("Obstacle")).to_have_value("iron door")
    expect(screen.locator("#go-roll")).to_have_text("Roll pick locks in secret")
    screen.get_by_role("radio", name="Open").check()
    for check in ("Sneak", "Pick locks"):
        pick(screen, check)
    expect(screen.locator("#go-roll")).to_have_text("Roll pick locks")


def test_a_draft_outlasts_its_page_and_no_book_is_lost(server, screen):
    server.referee("adopt", books=[{"name": "house", "text": RULE.format("old")}])
    go(screen, server, "editor")
    screen.get_by_label("Its name").fill("house")
    screen.get_by_label("Its text").fill(RULE.format("new"))
    screen.reload()
    expect(screen.get_by_label("Its text")).to_have_value(RULE.format("new"))
    press(screen, "Use it in the campaign")
    expect(screen.locator("#refused")).to_contain_text("has a book called house")
    screen.get_by_label("Replace another of this name").check()
    press(screen, "Use it in the campaign")
    with screen.expect_download() as download:
        screen.get_by_role("link", name="Download house-1").click()
    assert (download.value.suggested_filename, download.value.path().read_text()) == ("house.toml", RULE.format("old"))
    go(screen, server, "editor")
    expect(screen.get_by_label("Its name")).to_have_value("house-rules")


def test_each_quick_tap_on_undo_counts(server, screen):
    for _ in range(5):
        server.referee("turn")
    expect(screen.locator("#clock h2")).to_have_text("Dungeon turn 6")
    screen.get_by_role("button", name="Undo").click(click_count=4)
    expect(screen.locator("#clock h2")).to_have_text("Dungeon turn 2")


def test_the_log_has_dates_and_marks_what_is_private(server, screen):
    server.referee("note", text="Mine")
    go(screen, server, "log")
    expect(screen.locator(".log > .day")).to_have_count(1)
    expect(screen.locator(".log > .private")).to_contain_text("Mine")


def test_a_zero_beside_a_monster_leaves_it_out_and_the_blink_ooze_can_be_cued(server, screen):
    go(screen, server, "bestiary")
    screen.get_by_label("How many: Mint Jelly").fill("0")
    screen.get_by_label("How many: Blink Ooze").fill("1")
    press(screen, "Start the fight")
    screen.locator("#due .main").click()
    expect(screen.locator("#due")).to_contain_text("Round 1")


def test_one_phone_holds_two_characters(server, visit):
    finn = visit(server.invite("Finn"), 360)
    edda = finn.context.new_page()
    edda.goto(server.invite("Edda"))
    server.referee("ask", check="effect", who=["Finn"], given={"ability": "DEX"}, advantage=True, vs="mint jelly")
    finn.reload()
    expect(finn.locator("#ask")).to_contain_text("DEX, with advantage, against Mint Jelly")
    press(finn, "Roll")
    expect(edda.locator(".log")).to_contain_text("Finn, effect")
    expect(edda.locator("h1")).to_have_text("Edda")


@pytest.mark.slow
def test_a_phone_that_falls_silent_is_away_and_learns_that_its_link_was_renewed(server, visit, monkeypatch):
    for wait in ("PING_SECONDS", "SILENCE_SECONDS"):
        monkeypatch.setattr(live, wait, getattr(live, wait) / 5)
    screen = visit(server.link)
    phones = {name: visit(server.invite(name), 360) for name in ("Finn", "Edda")}
    expect(screen.locator(".here")).to_have_count(2)
    phones["Finn"].route("**/live/here*", lambda route: route.abort())
    expect(screen.locator(".card:has(.here) .name")).to_have_text(["Edda"])

    phones["Edda"].evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    phones["Edda"].evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    server.invite("Edda")
    phones["Edda"].evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    expect(phones["Edda"].locator("h1")).to_have_text("The door is shut")


@pytest.mark.slow
def test_after_a_restart_with_two_campaigns_a_page_says_what_it_waits_for(launched_server, visit, tmp_path):
    server = launched_server
    phone = visit(server.invite("Finn"), 360)
    tenfoot.new_campaign(tmp_path / "other.tenfoot", "d6")
    server.stop()
    server.start()
    expect(phone.locator("#offline")).to_contain_text("No campaign is open yet")
    press(visit(server.link), "keep")
    expect(phone.locator("#offline")).to_be_empty()


def test_a_referee_whose_file_was_moved_is_told_so_and_can_open_it(server, screen, campaign):
    campaign.path.rename(campaign.path.with_name("St. Cuthbert's.tenfoot"))
    screen.reload()
    expect(screen.locator("main")).to_contain_text("keep.tenfoot has been moved")
    screen.get_by_role("link", name="open a campaign").click()
    press(screen, "St. Cuthbert's")
    expect(screen.locator(".brand")).to_have_text("St. Cuthbert's")


def test_an_older_safari_can_give_commands_and_shows_one_code_at_a_time(server, screen):
    screen.add_init_script("delete AbortSignal.timeout")
    for name in ("Edda", "Finn"):
        server.invite(name)
    go(screen, server, "seats")
    # A name that the browser itself does not group by, as it is for Safari before 17.2.
    screen.evaluate("""() => {
      const all = [...document.querySelectorAll("details")];
      all.forEach((each) => { each.removeAttribute("name"); each.getAttribute = () => "code"; });
      document.getElementsByName = () => all;
    }""")
    for name in ("Edda", "Finn"):
        screen.get_by_text(f"Show {name}’s code").click()
    expect(screen.locator("details[open] summary")).to_have_text(["Show Finn’s code"])
    press(screen, "Allow: Enter real dice")
    expect(screen.locator("#allowed")).to_contain_text("allowed")


def test_a_trait_is_corrected_by_form_and_the_forecast_owns_up_to_the_rest(server, screen):
    go(screen, server, "bestiary")
    screen.get_by_role("textbox", name="From any old").fill(
        "Asp: AC 7 [12], HD 1, Att bite (1 + poison), tail (1 + rust)"
    )
    poison = screen.get_by_role("group", name="Poison.")
    poison.get_by_label("Effect").select_option("sleep")
    poison.get_by_label("Bonus").fill("2")
    press(screen, "Save to the bestiary")
    expect(screen.locator(".monster").first).to_contain_text("Its bite is poisonous: save, or sleep")
    screen.get_by_label("How many: Asp").fill("1")
    press(screen, "Forecast it")
    expect(screen.locator("#forecast")).to_contain_text("upper bound, as this is not played: Asp's tail: rust.")


def test_a_tap_on_a_message_puts_it_away_and_presses_nothing_under_it(server, visit):
    screen = visit(server.link, width=390, has_touch=True)
    screen.get_by_text("More time, any dice").click()
    screen.get_by_label("Dice", exact=True).fill("banana")
    press(screen, "Roll dice")
    message = screen.locator("#refused")
    expect(message).to_contain_text("banana")
    box = message.bounding_box()
    screen.evaluate("window.taps = []; addEventListener('click', ({ target }) => taps.push(target.id))")
    screen.clock.install()
    screen.clock.pause_at(screen.evaluate("Date.now() / 1000 + 1"))
    for _ in range(2):
        screen.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    screen.clock.run_for(500)
    expect(message).to_be_empty()
    assert screen.evaluate("taps") == ["refused", "refused"]


def test_every_long_box_is_in_a_form_that_keeps_a_draft():
    templates = Path(live.__file__).with_name("templates").rglob("*.html")
    forms = [(each.name, form) for each in templates for form in each.read_text("utf-8").split("<form")[1:]]
    unkept = [name for name, form in forms if re.search("<textarea [^>]*name=", form) and "keep_draft(" not in form]
    # That one only opens a link that is pasted into it.
    assert unkept == ["rule.html"]


def test_a_paste_is_kept_until_it_is_saved_even_if_its_tab_was_dropped(server, screen):
    go(screen, server, "bestiary")
    paste, armour = screen.get_by_label("From any old-school book"), screen.get_by_label("Descending AC").first
    paste.fill(BLOCKS.partition("\n")[0])
    armour.fill("2")
    screen.evaluate("addEventListener('pagehide', (event) => event.stopImmediatePropagation(), { capture: true })")
    screen.reload()
    expect(armour).to_have_value("2")
    press(screen, "Save to the bestiary")
    expect(screen.locator(".monster").first).to_contain_text("Imp AC 8")
    expect(screen.locator("[data-if-restored]:visible")).to_have_count(0)
    assert screen.evaluate("Object.keys(localStorage).filter((name) => name.startsWith('draft'))") == []
