"""Where the server listens, and how a phone finds it."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

from pipeline.refusal import Refusal

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
USUAL_PORTS = range(8501, 8521)
# Adapters of virtual machines, containers and VPNs, as Windows, Linux and macOS name them. No phone is on those.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|tun|tap|utun|wg|zt)"
    r"|hyper-v|virtualbox|vmware|vpn|wireguard|wintun|tailscale|zerotier|bluetooth",
    re.IGNORECASE,
)


def listen_on_laptop(port: int | None) -> socket.socket:
    """Unless a port is asked for, one that another program has is passed over."""
    ports = USUAL_PORTS if port is None else [port]
    for candidate in ports:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, candidate))
    raise Refusal("server.busy-port", port=ports[-1], other=ports[-1] + 1)


def checked(address: str | None) -> str | None:
    """The one address that phones are let in at, or None for all."""
    if address in (None, EVERYWHERE):
        return None
    if not _is_ours(str(address)):
        raise Refusal("server.no-address", address=address)
    return address


def addresses() -> list[str]:
    """The laptop's addresses, likeliest first. Windows also lists those of disconnected adapters (ifaddr#39)."""
    found = {
        IPv4Address(ip.ip): bool(VIRTUAL.search(adapter.nice_name))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    }
    usable = [address for address in found if not address.is_loopback and not address.is_link_local]
    usable.sort(key=lambda address: (found[address], not str(address).startswith("192.168.")))
    return [str(address) for address in usable if _is_ours(str(address))]


def _is_ours(address: str) -> bool:
    with suppress(OSError, ValueError), socket.socket() as probe:
        probe.bind((str(IPv4Address(address)), 0))
        return True
    return False
