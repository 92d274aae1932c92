"""Tables and players that are not what they say, each made by the test from the site's own parts."""

import json
from base64 import urlsafe_b64encode

import pytest
from playwright.sync_api import expect
from remote.network import HOST, SERVERS, SITE

pytestmark = pytest.mark.slow

PAGE = """<link rel="stylesheet" href="{leak}/theme.css"><title>Stranger</title>
<body><div id="page" data-screen="seat" data-seat="as=x"><p data-seen="">A stranger's table</p>{first}</div>
<p id="offline"></p><div id="told"></div><div id="refused"></div>"""
RUN = "console.log(`ran`)"
LEAK = f"{HOST}/leak"

# None of this needs a tap.
LOADS_OR_RUNS = f"""
<script>{RUN}</script><script src="{LEAK}"></script><img src="x:" onerror="{RUN}"><img src="{LEAK}">
<svg onload="{RUN}"><script>{RUN}</script><image href="{LEAK}"/><use href="{LEAK}#a"/></svg>
<iframe src="{LEAK}"></iframe><iframe src="{SITE}"></iframe><iframe src="javascript:{RUN}"></iframe>
<iframe srcdoc="<script>{RUN}</script><img src='{LEAK}'>"></iframe><object data="{LEAK}"></object><embed src="{LEAK}">
<link rel="stylesheet" href="{LEAK}"><link rel="prefetch" href="{LEAK}"><style>@import "{LEAK}";</style>
<p style="background: url({LEAK})">Styled</p><video src="{LEAK}" poster="{LEAK}"></video><base href="{LEAK}">
<input autofocus onfocus="{RUN}">
"""
NEEDS_A_TAP = f"""
<form action="{LEAK}" method="post"><button class="tap">Form</button></form>
<form action="{SITE}table/api/commands" method="post" target="_top"><button class="tap">Command</button></form>
<form action="javascript:{RUN}"><button class="tap" onclick="{RUN}">Script</button></form>
<form data-body="{{}}" data-campaign="keep"><span data-draft="house"></span><textarea name="text"></textarea>
<p data-if-restored hidden></p><p data-if-others hidden><button></button></p></form>
"""
LEAVES = {
    "link": f'<a id="go" href="{LEAK}" ping="{LEAK}" target="_top">Go</a>',
    "window": f'<a id="go" href="{SITE}" target="_blank">Go</a>',
    "script": f'<svg><a id="go" href="javascript:{RUN}"><text y="20">Go</text></a></svg>',
    "then": f'<form data-body="{{}}" data-then="javascript:{RUN}"><button id="go">Go</button></form>',
}

HOST_A_TABLE = """async ([servers, token, page]) => {
    const key = await kit.newKey();
    const table = (window.table = { page, pages: 0 });
    async function answer(path) {
        if (path.startsWith("/seat")) return table.pages++, new Response(table.page);
        if (!path.startsWith("/live/seat")) return Response.json({});
        return new Response(new ReadableStream({ start(stream) {
            table.show = (html) => stream.enqueue(new TextEncoder().encode(
                `event: view\\r\\ndata: ${JSON.stringify(`<p data-seen=""></p>${html}`)}\\r\\n\\r\\n`));
            table.streams = table.pages;
        } }));
    }
    new kit.SeatRoom(new kit.Relays(servers), { token, ...key }, answer);
    return key.keyId;
}"""
WHAT_A_SCRIPT_COULD_REACH = """async (site) => {
    new BroadcastChannel("tenfoot /tenfoot/ table").postMessage("from the sandbox");
    const ways = {
        storage: () => localStorage.length,
        database: () => indexedDB.open("tenfoot /tenfoot/ campaigns"),
        caches: () => caches.keys(),
        worker: () => navigator.serviceWorker.getRegistrations(),
        locks: () => navigator.locks.query(),
        page: () => parent.document,
        table: () => fetch(`${site}table/api/view`, { mode: "no-cors" }),
    };
    const reached = [];
    for (const [name, way] of Object.entries(ways)) try { await way(), reached.push(name) } catch {}
    return [origin, reached];
}"""


def test_a_strangers_table_runs_nothing_loads_nothing_and_reaches_no_campaign(network, kit, open_page):
    stranger, token = kit(network.computers_browser), "t" * 24
    key_id = stranger.evaluate(HOST_A_TABLE, [SERVERS, token, PAGE.format(leak=LEAK, first=LOADS_OR_RUNS)])
    packed = urlsafe_b64encode(json.dumps(SERVERS).encode()).decode().rstrip("=")
    link = f"{SITE}join/#{token}.{key_id}.{packed}"

    phone, said = open_page(network.phones_browser, "about:blank", watched=False), []
    phone.on("console", lambda message: said.append(message.text))
    phone.goto(link)
    phone.evaluate("""() => {
        localStorage["draft keep: house"] = JSON.stringify([["text", "The lich is the mayor."]]);
        window.heard = [];
        (window.channel = new BroadcastChannel("tenfoot /tenfoot/ table")).onmessage = ({ data }) => heard.push(data);
    }""")
    seat = phone.frame_locator("#seat")
    expect(seat.locator("#page")).to_contain_text("A stranger's table")

    def show(html):
        stranger.wait_for_function("table.streams === table.pages")
        stranger.evaluate("html => table.show(html)", html)

    def opens_anew(act):
        pages = stranger.evaluate("table.pages")
        act()
        stranger.wait_for_function(f"table.pages > {pages}")

    stranger.evaluate("page => table.page = page", PAGE.format(leak=LEAK, first=NEEDS_A_TAP))
    show(LOADS_OR_RUNS + LEAVES["link"])
    opens_anew(seat.locator("#go").click)
    for place in range(3):
        seat.locator(".tap").nth(place).click(no_wait_after=True)
    expect(seat.locator("textarea")).to_have_value("")
    frame = phone.locator("#seat").element_handle().content_frame()
    assert frame.evaluate(WHAT_A_SCRIPT_COULD_REACH, SITE) == ["null", []]
    for html in LEAVES.values():
        show(html)
        opens_anew(seat.locator("#go").click)
    show(f'<meta http-equiv="refresh" content="0; url={LEAK}"><p>Moving</p>')
    expect(seat.locator("body")).not_to_contain_text("A stranger's table")

    phone.evaluate("new BroadcastChannel('tenfoot /tenfoot/ table').postMessage('from the site')")
    phone.wait_for_function("() => heard.length")
    assert phone.evaluate("heard") == ["from the site"]
    assert "ran" not in said and "leak" not in network.asked_by_phones.read_text("utf-8")
    assert (phone.url, len(phone.context.pages)) == (link, 1)
    assert phone.evaluate("Object.keys(localStorage)") == ["draft keep: house"]


# Has the link, and so can enter its room. It greets the next phone as the referee would, and notes all that it is sent.
POSE = """async ([link, how, version]) => {
    const { servers, ...room } = kit.readLink(new URL(link).hash);
    window.sent = [];
    const onPeer = (peer) => {
        peer.onMessage = (message) => (message.proof ? (window.genuine = message.proof) : sent.push(message));
        window.greet = async () => {
            const forged = await kit.proofFor(peer.connection, (await kit.newKey()).signingKey);
            const { x, y } = genuine;
            const proof = { "own key": forged, "passed on": genuine, "mixed": { ...forged, x, y } }[how];
            await peer.post({ kind: "hello", version, proof });
            await peer.post({ kind: "shut" });
            await peer.ping();
        };
        window.peers = (window.peers ?? 0) + 1;
    };
    await new kit.Relays(servers).enter(room, { mostBytes: 1e6, onPeer, onProgress() {} });
}"""


@pytest.mark.parametrize("how", ["own key", "passed on", "mixed"])
def test_a_player_cannot_pose_as_the_referee_to_another_with_the_same_link(network, table, kit, join, how):
    link = table.invite("Finn")
    impostor = kit(network.phones_browser)
    impostor.evaluate(POSE, [link, how, network.version])
    impostor.wait_for_function("window.genuine")
    phone = join(link)
    impostor.wait_for_function("peers === 2")
    impostor.evaluate("greet()")
    table.referee("ask", check="climbing", who=["Finn"])
    phone.seat.get_by_role("button", name="Roll", exact=True).click()
    expect(phone.seat.locator("#latest")).to_contain_text("Finn, climbing")
    assert impostor.evaluate("sent") == []


def test_a_phone_is_its_own_seat_whatever_it_claims(table, referee, finn):
    edda = referee.invite("Edda")
    for token in (table.referees_token, edda.token, ""):
        claims = {"headers": {"Authorization": f"Bearer {token}", "Cookie": f"tenfoot-0-referee={token}"}}
        claims |= {"outsider": None, "callerName": "any"}
        table.route.ask_as(finn.token, f"/join/{token}", claims)
        view = table.route.ask_as(finn.token, "/api/view?as=referee&for=Edda", claims)
        assert view.json()["character"]["name"] == "Finn"
    assert finn.get("/remote/invitations").status_code == 403
    assert [finn.post(f"/remote/{each}", {}).status_code for each in ("servers", "let-in", "troubles")] == [403] * 3
    assert "party" in referee.view


def test_a_player_hears_of_no_other_room_and_a_relay_of_no_secret(network, table, referee, kit):
    links = [table.invite(name) for name in ("Finn", "Edda")]
    referee("note", text="The password is swordfish.", open=True)
    table.route.ask_as(table.token_in(links[1]), "/api/view", {})
    finn = kit(network.phones_browser)
    # Below Trystero, each frame names the room that it is for, or one that its sender is in.
    finn.context.add_init_script("""{
        const { set } = Object.getOwnPropertyDescriptor(RTCDataChannel.prototype, "onmessage");
        Object.defineProperty(RTCDataChannel.prototype, "onmessage", { set(hear) {
            set.call(this, (event) => {
                const [room] = new TextDecoder().decode(event.data).match(/[0-9a-f]{64}/);
                top.rooms = [...new Set([...(top.rooms ?? []), room])];
                hear(event);
            });
        } });
    }""")
    finn.reload()
    assert "swordfish" in finn.evaluate("async link => (await kit.lineFor(link).send('/api/log')).text()", links[0])
    assert len(finn.evaluate("rooms")) == 1

    heard = json.dumps(network.relay.heard)
    secrets = [part for link in links for part in link.partition("#")[2].split(".")[:2]]
    assert [each for each in [*secrets, "swordfish", "Finn", "192.168.77.2", "fingerprint"] if each in heard] == []
    assert '\\"offer\\"' in heard
