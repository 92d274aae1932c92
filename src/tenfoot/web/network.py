"""Where the table listens, and the addresses by which phones can reach it."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

from tenfoot.errors import TenfootError

LOOPBACK = "127.0.0.1"


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else LOOPBACK, port))
    except OSError as error:
        raise TenfootError(
            f"Cannot use port {port}: {error.strerror.partition(' (')[0] if error.strerror else error}. "
            "If Tenfoot is not already running, pick another with --port."
        ) from None
    # Connections inherit this. Without it, a small reply waits 40 ms for the one before to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def own_addresses() -> list[str]:
    """Read from the network cards, so that nothing is sent and no internet is needed."""
    import ifaddr

    return likeliest_first(ip.ip for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str))


def likeliest_first(addresses: Iterable[str]) -> list[str]:
    """Home routers hand out 192.168 most often, while 172 is more often a virtual machine's."""
    usable = [each for each in map(IPv4Address, addresses) if not (each.is_loopback or each.is_link_local)]
    if not usable:
        raise TenfootError("This computer is on no network. Join the players' Wi-Fi, or leave out --lan.")
    rank = {192: 0, 10: 1, 172: 2}
    return [str(each) for each in sorted(set(usable), key=lambda each: (rank.get(each.packed[0], 3), each))]
