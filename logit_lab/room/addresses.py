"""The addresses at which phones can reach a server on the lecturer's own computer."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address
from typing import Any
from urllib.parse import urlsplit

import psutil

EVERY_ADDRESS = (None, "", "0.0.0.0", "::")
# Containers, virtual machines and VPNs. A phone is seldom on one of those networks.
VIRTUAL_NAME = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vnic|u?tun|tap|wg|zt)|vmnet|vmware|vbox|virtual|vpn|tailscale|zerotier",
    re.IGNORECASE,
)
# Of VMware, VirtualBox, Hyper-V and Parallels. Windows may call one just "Ethernet 2", in any language.
VIRTUAL_MAC = re.compile(r"00.50.56|0[8a].00.27|00.15.5d|00.1c.42", re.IGNORECASE)
WIRELESS_NAME = re.compile(r"wi-?fi|wl|en0$", re.IGNORECASE)


def on_the_network(url: str, bound: str | None) -> list[str]:
    """A localhost address, at each network that the server listens on. This asks no other machine."""
    parts, states = urlsplit(url), psutil.net_if_stats()
    found = [
        (_unlikeliness(name, entries), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]
    hosts = [host for _, host in sorted(found, key=lambda pair: (pair[1].is_link_local, pair[0]))]
    hosts = [host for host in hosts if not host.is_loopback and bound in (*EVERY_ADDRESS, str(host))]
    port = f":{parts.port}" if parts.port else ""
    return [parts._replace(netloc=f"{host}{port}").geturl() for host in hosts]


def _unlikeliness(name: str, entries: Iterable[Any]) -> int:
    """Of phones being on an adapter's network: Wi-Fi first, then cables, then what only software is on."""
    macs = [entry.address for entry in entries if entry.family == psutil.AF_LINK]
    if VIRTUAL_NAME.search(name) or any(map(VIRTUAL_MAC.match, macs)):
        return 2
    return 0 if WIRELESS_NAME.match(name) else 1
