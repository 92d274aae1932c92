"""The servers through which players find the referee's browser, as the referee types them."""

import json
import re
from base64 import urlsafe_b64encode
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from tenfoot.errors import TenfootError

# A link holds them, and must still make a QR code that a phone can read from a screen.
MOST_CHARACTERS = 800

_HOST = r"(?:[a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(?::(?P<port>\d{1,5}))?"


class _Kind(NamedTuple):
    """A kind of server. An address that is typed with no scheme is given `prefix`."""

    name: str
    prefix: str
    schemes: str
    ending: str = ""

    def addresses(self, typed: list[str]) -> list[str]:
        words = (word for each in typed for word in re.findall(r"[^\s,;]+", each))
        return list(dict.fromkeys(map(self._address, words)))

    def _address(self, word: str) -> str:
        pattern = rf"(?:(?P<scheme>{self.schemes}):(?://)?)?(?P<host>{_HOST})(?P<ending>{self.ending})"
        found = re.fullmatch(pattern, word.removesuffix("/"), re.IGNORECASE | re.ASCII)
        if not found or not 0 < int(found["port"] or 1) < 2**16:
            raise TenfootError(f"“{word}” is not the address of a {self.name}, such as {self.prefix}example.org.")
        prefix = re.sub(r"\w+", found["scheme"].lower(), self.prefix) if found["scheme"] else self.prefix
        return prefix + found["host"].lower() + found["ending"]


_RELAY = _Kind("relay", "wss://", "wss?", r"(?:/[\w./~-]*)?")
_STUN = _Kind("STUN server", "stun:", "stuns?")
_TURN = _Kind("TURN server", "turn:", "turns?", r"(?-i:\?transport=(?:udp|tcp))?")


class Servers(BaseModel):
    """Relays introduce two browsers, STUN tells each its own address, and TURN carries their traffic if it must."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    relays: list[str] = []
    stun: list[str] = []
    turn: list[str] = []
    username: str = ""
    password: str = ""

    def tidied(self, *, over_https: bool) -> "Servers":
        """These as browsers want them. Any that a browser would refuse is an error."""
        tidy = Servers(
            relays=_RELAY.addresses(self.relays),
            stun=_STUN.addresses(self.stun),
            turn=_TURN.addresses(self.turn),
            username=self.username.strip(),
            password=self.password.strip(),
        )
        if not tidy.relays:
            raise TenfootError("Players need at least one relay to find the table.")
        if over_https and any(relay.startswith("ws:") for relay in tidy.relays):
            raise TenfootError("A browser lets this site use only relays whose addresses begin with wss://.")
        if len({bool(tidy.turn), bool(tidy.username), bool(tidy.password)}) > 1:
            raise TenfootError("A TURN server needs an address, a username and a password. Give all three or none.")
        if len(tidy._as_json()) > MOST_CHARACTERS:
            raise TenfootError("These are too long to fit in a player's QR code. Use fewer servers.")
        return tidy

    @property
    def in_a_link(self) -> str:
        """Nothing for the public ones, so that a link outlasts a change to their list."""
        return "" if self == PUBLIC else "." + urlsafe_b64encode(self._as_json().encode()).decode().rstrip("=")

    def _as_json(self) -> str:
        return json.dumps(self.model_dump(exclude_defaults=True), separators=(",", ":"))


# The phone's script is built with the same file.
PUBLIC = Servers.model_validate_json(Path(__file__).with_name("public_servers.json").read_bytes())
