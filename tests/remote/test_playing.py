"""An evening with phones that reach the referee's browser over WebRTC, and all that can come between them."""

import io
import re

import pytest
import zxingcpp
from fights.test_actions import SHEETS
from namespaces import COMPUTER, PHONE
from outside import eventually
from PIL import Image
from playing import Evening
from playwright.sync_api import expect
from remote.network import NO_ROUTER, SERVERS, SITE
from web.pressing import press
from web.test_browser_phones import throw

from tenfoot.campaign import remote_invitations, seat_links
from tenfoot.site.servers import PUBLIC
from tenfoot.web import limits


@pytest.fixture
def three(tmp_path, serve):
    (party := tmp_path / "three.toml").write_text(SHEETS, "utf-8")
    table = serve(Evening(tmp_path / "three.tenfoot", "bx", party).campaign)
    table.referee("allow", real_dice=True, fight_rolls=True, spells_and_gear=True)
    return table


def invite_by_code(seats, name):
    seats.get_by_role("button", name=f"Invite: {name}").click()
    picture = seats.get_by_role("img", name=f"QR code of {name}").screenshot()
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))
    return code.text


def logged(referee, words):
    return sum(words in line["text"] for entry in referee.view["log"] for line in entry["lines"])


def rolls_when_asked(referee, phone):
    before = logged(referee, "Finn, climbing")
    referee("ask", check="climbing", who=["Finn"])
    press(phone.seat, "Roll")
    expect(phone.seat.locator("#ask")).to_have_count(0)
    assert logged(referee, "Finn, climbing") == before + 1


def test_two_phones_fight_with_real_dice_through_a_reload_and_a_restart_of_the_relay(network, tab, three, screen, join):
    referee, seats = three.referee, screen("/referee/seats")
    network.asked_by_phones.write_text("")
    hild, osric = (join(invite_by_code(seats, name)) for name in ("Hild", "Osric"))
    expect(seats.get_by_text("connected", exact=True)).to_have_count(2)
    loaded = set(re.findall(r"GET /tenfoot/(\S*)", network.asked_by_phones.read_text("utf-8")))
    assert "join/join.js" in loaded and all(each.startswith(("join/", "table/static/")) for each in loaded)

    referee("start-fight", monsters=["orc hp=8", "2 ghouls hp=9"], dice=[6, 1])
    hild.seat.get_by_label("With my real dice").check()
    press(hild.seat, "Attack Orc")
    throw(hild.seat, ("attack", 18))
    expect(hild.seat.locator("#die")).to_contain_text("damage")

    # The table takes the next die, and its answer never leaves the referee's browser.
    for frame in tab.frames:
        frame.evaluate("() => { RTCDataChannel.prototype.send = () => {}; }")
    throw(hild.seat, ("damage", 3))
    eventually(lambda: logged(referee, "Orc takes 3"), "the die to arrive")
    network.relay.stop()
    warnings = []
    tab.once("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    tab.reload()
    assert warnings == ["beforeunload"]
    expect(osric.locator("#door")).to_be_visible()
    network.relay.start()

    expect(hild.seat.locator("#latest")).to_contain_text("Orc is hit for 3 slashing damage.")
    expect(hild.seat.locator("body[data-busy]")).to_have_count(0)
    expect(hild.seat.locator("#refused")).to_be_empty()
    assert logged(referee, "Orc takes") == 1
    expect(osric.seat.locator("#your-turn")).to_be_visible(timeout=60_000)

    osric.seat.get_by_label("With my real dice").check()
    press(osric.seat, "Try turn undead")
    throw(osric.seat, ("turn undead", 6), ("Die number 2", 5), ("reach", 3), ("Die number 2", 3))
    expect(hild.seat.locator("#log")).to_contain_text("Ghoul and Ghoul 2 are turned.")
    assert logged(referee, "Osric, turn undead") == 1


@pytest.mark.slow
def test_a_phone_has_a_tab_for_a_retainer_and_keeps_its_theme(table, referee, join):
    referee("share-seat", who="Edda", holder="Finn")
    phone = join(table.invite("Finn"))
    phone.seat.locator("#lamp").click()
    phone.seat.get_by_role("link", name="Edda").click()
    expect(phone.seat.locator("h1")).to_have_text("Edda")
    expect(phone).to_have_title("Edda · Tenfoot")
    phone.reload()
    expect(phone.seat.locator("html")).to_have_attribute("data-theme", "dark")


@pytest.mark.slow
def test_a_phone_that_sleeps_and_wakes_on_another_network_catches_up_and_its_tap_counts_once(
    network, table, referee, join
):
    phone = join(table.invite("Finn"))
    referee("ask", check="climbing", who=["Finn"])
    expect(phone.seat.locator("#ask")).to_be_visible()
    network.handset.ip(f"address del {PHONE}/24 dev wlan0")
    try:
        press(phone.seat, "Roll")
        referee("note", text="A bell tolls.", open=True)
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(phone.locator("#door")).to_be_visible()
        network.handset.ip("address add 192.168.77.3/24 dev wlan0")
        network.handset.ip(f"route add default via {NO_ROUTER}")
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(phone.seat.locator("#log")).to_contain_text("A bell tolls.")
        expect(phone.seat.locator("#latest")).to_contain_text("Finn, climbing")
        assert logged(referee, "Finn, climbing") == 1
    finally:
        phone.close()
        network.handset.ip("address flush dev wlan0")
        network.handset.ip(f"address add {PHONE}/24 dev wlan0")
        network.handset.ip(f"route add default via {NO_ROUTER}")


@pytest.mark.slow
def test_no_host_is_contacted_but_while_someone_is_invited(network, campaign, serve, screen, join):
    with campaign.outside_journal() as state:
        seat_links.issue(state, seat_links.Seat(state.character("Edda").id))
    table = serve(campaign)
    seats = screen("/referee/seats")
    eventually(lambda: not network.relay.sockets_from(COMPUTER), "the last campaign's rooms to close")
    before = network.relay.arrivals()
    expect(seats.locator("#from-anywhere")).to_contain_text("They learn your internet address")
    expect(seats.locator("main")).not_to_contain_text(re.compile("Wi-Fi|--lan|Your own link|Revoke"))

    seats.get_by_text("Relays and TURN").click()
    seats.get_by_label("Nostr relays").fill(f"{SERVERS['relays'][0]}/typed")
    for label, typed in {"TURN server": COMPUTER, "Its username": "me", "Its password": "Zoë?"}.items():
        seats.get_by_label(label).fill(typed)
    seats.get_by_role("button", name="Save").click()
    expect(seats.locator("#told")).to_contain_text("Saved.")
    assert network.relay.arrivals() == before

    phone = join(invite_by_code(seats, "Finn"))
    assert set(network.relay.arrivals()[len(before) :]) == {(COMPUTER, "/typed"), (PHONE, "/typed")}
    rolls_when_asked(table.referee, phone)
    # Trystero's own STUN servers are not among them.
    ice_servers = [[each["urls"], each["username"], each["credential"]] for each in phone.evaluate("iceServers")]
    assert ice_servers == [[f"turn:{COMPUTER}", "me", "Zoë?"]]
    seats.get_by_role("button", name="Revoke: Finn").click()
    expect(phone.locator("#heading")).to_have_text("This link no longer opens the table")
    expect(phone.locator("#seat")).to_have_count(0)
    phone.close()
    eventually(lambda: not network.relay.sockets_from(COMPUTER), "the relay to be let go")


@pytest.mark.slow
def test_a_link_works_again_from_the_saved_file_and_in_another_browser_once_it_is_let_in(
    network, table, campaign, screen, open_page
):
    link = table.invite("Finn")
    campaign.path.write_bytes(table.route.download("/campaign/file?name=keep"))
    with campaign.outside_journal() as state:
        remote_invitations.move_to(state, "another browser")
    table.bring_in("keep", campaign.as_bytes())
    eventually(lambda: not network.relay.sockets_from(COMPUTER), "the rooms to close")

    phone = open_page(network.phones_browser, link)
    phone.seat = phone.frame_locator("#seat")
    expect(phone.locator("#heading")).to_have_text("The referee’s tab is not open")
    screen("/referee/seats").get_by_role("button", name="Let them in").click()
    rolls_when_asked(table.referee, phone)
    expect(phone.locator("#door")).to_be_hidden()


@pytest.mark.slow
def test_both_sides_are_told_when_there_is_no_route_or_no_relay(network, table, screen, open_page):
    seats = screen("/referee/seats")
    for host in (network.computer, network.handset):
        host.ip("rule add ipproto udp blackhole")
    try:
        phone = open_page(network.phones_browser, table.invite("Finn"))
        expect(phone.locator("#heading")).to_have_text("The table is open, but no route to it was found")
        expect(seats.locator(".trouble")).to_contain_text("Finn’s phone answered, but no route")
    finally:
        for host in (network.computer, network.handset):
            host.ip("rule del ipproto udp blackhole")
    network.relay.stop()
    try:
        phone.reload()
        expect(phone.locator("#heading")).to_have_text("No relay can be reached")
        expect(seats.locator("#no-relay")).to_be_visible()
    finally:
        network.relay.start()
    expect(phone.frame_locator("#seat").locator("#log")).to_be_visible(timeout=60_000)
    expect(seats.locator(".trouble")).to_have_count(0)


@pytest.mark.slow
def test_both_sides_are_told_of_different_versions(network, table, screen, open_page):
    seats, phone = screen("/referee/seats"), open_page(network.phones_browser, "about:blank")
    newer = (network.site / "join" / "join.js").read_text("utf-8").replace(network.version, "newer")
    phone.route("**/join.js", lambda route: route.fulfill(body=newer, content_type="text/javascript"))
    phone.goto(table.invite("Finn"))
    expect(phone.locator("#heading")).to_contain_text("different versions")
    expect(seats.locator(".trouble")).to_contain_text("Finn’s phone has a different version")
    expect(phone.locator("#seat")).to_have_count(0)


@pytest.mark.slow
def test_a_link_that_was_cut_short_says_so(network, table, open_page):
    link = table.invite("Finn")
    for broken in (link[:-5], f"{SITE}join/", link[: link.index("#") + 40]):
        expect(open_page(network.phones_browser, broken).locator("#heading")).to_have_text("This link is not whole")


@pytest.mark.slow
def test_a_phone_has_the_limits_of_any_other(table, referee, finn):
    assert finn.order("note", text="x" * limits.FOR_PLAYER.body_bytes).status_code == 413
    answers = table.route.flood(finn.token, "/api/recap", limits.FOR_PLAYER.burst + 25)
    assert set(answers) == {200, 429}
    assert referee.invite("Edda").get("/api/view").status_code == 200


def test_the_public_relays_are_still_among_trysteros(site):
    script = (site / "join" / "trystero.js").read_text("utf-8")
    assert [relay for relay in PUBLIC.relays if f'"{relay.removeprefix("wss://")}"' not in script] == []
