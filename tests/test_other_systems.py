"""What Windows and macOS do differently, with each branch forced."""

import asyncio
import os
import re
import socket
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer.core

import tenfoot
from tenfoot import TenfootError
from tenfoot.web import folders, network, server
from tenfoot.web.server_state import ServerState


def test_windows_does_not_expand_what_is_typed(campaign, terminal, monkeypatch):
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    assert "$HOME *" in terminal("note", "$HOME", "*")


def test_the_server_has_the_selector_loop_and_fewer_sockets_than_that_can_hold(campaign, monkeypatch, tmp_path):
    config = server.configuration(ServerState(tmp_path, campaign, 0, []))
    monkeypatch.setattr(sys, "platform", "win32")
    assert config.get_loop_factory() is asyncio.SelectorEventLoop
    assert server.MAX_CONNECTIONS < 500


@pytest.mark.parametrize(("lan", "held"), [(True, "127.0.0.1"), (False, "")])
def test_a_port_is_taken_if_another_server_has_it_on_either_address(monkeypatch, lan, held):
    options = []

    class WindowsSocket(ExitStack):
        """Only the very same address clashes."""

        def setsockopt(self, level, option, value):
            options.append(option)

        def bind(self, address):
            if address[0] == held:
                raise OSError(10048, "Only one usage of each socket address is permitted")

    windows = vars(socket) | {"socket": WindowsSocket, "SO_EXCLUSIVEADDRUSE": -5}
    monkeypatch.setattr(network, "socket", SimpleNamespace(**windows))
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(TenfootError, match="Cannot use port 8010"):
        network.listen(8010, lan=lan)
    assert options == [-5]


def test_wi_fi_comes_before_a_virtual_machine_or_a_vpn():
    cards = {
        "192.168.56.1": "Ethernet 2",
        "192.168.2.1": "VMware Virtual Ethernet Adapter",
        "10.8.0.2": "utun3",
        "192.168.0.9": "Realtek PCIe GbE",
        "172.20.10.2": "Intel(R) Wireless-AC 9560 Wi-Fi",
    }
    assert network.likeliest_first(cards)[:2] == ["172.20.10.2", "192.168.0.9"]


@pytest.mark.parametrize("denied", ["touch", "replace"])
def test_a_denied_folder_or_move_leaves_nothing_behind(tmp_path, monkeypatch, denied):
    def deny(*args, **options):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, denied, deny)
    with pytest.raises(TenfootError, match="Access is denied"):
        tenfoot.new_campaign(tmp_path / "new.tenfoot", "d6")
    assert list(tmp_path.iterdir()) == []


def test_a_campaign_is_as_open_to_others_as_any_new_file(campaign, tmp_path):
    (tmp_path / "plain").touch()
    assert campaign.path.stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_a_campaign_can_have_any_name_that_every_system_allows(tmp_path, terminal):
    assert folders.make_campaign(tmp_path, "St. Cuthbert's (2)", [], with_party=False).path.stem == "St. Cuthbert's (2)"
    assert terminal.json("new", "St. Ives", "--rules", "d6")["campaign"] == "St. Ives.tenfoot"
    for name in ("Con", "aux. camp", "Part 2: Crypt", ".hidden"):
        with pytest.raises(TenfootError, match="also its file's"):
            folders.make_campaign(tmp_path, name, [], with_party=False)


@pytest.mark.parametrize(
    ("name", "instead"), [("Keep: part 2", "Keep - part 2"), ('Who is "X"?', "Who is 'X'"), ("B/X <1>:", "B - X (1)")]
)
def test_a_name_that_no_file_can_have_is_refused_with_one_that_will_do(tmp_path, campaign, name, instead):
    with pytest.raises(TenfootError, match=re.escape(f"Try “{instead}”.")):
        folders.make_campaign(tmp_path, name, [], with_party=False)
    assert folders.bring_in(tmp_path, name, campaign.as_bytes()).path.stem == instead
