"""A player's phone in WebKit and in Firefox."""

import pytest
from web.other_browsers import firefox, webkit

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings(
        "ignore::DeprecationWarning:selenium.webdriver.remote.webdriver", "ignore:'telnetlib' is deprecated"
    ),
]


@pytest.fixture(params=[webkit, firefox])
def phone(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as started:
        started.wake()
        yield started


def roll_when_asked(phone, server, check):
    heading = f"Finn, {check}"
    assert heading not in phone.text
    phone.press("Roll")
    phone.read(heading)
    assert server.referee.view["log"][-1]["lines"][0]["text"].startswith(heading)


def test_a_player_joins_rolls_keeps_up_and_returns_from_sleep(phone, launched_server):
    server = launched_server
    phone.open(server.invite("Finn"))
    phone.read("Finn")
    # Only a reload would lose this, and catching up must not need one.
    phone.run("""
        const { dataset } = document.documentElement;
        dataset.faults = "";
        window.addEventListener("error", ({ message }) => (dataset.faults += message));
        window.addEventListener("unhandledrejection", ({ reason }) => (dataset.faults += reason));
    """)

    server.referee("ask", check="climbing", who=["Finn"])
    roll_when_asked(phone, server, "climbing")

    server.referee("note", text="A draught stirs the torch.", open=True)
    phone.read("A draught stirs the torch.")

    phone.sleep()
    # A sleeping phone loses its connections, and a restart cuts them as surely.
    server.stop(abruptly=True)
    server.start()
    server.referee("ask", check="defence", who=["Finn"])
    server.referee("note", text="Something drops from the roof.", open=True)
    assert "Something drops" not in phone.text
    # It let go of its connection on being hidden, so it has not noticed.
    assert "Out of touch" not in phone.text
    phone.wake()
    phone.read("Something drops from the roof.")
    roll_when_asked(phone, server, "defence")

    assert phone.run("return document.documentElement.dataset.faults") == ""
