"""The relays, STUN and TURN servers that a referee types. Nothing here is contacted."""

import json
from base64 import urlsafe_b64decode

import pytest
import segno

from tenfoot.errors import TenfootError
from tenfoot.site.servers import PUBLIC, Servers

RELAY = {"relays": ["wss://relay.example"]}


def tidied(**typed):
    return Servers(**typed).tidied(over_https=True)


def test_addresses_are_read_as_people_type_them():
    servers = tidied(
        relays=[" Relay.Example, WSS://other.example:8443/Room/ ;relay.example/"],
        stun=["stun.example:3478 stun://[::1]"],
        turn=["turns://turn.example:443?transport=tcp"],
        username=" Zoë ",
        password="a?b>c",
    )
    wanted = {
        "relays": ["wss://relay.example", "wss://other.example:8443/Room"],
        "stun": ["stun:stun.example:3478", "stun:[::1]"],
        "turn": ["turns:turn.example:443?transport=tcp"],
        "username": "Zoë",
        "password": "a?b>c",
    }
    # The phone reads it as ASCII.
    assert json.loads(urlsafe_b64decode(servers.in_a_link[1:] + "==").decode("ascii")) == wanted


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"relays": [" "]}, "at least one relay"),
        ({"relays": ["https://relay.example"]}, "not the address of a relay"),
        ({"relays": ["relay.example#part"]}, "not the address of a relay"),
        ({"relays": ["relay.example:70000"]}, "not the address of a relay"),
        ({"relays": ["ws://relay.example"]}, "begin with wss://"),
        (RELAY | {"stun": ["turn:turn.example"]}, "not the address of a STUN server"),
        (RELAY | {"turn": ["turn.example"], "username": "me"}, "all three or none"),
        (RELAY | {"password": "left over"}, "all three or none"),
        ({"relays": [f"relay-{number}.example" for number in range(50)]}, "too long"),
    ],
    ids=str,
)
def test_what_a_browser_would_refuse_is_refused_first(typed, reason):
    with pytest.raises(TenfootError, match=reason):
        tidied(**typed)


def test_a_link_names_no_public_server_and_any_others_fit_a_qr_code():
    as_the_form_has_them = {"relays": [", ".join(PUBLIC.relays)], "stun": [", ".join(PUBLIC.stun)]}
    assert tidied(**as_the_form_has_them).in_a_link == ""
    longest = tidied(**RELAY, turn=["turn.example"], username="me", password="x" * 700)
    assert segno.make_qr("x" * 200 + longest.in_a_link).version <= 27
