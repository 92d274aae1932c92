"""Writing house rules and comparing checks, in Chromium."""

import pytest
from playwright.sync_api import expect
from web.test_browser_pages import check_readable

BEND = '[check.bend]\nroll = "d20"\nsucceeds = "roll <= me.STR"\n'
LEAP = '[check.leap]\nroll = "d6"\noutcomes = """\nwhen | grade\n\nrol = 1 | fumble\notherwise | success\n"""\n'


@pytest.fixture
def screen(server, visit):
    screen = visit(server.link)
    screen.goto(f"{server.url}/referee/editor")
    return screen


def text_of(screen):
    return screen.get_by_label("Its text")


def paste(screen, text):
    """Replaces the text at one stroke, where `fill` would lay the page out again for each line."""
    text_of(screen).focus()
    text_of(screen).evaluate("(box, text) => (box.value = text)", text)
    text_of(screen).dispatch_event("input")


def press(screen, name):
    # Enter does not wait as a click does, and a press just after another is taken for a slip.
    expect(screen.locator("body")).not_to_have_attribute("data-busy", "")
    screen.get_by_role("button", name=name, exact=True).press("Enter")


def show(screen, name):
    screen.get_by_role("radio", name=name).press("Space")


@pytest.mark.slow
def test_the_pane_is_not_left_blank_when_its_first_answers_are_lost(screen):
    screen.route("**/previews/rulebook", lambda route: route.abort(), times=3)
    screen.reload()
    proof = screen.locator("#proof")
    expect(proof).to_be_visible()
    assert "Checking the draft" in proof.evaluate("(pane) => getComputedStyle(pane, '::before').content")
    expect(proof).not_to_be_empty()


def test_a_draft_is_checked_once_on_loading_and_again_when_the_table_changes(server, visit):
    screen, asked = visit(server.link), []
    screen.on("request", lambda request: asked.append(request.url.removeprefix(server.url)))
    screen.add_init_script("addEventListener('updated', () => (window.updates = (window.updates ?? 0) + 1), true)")
    screen.goto(f"{server.url}/referee/editor")
    for updates in (1, 2):
        screen.wait_for_function("(wanted) => window.updates === wanted", arg=updates)
        expect(screen.locator("[aria-busy]")).to_have_count(0)
        assert asked.count("/previews/rulebook") == updates
        server.referee("turn")


def test_a_faulty_line_is_marked_and_reached_by_keyboard(screen):
    paste(screen, "# a remark\n" * 200 + LEAP + "\n" * 50)
    mark = screen.locator("#faulty-lines b")
    expect(mark).to_have_text("206")
    assert screen.locator("#line-numbers").inner_text().split() == [str(number) for number in range(1, 260)]
    press(screen, "Line 206")
    expect(mark).to_be_in_viewport()
    # The mark is where the line is: a click level with it lands on that line.
    place = mark.bounding_box()
    screen.mouse.click(place["x"] + 400, place["y"] + place["height"] / 2)
    assert text_of(screen).evaluate("(box) => box.value.slice(0, box.selectionStart).split('\\n').length") == 206
    check_readable(screen)
    press(screen, "Line 206")
    screen.keyboard.press("Delete")
    screen.keyboard.press("Delete")
    screen.keyboard.type("rol")
    expect(screen.locator("#proof")).to_contain_text("has no faults")
    expect(mark).to_have_count(0)
    text_of(screen).fill(BEND + "about = <img src=x>")
    expect(mark).to_have_text("4")
    expect(screen.locator("#proof")).to_contain_text("<img src=x>")


@pytest.mark.slow
def test_a_recipe_is_added_without_loss_and_can_be_undone(screen):
    text_of(screen).fill(BEND)
    text_of(screen).select_text()
    for subject in ("Skills and checks", "Gear and the dungeon turn"):
        screen.get_by_text(subject).click()
    press(screen, "Copy Black Hack")
    expect(screen.locator("#recipes")).to_contain_text("Inserted at line 5.")
    expect(screen.locator("#proof")).to_contain_text("2 examples passed")
    assert text_of(screen).input_value().startswith(BEND)
    screen.keyboard.press("Control+z")
    expect(text_of(screen)).to_have_value(BEND)
    show(screen, "Rules")
    press(screen, "Copy Slots")
    expect(screen.locator("#odds-so-far")).not_to_contain_text("Black Hack")
    expect(screen.locator("#recipes")).to_contain_text("Inserted", use_inner_text=True)
    press(screen, "Copy Slots")
    expect(screen.locator("#recipes")).to_contain_text("The draft already has Slots.")
    check_readable(screen)
    screen.reload()
    assert "[condition.overloaded]" in text_of(screen).input_value()
    show(screen, "Help")
    screen.get_by_label("Find in the help").fill("hit points back")
    screen.get_by_text("Gives hit points back.").click()
    press(screen, "Insert the example of heal(amount)")
    expect(screen.locator("#proof")).to_contain_text("heal(1)")
    check_readable(screen)


def test_a_rule_is_ticked_set_and_unticked(server, screen):
    tick = screen.get_by_role("checkbox", name="Critical hits")
    tick.click()
    expect(tick).to_be_checked()
    screen.get_by_label("Critical damage").first.select_option("most")
    press(screen, "Set critical damage")
    expect(screen.get_by_text("critical damage is now most")).to_be_visible()
    tick.click()
    expect(tick).not_to_be_checked()


def test_names_are_completed_by_where_they_stand(screen):
    text_of(screen).fill("")
    for typed in ["[she", "\nrul", ' = """\nwhen | if | who | do\nI am h', " | me.stre", " > 9 | attacke", " | hur"]:
        screen.keyboard.type(typed)
        screen.keyboard.press("Tab")
    screen.keyboard.type('1)\n"""')
    expect(text_of(screen)).to_have_value(
        '[sheet]\nrules = """\nwhen | if | who | do\nI am hurt | me.STR > 9 | attacker | hurt(1)\n"""'
    )
    expect(screen.locator("#report")).to_contain_text("only on monsters")


def test_two_tabs_keep_a_draft_each(screen):
    text_of(screen).fill(BEND)
    second = screen.context.new_page()
    second.goto(screen.url)
    text_of(second).fill(LEAP)
    screen.reload()
    expect(text_of(screen)).to_have_value(BEND)
    second.close(run_before_unload=True)
    for other in (LEAP, BEND):
        press(screen, "Show that one")
        expect(text_of(screen)).to_have_value(other)


def test_a_setting_that_is_text_can_be_cleared(server, screen):
    server.referee("adopt", books=[{"name": "house", "text": '[setting.omen]\ndefault = ""'}])
    server.referee("set-rules", settings={"omen": "crows"})
    screen.goto(f"{server.url}/referee/rules")
    screen.get_by_label("Omen", exact=True).fill("")
    press(screen, "Set omen")
    expect(screen.get_by_text("omen is now blank")).to_be_visible()


def test_a_draft_that_is_thrown_away_can_be_brought_back(screen):
    text_of(screen).fill(BEND)
    screen.reload()
    press(screen, "Throw it away")
    press(screen, "Bring it back")
    expect(text_of(screen)).to_have_value(BEND)
    screen.reload()
    expect(text_of(screen)).to_have_value(BEND)


@pytest.mark.slow
def test_a_draft_is_charted_rolled_and_printed_against_the_present_rules(server, screen):
    server.referee("adopt", books=[{"name": "house-rules", "text": BEND}])
    screen.reload()
    harder = BEND.replace("roll <=", "roll + 2 <=")
    text_of(screen).fill(harder)
    expect(screen.locator("#proof")).to_contain_text("70% 7/10")
    press(screen, "Roll and chart Bend")
    score = screen.get_by_label("STR", exact=True)
    expect(score).to_have_attribute("placeholder", "3..18")
    expect(screen.locator("#trial img")).to_be_visible()
    score.fill("12")
    figures = screen.locator("#figures table")
    expect(figures).to_contain_text(["60%", "50%"])

    # Neither a fault, nor a change at the table, costs what was typed.
    text_of(screen).fill(harder + "[")
    expect(screen.locator("#trial")).to_contain_text("once it has a rule, and no faults")
    server.referee("turn")
    text_of(screen).fill(harder.replace("+ 2", "+ 4"))
    expect(figures.last).to_contain_text("40%")
    expect(score).to_have_value("12")

    log = server.referee.view["log"]
    press(screen, "Roll it")
    expect(screen.locator("#trial-rolls .heading")).to_have_text(["Bend, now, STR 12", "Bend, draft, STR 12"])
    assert len(set(screen.locator("#trial-rolls .die").all_inner_texts())) == 1
    assert server.referee.view["log"] == log
    check_readable(screen)

    show(screen, "Playtest")
    screen.get_by_label("The first fight").fill("mint jelly hp=1")
    press(screen, "Play it out")
    expect(screen.locator("#findings .headline")).to_contain_text("no clear difference")
    text_of(screen).fill(harder.replace("+ 2", "+ 4") + "# Changed.")
    expect(screen.locator("#findings")).to_contain_text("Out of date: the draft has changed")
    expect(screen.locator("#findings")).not_to_contain_text("Read a typical")

    with screen.context.expect_page() as opened:
        press(screen, "Print with secrets and cards")
    expect(opened.value.locator("section", has_text="Bend").first).to_contain_text("roll plus 4")
    expect(opened.value.locator("section", has_text="Bend").first.locator("th").first).to_have_text("STR")
    expect(opened.value.locator("#characters")).to_contain_text("Edda")
    text_of(screen).fill(LEAP)
    with screen.context.expect_page() as opened:
        press(screen, "Print it")
    expect(opened.value.locator("body")).to_contain_text("Did you mean roll?")
    expect(text_of(screen)).to_have_value(LEAP)


def test_a_check_of_a_score_is_compared_across_it_or_for_a_character(server, screen):
    server.referee(
        "adopt", books=[{"name": "house", "text": BEND + '[check.hum]\nlike = "bend"\ntitle = "<i>Hum</i>"'}]
    )
    screen.goto(f"{server.url}/referee/charts")
    for name in ("Bend", "<i>Hum</i>"):
        screen.get_by_role("checkbox", name=name).press("Space")
    bend, hum = (screen.locator(".charted", has_text=name).get_by_label("STR") for name in ("Bend", "<i>Hum</i>"))
    hum.fill("9")
    expect(screen.locator("#figures table").last.locator("tr")).to_have_count(2)
    expect(screen.locator("#figures table").first.locator("tr")).to_have_count(17)
    expect(bend).to_have_value("")
    expect(hum).to_be_focused()
    check_readable(screen)
    screen.locator("#for-whom select").select_option(label="Edda")
    expect(screen.locator(".charted").first).to_contain_text("Edda: STR 16")
    expect(screen.locator("#figures table").first).to_contain_text("80%")
    screen.locator("#for-whom select").select_option(label="Anyone")
    expect(hum).to_have_value("9")


def test_the_rules_page_leads_to_the_character_cards(server, screen):
    screen.get_by_role("link", name="Rules").click()
    with screen.context.expect_page() as opened:
        screen.get_by_role("link", name="Character cards").click()
    expect(opened.value.locator("#characters")).to_be_in_viewport()
