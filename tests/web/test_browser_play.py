"""An evening's play in Chromium, with a referee and two players at once."""

import pytest
from playwright.sync_api import expect
from web.pressing import press

IMP = "Bog Imp: AC 7, HD 1-1, hp 7, Att 1 x bite (1d4), ML 7"


def seated(server, visit):
    """The referee's screen, and Finn's and Edda's phones."""
    return visit(server.link), visit(server.invite("Finn"), 360), visit(server.invite("Edda"), 360)


@pytest.fixture
def pages(server, visit):
    return seated(server, visit)


def pick(screen, who, check):
    screen.get_by_role("radio", name=who, exact=True).check()
    screen.get_by_role("radio", name=check, exact=True).check()


def newest(page):
    return page.locator(".log > li").first


def test_a_secret_sneak_then_a_broken_lock_and_its_undo(pages):
    screen, finn, edda = pages
    pick(screen, "Finn", "Sneak")
    expect(screen.locator("#odds")).to_contain_text("20% 1/5")
    press(screen, "Roll sneak in secret")
    expect(newest(screen)).to_contain_text("secret")
    for phone in (finn, edda):
        expect(newest(phone)).to_contain_text("The referee rolls sneak for Finn.")
        expect(phone.locator(".roll")).to_have_count(0)
    press(screen, "Reveal")
    expect(newest(edda)).to_contain_text("Revealed: Finn, sneak")

    pick(screen, "Edda", "Climbing")
    expect(screen.locator("#go-roll")).to_have_text("Roll climbing")
    screen.get_by_role("radio", name="Secret").check()
    pick(screen, "Edda", "Pick locks")
    expect(screen.locator("#go-roll")).to_have_text("Roll pick locks in secret")
    screen.get_by_role("radio", name="Open").check()
    screen.get_by_label("Real dice").check()
    screen.get_by_label("Obstacle").fill("iron door")
    press(screen, "Roll pick locks")
    press(screen, "1")
    expect(screen.locator("#obstacles")).to_contain_text("nobody may try")
    expect(newest(finn)).to_contain_text("Fumble: broken lock")
    pick(screen, "Finn", "Pick locks")
    expect(screen.locator("#odds")).to_contain_text("The lock is broken")
    press(screen, "Undo")
    expect(screen.locator("#odds")).to_contain_text("15% 3/20")
    for phone in (finn, edda):
        expect(phone.locator("#log")).not_to_contain_text("broken")


def test_a_requested_defence_with_a_real_die(pages):
    screen, finn, edda = pages
    screen.get_by_role("link", name="Seats").click()
    press(screen, "Allow: Enter real dice")
    expect(newest(finn)).to_contain_text("may now enter real dice")
    screen.get_by_role("link", name="Table").click()
    pick(screen, "Finn", "Defence")
    screen.get_by_label("Difficulty").fill("4")
    press(screen, "Ask Finn")
    expect(finn.locator("#ask .faces .success")).to_have_text([str(face) for face in range(5, 18)])
    expect(newest(edda)).to_contain_text("asks Finn")
    expect(edda.locator("#ask")).to_have_count(0)
    press(finn, "4")
    expect(finn.locator("#latest")).to_contain_text("4 is not over 4")
    for page in (screen, edda):
        expect(newest(page)).to_contain_text("real dice")
        expect(newest(page).locator(".rolled")).to_have_text("4")


@pytest.mark.slow
def test_a_pasted_monster_is_fought_to_the_end_across_a_restart(launched_server, visit):
    server = launched_server
    screen, finn, edda = pages = seated(server, visit)
    server.referee("allow", real_dice=True, fight_rolls=True)
    server.referee("retire", who="Søren")
    screen.get_by_role("link", name="Bestiary").click()
    screen.get_by_role("textbox", name="From any old-school book").fill(IMP)
    expect(screen.locator("#stat-blocks")).to_contain_text("AC 7 is taken as descending")
    screen.get_by_label("Descending AC").fill("6")
    screen.get_by_label("Damage").first.fill("2")
    press(screen, "Save to the bestiary")
    expect(screen.locator(".monster").first).to_contain_text("AC 4 · HD 1 · hit dice 1-1 · bite (2)")
    screen.get_by_label("How many: Bog Imp").fill("1")
    screen.get_by_label("Real dice").check()
    press(screen, "Start the fight")
    for purpose, face in (("Edda's initiative", "19"), ("Finn's initiative", "10")):
        expect(screen.locator(".waiting h2")).to_contain_text(purpose)
        press(screen, face)
    screen.get_by_role("navigation").get_by_role("link", name="Fight").click()
    expect(screen.locator(".fighter.monsters")).to_contain_text("7/7 hp")
    expect(edda.locator(".fighter.monsters")).to_have_text("Bog Imp")

    finn.get_by_label("With my real dice").check()
    press(finn, "Attack Bog Imp")
    press(finn, "11")
    expect(finn.locator("#die h2")).to_have_text("Finn's damage")
    press(finn, "3")
    expect(screen.locator(".fighter.monsters")).to_contain_text("4/7 hp")

    server.stop(abruptly=True)
    expect(edda.locator("#offline")).to_contain_text("Out of touch")
    server.start()
    for page in pages:
        expect(page.locator("#offline")).to_be_empty()

    screen.get_by_label("Real dice").uncheck()
    screen.get_by_label("They attack").select_option("Edda")
    press(screen, "Play the monsters")
    expect(screen.locator(".waiting h2")).to_contain_text("Waiting for Edda")
    press(edda, "19")
    expect(edda.locator("header")).to_contain_text("18/20 hp")

    screen.get_by_label("Real dice").check()
    press(screen, "Attack Bog Imp")
    press(screen, "12")
    expect(screen.locator(".waiting h2")).to_contain_text("Edda's damage")
    press(screen, "8")
    expect(finn.locator(".fighter.monsters")).to_contain_text("dead")
    press(screen, "End the fight")
    for phone in (finn, edda):
        expect(newest(phone)).to_contain_text("The fight ends, after 1 round.")
        expect(phone.locator("#fight")).to_have_count(0)


def test_the_referee_overrules_a_fight(server, visit):
    server.referee("start-fight", monsters=["silver slime hp=20"], who=["Finn"], dice=[10])
    screen = visit(server.link)
    screen.get_by_role("navigation").get_by_role("link", name="Fight").click()
    slime = screen.locator(".fighter.monsters")
    slime.locator("summary").click()
    for boxes, button, shown in [
        ({"Hit points": "3", "Kind": "fire"}, "Hurt", "14/20"),
        ({"Hit points": "1", "Kind": "fire"}, "Heal", "15/20"),
        ({"Condition": "asleep"}, "Give", "asleep"),
        ({"Set AC": "1"}, "Set", "AC 1"),
        ({}, "Hide", "hidden"),
        ({}, "Dies", "dead"),
        ({}, "Back into the fight", "1/20"),
    ]:
        for label, value in boxes.items():
            slime.get_by_label(label, exact=True).fill(value)
        slime.get_by_role("button", name=button, exact=True).click()
        expect(slime.locator("summary")).to_contain_text(shown)


def test_pages_keep_up_without_disturbing_anyone(server, terminal, pages):
    screen, finn, edda = pages
    pick(screen, "Finn", "Defence")
    screen.get_by_label("Modifier").press_sequentially("-1")
    terminal("note", "From the command line.", "--open")
    server.referee("ask", check="defence", party=True)
    expect(screen.locator("#log")).to_contain_text("From the command line.")
    expect(screen.locator("#asked")).to_be_visible()
    screen.keyboard.type("0")
    expect(screen.get_by_label("Modifier")).to_have_value("-10")
    expect(screen.locator("#odds")).to_contain_text("35%")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    before = len(server.referee.view["log"])
    screen.route("**/api/commands", lose_the_reply, times=1)
    screen.get_by_role("button", name="Next turn").dblclick()
    expect(screen.locator("body")).not_to_have_attribute("data-busy", "")
    assert (server.referee.view["turn"], len(server.referee.view["log"])) == (2, before + 1)

    def sleep(phone, asleep):
        phone.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            asleep,
        )

    sleep(finn, True)
    server.referee("ask", check="climbing", who=["Finn"])
    press(finn, "Roll")
    expect(finn.locator("#refused")).to_contain_text("The table has moved on")
    sleep(finn, False)
    expect(finn.locator("#ask h2")).to_have_text("Climbing")

    server.referee.post("/api/links", {"who": "Edda", "revoke": True})
    expect(edda.locator("h1")).to_have_text("The door is shut")


def test_what_is_put_in_for_one_character_is_not_kept_for_the_next(server, visit):
    screen = visit(server.link)
    pick(screen, "Finn", "Pick locks")
    screen.get_by_label("Obstacle").fill("iron door")
    screen.get_by_label("Level", exact=True).fill("9")
    expect(screen.locator("#with")).to_have_text("at iron door level 9")
    screen.get_by_role("radio", name="Edda").check()
    expect(screen.locator("#with")).to_have_text("at iron door")
    expect(screen.get_by_label("Level", exact=True)).to_have_value("")
    expect(screen.get_by_label("Obstacle")).to_have_value("iron door")
    press(screen, "Roll pick locks")
    expect(newest(screen)).to_contain_text("from Edda")


def test_a_spell_that_a_condition_forbids_can_be_cast_anyway(server, visit):
    server.referee("start-fight", monsters=["silver slime hp=20"], who=["Finn"], dice=[10])
    server.referee("condition", who="Finn", condition="engulfed")
    screen = visit(server.link)
    screen.get_by_role("navigation").get_by_role("link", name="Fight").click()
    screen.get_by_text("Another attack, another spell").click()
    press(screen, "Cast")
    expect(screen.locator("#refused")).to_contain_text("Finn is engulfed")
    expect(screen.locator("body")).not_to_have_attribute("data-busy", "")
    press(screen, "Do it anyway")
    expect(screen.locator("#log")).to_contain_text("Finn casts")


def test_a_pasted_table_is_rolled_in_secret_and_starts_the_fight(pages):
    screen, finn, _ = pages
    screen.get_by_role("link", name="Random", exact=True).click()
    screen.get_by_label("From a book").fill("Marsh\nd2 | Meet\n1-2 | 2 mint jellies <b>in</b> <fog>")
    press(screen, "Save Marsh")
    screen.get_by_role("link", name="Marsh", exact=True).click()
    screen.get_by_text("Edit it").click()
    rows = screen.get_by_label("Its rows")
    rows.fill(rows.input_value().replace("Meet", "What comes"))
    press(screen.locator("#edit-table"), "Save Marsh")
    expect(screen.locator("section[id^=opened] > table")).to_contain_text("What comes")
    press(screen, "Odds")
    expect(screen.locator("#table-odds")).to_contain_text("100%")
    press(screen, "Roll it")
    expect(newest(screen)).to_contain_text("2 mint jellies in <fog>")
    expect(finn.locator("body")).not_to_contain_text("Marsh")
    press(screen, "Fight")
    expect(finn.locator("body")).to_contain_text("2 Mint Jellies")
    expect(screen.locator("#order")).to_contain_text("Mint Jelly 2")
