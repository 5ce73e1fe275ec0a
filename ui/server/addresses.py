"""The addresses at which this machine can be reached, and the ones that people type."""

from __future__ import annotations

import ipaddress
import re
import socket
from urllib.parse import urlsplit

from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say

USUAL_PORT = 8123
# Adapters as Linux, macOS and Windows name them.
_VIRTUAL = re.compile("docker|br-|veth|virbr|vmnet|vbox|virtualbox|vmware|hyper-v|wsl|bridge")
_VPN = re.compile("tun|tap-|wg[0-9]|wireguard|tailscale|zerotier|vpn")
_FAR_AWAY = ("192.0.2.1", 9)  # reserved for examples, so only the default route leads there


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def is_everywhere(bind: str) -> bool:
    return bind in ("0.0.0.0", "::", "")


def default_route_address() -> str | None:
    """Connecting a UDP socket sends nothing. It only asks the system which address it would send from."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_FAR_AWAY)
            return str(probe.getsockname()[0])
    except OSError:  # there is no default route
        return None


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest home network first. Loopback is given only if it is all.

    Windows also lists adapters that are down, so the one that is in use comes first, unless that is a VPN's.
    """
    import ifaddr

    in_use = default_route_address()
    ranks = {}
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        for text in (address.ip for address in adapter.ips if isinstance(address.ip, str)):
            ip = ipaddress.ip_address(text)
            if not (ip.is_loopback or ip.is_link_local):
                is_vpn = bool(_VPN.search(name))
                is_virtual = is_vpn or bool(_VIRTUAL.search(name))
                ranks[text] = (is_vpn or text != in_use, is_virtual, not text.startswith("192.168."), not ip.is_private)
    return sorted(ranks, key=ranks.__getitem__) or ["127.0.0.1"]


def read_address(typed: str) -> tuple[str, str | None]:
    """The page's URL, and the code if it is there, from what the stage shows or from its QR code."""
    text = typed.strip()
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        port = parts.port
    except ValueError:
        parts = None
    if parts is None or parts.scheme not in ("http", "https") or not parts.hostname or " " in parts.netloc:
        raise BadInput(say("{value} is not an address such as 192.168.0.7:8123", value=quoted(typed)))
    netloc = parts.netloc if port or "://" in text else f"{parts.netloc}:{USUAL_PORT}"
    return f"{parts.scheme}://{netloc}{parts.path.rstrip('/')}/", parts.fragment or None
