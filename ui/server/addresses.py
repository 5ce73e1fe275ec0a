"""The addresses at which this machine can be reached, and the ones that people type."""

from __future__ import annotations

import ipaddress
import re
from urllib.parse import urlsplit

from tada.models.base.errors import BadInput, quoted
from tada.models.base.text import say

USUAL_PORT = 8123
_VIRTUAL = re.compile(  # adapters of virtual machines, containers and VPNs, as Linux, macOS and Windows name them
    "docker|br-|veth|virbr|vmnet|vbox|virtualbox|vmware|hyper-v|wsl|bridge|tun|tap-|wireguard|tailscale|zerotier|vpn"
)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def is_everywhere(bind: str) -> bool:
    return bind in ("0.0.0.0", "::", "")


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest home network first. Loopback is given only if it is all."""
    import ifaddr

    found = [
        (bool(_VIRTUAL.search(adapter.nice_name.lower())), ipaddress.ip_address(address.ip))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    ]
    usable = [(virtual, ip) for virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda each: (each[0], not str(each[1]).startswith("192.168."), not each[1].is_private))
    return list(dict.fromkeys(str(ip) for _, ip in usable)) or ["127.0.0.1"]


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
