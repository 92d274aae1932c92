"""A whole evening of B/X in Chromium, with a referee and two phones and no terminal."""

from playwright.sync_api import expect
from web.pressing import press


def go(screen, tab):
    screen.get_by_role("navigation").get_by_role("link", name=tab).first.click()


def with_real_dice(screen, button, *faces):
    """The referee's dice, so that the evening goes the same way every time."""
    screen.get_by_label("Real dice").check()
    press(screen, button)
    for face in faces:
        press(screen.locator(".waiting"), str(face))
    expect(screen.locator(".waiting")).to_have_count(0)
    screen.get_by_label("Real dice").uncheck()


def invited(screen, visit, name):
    press(screen, f"Invite: {name}")
    return visit(screen.locator(f"details[open]:has-text('{name}’s code') a.link").get_attribute("href"), 360)


def test_an_evening(host, visit):
    server = host()
    screen = visit(server.link)
    screen.get_by_label("Name").fill("The Crypt")
    screen.get_by_label("Splintered shields").check()
    press(screen, "Make the campaign")
    expect(screen.locator("#check .card")).to_have_count(4)

    # A retainer is hired, and the mage shops and memorises.
    go(screen, "Party")
    screen.locator("#roll-party").get_by_label("Employer").select_option(index=1)
    press(screen, "Roll them")
    expect(screen.locator("#party .card")).to_have_count(5)
    fighter, cleric, mage, thief, retainer = screen.locator("#party .name").all_inner_texts()
    server.referee("set-character", who=fighter, fields={"hp": 3, "max_hp": 3, "DEX": 10})
    screen.locator("#party").get_by_role("link", name=mage).click()
    screen.get_by_label("Spell of level 1").select_option("sleep")
    press(screen, "Memorise")
    screen.get_by_text("Go shopping").click()
    screen.get_by_label(f"oil for {mage}").fill("1")
    press(screen, "Buy it all")
    expect(screen.locator("#gear")).to_contain_text("Oil")
    torches = screen.locator("#gear li", has_text="6 torches")
    torches.locator("summary").click()
    torches.get_by_label("How many").first.fill("2")
    press(screen, "Hand over")
    expect(screen.locator("#gear")).to_contain_text("4 torches")

    go(screen, "Seats")
    for what in ("Roll in fights", "Cast and use gear", "Enter real dice"):
        press(screen, f"Allow: {what}")
    press(screen, "Put them on it")
    fighters, mages = invited(screen, visit, fighter), invited(screen, visit, mage)

    # A torch is lit from a phone, and the retainer is played from the fighter's.
    go(screen, "Table")
    expect(screen.locator("#clock")).to_contain_text("No light")
    press(mages, "Use torch")
    expect(screen.locator("#clock")).to_contain_text(f"Light: {mage}'s torchlight, for 6 turns")
    screen.get_by_role("radio", name=retainer).check()
    screen.get_by_role("radio", name="Force door").check()
    press(screen, f"Ask {retainer}")
    fighters.get_by_role("link", name=f"The table is waiting for {retainer}").click()
    press(fighters, "Roll")
    expect(screen.locator("#log")).to_contain_text(f"{retainer}, force door")
    fighters.get_by_role("link", name=fighter, exact=True).click()

    # Four goblins wander by, in secret.
    press(screen, "Next turn")
    expect(screen.locator("#clock h2")).to_have_text("Dungeon turn 2")
    with_real_dice(screen, "Next turn", 1, 6, 2, 2, 3, 3, 5, 5, 3, 4)
    card = screen.locator("#at-hand")
    for words in ("4 Goblins", "60", "uncertain", "The party wins"):
        expect(card).to_contain_text(words)
    expect(mages.locator("header")).to_contain_text("turn 3")
    expect(mages.locator("body")).not_to_contain_text("Goblin")
    screen.get_by_label("Real dice").check()
    press(screen, "Fight")
    for face in (2, 2, 2, 2, 6, 1):
        press(screen.locator(".waiting"), str(face))
    screen.wait_for_url("**/fight")
    screen.get_by_label("Real dice").uncheck()

    # Sleep takes the three that are ticked. The last goblin's blow is the fighter's to answer.
    for name in ("Goblin 2", "Goblin 3", "Goblin 4"):
        screen.get_by_label(f"Target {name}").check()
    with_real_dice(screen, "Sleep", 4, 4, 2, 2, 2, 2)
    expect(fighters.locator(".fighter.monsters:has-text('asleep')")).to_have_count(3)
    press(fighters, "End my turn")
    for name in (cleric, thief):
        expect(screen.locator("#due")).to_contain_text(f"{name} alone")
        press(screen, "End turn")
    expect(screen.locator("#due h2")).to_have_text(f"{retainer}'s turn")
    with_real_dice(screen, "End turn", 1, 1, 1, 1)
    screen.get_by_label("They attack").select_option(fighter)
    screen.get_by_label("Real dice").check()
    press(screen, "Play the monsters")
    for face in (20, 6):
        press(screen.locator(".waiting"), str(face))
    expect(fighters.locator("#choice")).to_contain_text("shield")
    expect(mages.locator("#choice")).to_have_count(0)
    press(fighters, "Yes")
    expect(screen.locator("#due h2")).to_have_text("The round is over")
    with_real_dice(screen, "Next round", 6, 1)
    expect(screen.locator("#on-phone")).to_contain_text(f"{fighter} can take this turn on their phone")
    with_real_dice(screen, f"{fighter} and {cleric} attack", 20, 8)
    expect(screen.locator("#due")).to_contain_text("The beaten are worth 20 XP.")
    with_real_dice(screen, "End the fight", 5, 5)
    press(screen, "Take it all")
    expect(mages.locator("#status")).to_contain_text("treasure worth 20 gp")

    # Home, to share it out, gain a level and rest.
    go(screen, "Party")
    screen.get_by_label("More XP").fill("9000")
    press(screen, "Share it out")
    screen.locator("#party").get_by_role("link", name=thief).click()
    press(screen, "Gain the level")
    expect(screen.locator("section[id^=character] h2")).to_contain_text("level 2")
    expect(mages.locator("#deeds")).to_contain_text("has cast sleep already today")
    screen.get_by_label("Days, from day 1").fill("7")
    press(screen, "Rest for the days")
    expect(mages.locator("#deeds")).to_contain_text("sleep has nobody to act on")
    server.referee("hurt", who=retainer, amount="99")
    expect(screen.locator("#party .card").last).to_contain_text("dead")


def test_a_turn_and_a_round_by_keyboard_alone(bx, host, visit):
    server = host(bx().campaign)
    screen = visit(server.link)

    def tab_to(name):
        for _ in range(40):
            screen.keyboard.press("Tab")
            if screen.evaluate("document.activeElement.textContent") == name:
                return
        raise AssertionError(f"{name} cannot be reached.")

    def enter(then, expected):
        expect(screen.locator("body")).not_to_have_attribute("data-busy", "")
        screen.keyboard.press("Enter")
        expect(screen.locator(then)).to_contain_text(expected)

    tab_to("Next turn")
    enter("#clock h2", "turn 2")
    enter("#clock h2", "turn 3")
    screen.get_by_label("Find a check").focus()
    screen.keyboard.type("stuck")
    enter("#go-roll", "Roll force door")
    server.referee("start-fight", monsters=["ogre hp=999 damage=0"], dice=[6, 1])
    screen.goto(f"{server.url}/referee/fight")
    tab_to("The party attacks")
    enter("#due", "The monsters' turn")
    enter("#due", "The round is over")
    enter("#due", "Round 2")


def test_a_playtest_settles_or_is_stopped(bx, host, visit):
    screen = visit(host(bx().campaign).link)
    go(screen, "Playtest")
    screen.get_by_label("The first fight").fill("40 ghouls hp=999 damage=0")
    press(screen, "Play it out")
    expect(screen.locator("#findings")).to_contain_text("The party wins")
    press(screen, "Stop")
    expect(screen.get_by_text("Stopped early")).to_be_visible()
    screen.get_by_label("The first fight").fill("kobold hp=1 damage=0")
    screen.get_by_label("Stage 2").fill("1 turn")
    screen.get_by_label("Carousing").check()
    press(screen, "Play it out")
    expect(screen.locator("#how-far")).to_have_text("Settled.")
    expect(screen.locator(".headline")).to_contain_text("With Carousing there is no clear difference")
