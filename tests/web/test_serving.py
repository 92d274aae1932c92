"""`tenfoot serve` itself, and the examples in the JSON API's documentation."""

import json
import re
import shlex
import socket
from contextlib import ExitStack
from pathlib import Path

import pytest

import tenfoot as api
from tenfoot.errors import TenfootError
from tenfoot.web.network import likeliest_first
from tenfoot.web.server import MAX_CONNECTIONS
from tenfoot.web.server_state import ServerState

REFERENCE = Path(__file__).parents[2] / "docs/reference"


def holds(actual, shown):
    """An example may leave out keys, and the end of a list."""
    if isinstance(shown, dict):
        return all(name in actual and holds(actual[name], value) for name, value in shown.items())
    if isinstance(shown, list):
        return len(actual) >= len(shown) and all(map(holds, actual, shown))
    return actual == shown


def test_the_documented_examples_work_on_the_demo_which_leaves_nothing_behind(launch_server, tmp_path):
    server = launch_server("--demo")
    assert server.url.startswith("http://127.0.0.1:")
    tokens = {"$REFEREE": server.token}
    page = (REFERENCE / "json-api.md").read_text("utf-8")
    examples = re.findall(r"```sh\n(curl .*?)```\s+```json\n(.*?)```", page, re.S)
    assert len(examples) >= 6
    for command, shown in examples:
        _, url, *words = shlex.split(command.replace("\\\n", ""))
        options = dict(zip(words[::2], words[1::2], strict=True))
        headers = {"Authorization": f"Bearer {tokens[options['--oauth2-bearer']]}", "Content-Type": "application/json"}
        method, path = "POST" if "--json" in options else "GET", url.removeprefix("http://127.0.0.1:8010")
        reply = server.client.request(method, path, content=options.get("--json"), headers=headers).json()
        if "token" in reply:
            tokens["$TAM"], reply = reply["token"], dict.fromkeys(reply, "…")
        assert holds(reply, json.loads(shown)), (command, reply)
    server.client.get(f"/join/{server.token}")
    assert (server.stop(), list(tmp_path.iterdir())) == ("", [])


def test_a_port_in_use_is_bad_input(server, terminal):
    assert f"Cannot use port {server.port}" in terminal.refusal("serve", "--no-browser", "--port", server.port)


def test_with_several_campaigns_the_referee_picks_one(serve, campaign, tmp_path):
    api.new_campaign(tmp_path / "tower.tenfoot", "d6")
    table = serve(None)
    assert all(f'value="{name}"' in table.referee.get("/").text for name in ("keep", "tower"))
    assert table.referee.get("/referee/table", Accept="text/html").headers["location"] == "/"
    assert table.referee.post("/campaign", {"name": "keep"}).status_code == 200
    assert len(table.referee.view["party"]) == len(table.client.get("/api/view").json()["party"]) == 3


def test_the_referee_starts_a_second_campaign_and_goes_back(table, finn):
    assert table.referee.post("/campaign", {"name": "Tower", "new": True}).status_code == 200
    # The browser's cookie follows. Links are each campaign's own.
    assert table.client.get("/api/view").json()["party"] == []
    assert finn.get("/api/view").status_code == 401
    assert table.client.post("/campaign", json={"name": "keep"}).status_code == 200
    assert finn.view["character"]["name"] == "Finn"


@pytest.mark.parametrize(
    "choice",
    [
        {"name": "../keep"},
        {"name": "../outside", "new": True},
        {"name": "keep", "new": True},
        {"name": "crypt", "new": True, "books": ["house.toml"]},
    ],
    ids=str,
)
def test_a_browser_names_no_file_and_overwrites_none(serve, campaign, book, tmp_path, choice):
    book("format = 1")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status = serve(None).referee.post("/campaign", choice).status_code
    assert (status, {path: path.read_bytes() for path in tmp_path.iterdir()}) == (400, before)


def test_phones_are_sent_to_the_likeliest_address(tmp_path, campaign):
    addresses = likeliest_first(
        dict.fromkeys(["127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.20", "10.0.0.4"], "eth")
    )
    assert addresses == ["192.168.1.20", "10.0.0.4", "172.17.0.1"]
    server_state = ServerState(tmp_path, campaign, 8010, addresses)
    assert server_state.link("token") == "http://192.168.1.20:8010/join/token"
    assert server_state.opening_link.startswith("http://127.0.0.1:8010/join/")
    with pytest.raises(TenfootError, match="no network"):
        likeliest_first({"127.0.0.1": "lo"})


def test_connections_past_the_limit_are_closed(launched_server):
    server = launched_server
    with ExitStack() as stack:
        address = ("127.0.0.1", int(server.port))
        *_, last = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(MAX_CONNECTIONS + 1)]
        assert last.recv(1) == b""
