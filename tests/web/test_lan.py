"""`tenfoot serve --lan`, on a network of two namespaces that the test makes, and that nothing else can reach."""

import io
from contextlib import ExitStack

import pytest
import zxingcpp
from namespaces import COMPUTER, computer_and_phone
from outside import PATIENCE
from PIL import Image
from playwright.sync_api import expect

CONTAINERS = "192.168.1.1"


@pytest.fixture
def hosts():
    """The referee's computer and a phone. The computer also has a card for containers, which the phone cannot reach."""
    with ExitStack() as stack:
        computer, phone = computer_and_phone(stack)
        computer.ip("link add name docker0 type veth peer name container0")
        computer.plug_in("docker0", CONTAINERS)
        yield computer, phone


@pytest.fixture
def page_on(playwright, tmp_path):
    def start(host):
        page = host.browser(playwright, tmp_path).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        return page

    return start


def post(screen, path, body):
    """From the referee's page, as the server's own client is outside the namespace."""
    send = """([path, body, patience]) => fetch(path, {
        method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body),
        signal: AbortSignal.timeout(patience),
    }).then((response) => response.status)"""
    assert screen.evaluate(send, [path, body, PATIENCE * 1000]) == 200


def test_a_phone_joins_by_the_address_in_its_qr_code(hosts, page_on, campaign, terminal, launch_server):
    computer, handset = hosts
    terminal.command = (*computer.enter, *terminal.command)
    server = launch_server("--lan")

    screen = page_on(computer)
    screen.goto(server.link)
    post(screen, "/api/links", {"who": "Finn"})
    screen.goto(f"{server.url}/referee/seats?show=Finn")
    picture = screen.get_by_role("img", name="QR code of Finn").screenshot()
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))
    assert code.text.startswith(f"http://{COMPUTER}:{server.port}/join/")

    phone = page_on(handset)
    phone.goto(code.text)
    # Unlike loopback, this address is denied whatever browsers keep for HTTPS.
    assert phone.evaluate("isSecureContext") is False
    post(screen, "/api/commands", {"command": {"do": "ask", "check": "climbing", "who": ["Finn"]}})
    phone.get_by_role("button", name="Roll", exact=True).click()
    expect(phone.locator("body")).to_contain_text("Finn, climbing", timeout=PATIENCE * 1000)
