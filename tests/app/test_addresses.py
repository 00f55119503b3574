"""The addresses that go into QR codes."""

import socket
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest

from logit_lab.dashboard import address, share
from logit_lab.room.addresses import on_the_network
from logit_lab.state.visit import FollowLink, State, step

# Adapters as psutil names them, each with its MAC and its address. The class is on the last.
LAPTOPS = {
    "Windows with VMware": [
        ("VMware Network Adapter VMnet1", "00-50-56-C0-00-01", "192.168.88.1"),
        ("VMware Network Adapter VMnet8", "00-50-56-C0-00-08", "192.168.152.1"),
        ("Wi-Fi", "A4-C3-F0-85-AC-2D", "10.20.3.7"),
    ],
    "Windows with VirtualBox, on a cable": [
        ("VirtualBox Host-Only Network", "0A-00-27-00-00-0C", "192.168.99.1"),
        ("Ethernet 2", "0A-00-27-00-00-12", "192.168.56.1"),
        ("vEthernet (WSL)", "00-15-5D-3A-71-0B", "172.22.0.1"),
        ("Wi-Fi", "A4-C3-F0-85-AC-2D", "169.254.8.9"),
        ("Ethernet", "54-BF-64-10-2E-91", "10.20.3.7"),
    ],
    "Windows in Chinese, with a VPN": [
        ("以太网 2", "0A-00-27-00-00-05", "192.168.56.1"),
        ("以太网 3", "00-05-9A-3C-7A-00", "10.99.0.14"),
        ("WLAN", "A4-C3-F0-85-AC-2D", "10.20.3.7"),
    ],
    "macOS": [
        ("vmnet8", "00:50:56:c0:00:08", "172.16.41.1"),
        ("vboxnet0", "0a:00:27:00:00:00", "192.168.56.1"),
        ("vnic0", "00:1c:42:00:00:08", "10.211.55.2"),
        ("bridge100", "3e:22:fb:b1:0a:64", "192.168.64.1"),
        ("en0", "3c:22:fb:1b:52:e7", "10.20.3.7"),
    ],
}


@pytest.mark.parametrize("adapters", LAPTOPS.values(), ids=LAPTOPS)
def test_the_network_that_phones_are_on_comes_first(monkeypatch, adapters):
    entries = {
        name: [
            SimpleNamespace(family=psutil.AF_LINK, address=mac),
            SimpleNamespace(family=socket.AF_INET, address=host),
        ]
        for name, mac, host in adapters
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(entries, SimpleNamespace(isup=True)))
    hosts = [urlsplit(url).hostname for url in on_the_network("http://localhost:8501/room/1", None)]
    assert hosts[0] == "10.20.3.7"
    assert len(hosts) == len(adapters)


@pytest.mark.parametrize(
    ("here", "root"),
    [
        ("https://lab.streamlit.app/~/+", "https://lab.streamlit.app"),
        ("https://a.edu/~lee", "https://a.edu/~lee"),
    ],
)
def test_a_shared_link_can_wake_an_app_that_sleeps(monkeypatch, here, root):
    monkeypatch.setattr(address.st, "context", SimpleNamespace(url=f"{here}/binary"))
    monkeypatch.setattr(address, "state", lambda: step(State(), FollowLink("binary", {})))
    assert share.lasting_link("binary", {"view": "train"}) == f"{root}/binary?view=train"
