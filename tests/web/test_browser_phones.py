"""A fight played from phones alone, in Chromium."""

import pytest
from fights.test_actions import SHEETS
from playing import Evening
from playwright.sync_api import expect
from web.pressing import press

from tenfoot.web import live


@pytest.fixture
def server(tmp_path, host):
    (party := tmp_path / "three.toml").write_text(SHEETS, "utf-8")
    server = host(Evening(tmp_path / "a.tenfoot", "bx", party).campaign)
    server.referee("allow", real_dice=True, fight_rolls=True, spells_and_gear=True)
    return server


def throw(phone, *dice):
    for purpose, face in dice:
        expect(phone.locator("#die")).to_contain_text(purpose)
        press(phone, str(face))


def test_a_fight_with_turning_and_spells(server, visit):
    server.referee("gear", who="Osric", add=["3 torches"])
    hild, osric, zoe = (visit(server.invite(name), 360) for name in ("Hild", "Osric", "Zoë"))
    expect(zoe.locator("#deeds")).to_contain_text("sleep has nobody to act on")
    expect(zoe.get_by_role("button", name="Cast sleep")).to_be_disabled()
    server.referee("start-fight", monsters=["orc hp=8", "2 ghouls hp=9"], dice=[6, 1])
    server.referee("hurt", who="Hild", amount="9")

    hild.get_by_label("With my real dice").check()
    press(hild, "Attack Orc")
    throw(hild, ("attack", 18), ("damage", 3))
    expect(hild.locator("#latest")).to_contain_text("Orc is hit for 3 slashing damage.")

    osric.get_by_label("With my real dice").check()
    expect(osric.locator("#your-turn")).not_to_contain_text("%")
    press(osric, "Try turn undead")
    throw(osric, ("turn undead", 6), ("Die number 2", 5), ("reach", 3), ("Die number 2", 3))
    expect(osric.locator("#latest")).to_contain_text("Ghoul 2 is turned.")

    # The orc must not run away before it is put to sleep.
    server.referee("override", who="Orc", values={"morale": "12"})
    press(zoe, "Cast sleep")
    expect(zoe.locator("#latest")).to_contain_text("Orc is asleep.")
    assert server.referee("end-fight")["facts"]["result"] == "win"

    torch = osric.get_by_role("button", name="Use torch")
    expect(osric.get_by_label("Whom cure light wounds is for")).to_have_value("Hild")
    place = torch.bounding_box()
    press(osric, "Cast cure light wounds")
    throw(osric, ("Hild", 4))
    expect(osric.locator("#latest")).to_contain_text("Hild regains 5 hp")
    assert torch.bounding_box() == pytest.approx(place, abs=0.5)
    press(osric, "Use torch")
    expect(osric.locator("#latest")).to_contain_text("torchlight")
    assert torch.bounding_box() == pytest.approx(place, abs=0.5)


def test_a_phone_that_sleeps_once_asked_is_rolled_for_and_a_monsters_hit_is_red(server, visit, monkeypatch):
    screen, hild = visit(server.link), visit(server.invite("Hild"), 360)
    expect(screen.locator(".here")).to_have_count(1)
    server.referee("start-fight", monsters=["orc hp=8"], dice=[1, 6])
    server.referee("monsters-turn", target="Hild", dice=[20, 1])
    is_red = "roll => new Set([`--tone`, `--bad`].map(x => getComputedStyle(roll).getPropertyValue(x))).size == 1"
    assert hild.locator("#log .roll.by-monster:has-text('Success')").first.evaluate(is_red)

    assert not server.referee("save", against="poison", who=["Hild"])["done"]
    expect(screen.locator(".waiting")).to_contain_text("Waiting for Hild")
    hild.close()
    monkeypatch.setattr(live, "SILENCE_SECONDS", 0.3)
    expect(screen.locator(".waiting")).to_have_count(0)
    expect(screen.locator(".log > li").first).to_contain_text("Hild, save")
