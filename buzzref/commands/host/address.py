"""Which of this computer's addresses the boards and the phones are given."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

from common.errors import BadInput

_BEYOND_THE_ROUTER = "192.0.2.1"
"""Kept for documentation, so only the default route leads there."""
_VIRTUAL = re.compile(
    r"vbox|virtual|vmnet|vmware|virbr|docker|veth|\bbr-|lx[cd]|bridge\d|tun|\btap|\bwg|wsl", re.I
)


def shared_address(named: str, otherwise: str = "or leave out '--share'") -> str:
    if named:
        with suppress(ValueError):
            if not (address := IPv4Address(named)).is_unspecified:
                return str(address)
        raise BadInput(f"'{named}' is not an address of this computer. Give one like 192.168.1.20, or none.")
    adapters = {
        IPv4Address(ip.ip): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    }
    # An address that the whole internet can reach is used only when it is named.
    local = sorted(a for a in adapters if a.is_private and not a.is_loopback and not a.is_link_local)
    if not local:
        raise BadInput(f"This computer is on no local network. Join the Wi-Fi, {otherwise}.")
    if (routed := address_towards(_BEYOND_THE_ROUTER)) in map(str, local):
        return routed
    # A hall's network may have no way out. Routers give 192.168 or 10; 172 is more often a virtual machine's.
    ranks = {192: 0, 10: 1}
    return str(
        min(local, key=lambda one: (bool(_VIRTUAL.search(adapters[one])), ranks.get(one.packed[0], 2)))
    )


def address_towards(target: str) -> str:
    """The one that this computer would send from, or nothing. Connecting a UDP socket sends no packet."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect((target, 9))
        return str(probe.getsockname()[0])
    return ""
