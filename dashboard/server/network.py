"""Where the server listens, and how a phone finds it."""

import errno
import socket
from ipaddress import IPv4Address

import ifaddr

from pipeline.refusal import Refusal

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"


def listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        key = "server.no-address" if error.errno == errno.EADDRNOTAVAIL else "server.busy-port"
        raise Refusal(key, address=address, port=port, other=port + 1) from error


def addresses(listening_on: str) -> list[str]:
    """The laptop's addresses, read from its adapters. Those of a home router or a hotspot come first."""
    if listening_on != EVERYWHERE:
        return [listening_on]
    found = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return sorted(usable, key=lambda address: not address.startswith("192.168."))
