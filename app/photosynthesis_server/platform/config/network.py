"""This machine's place on the network."""

import ipaddress
from collections.abc import Iterable
from functools import cache

import ifaddr

from .settings import Settings

_EVERYWHERE = ("0.0.0.0", "::")


def local_url(host: str, port: int) -> str:
    return url_of("localhost" if host in (*_EVERYWHERE, "127.0.0.1") else host, port)


def own_address(host: str) -> str:
    """At which address this computer reaches a server that listens on `host`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def network_url(settings: Settings) -> str | None:
    """Where others on the same network can reach a server that has no public address."""
    if settings.host not in _EVERYWHERE or settings.public_url or settings.in_container:
        return None
    address = _home_address()
    return address and url_of(address, settings.port)


def in_both_notations(networks: str) -> list[str]:
    """A socket that listens on IPv6 knows 127.0.0.1 as ::ffff:127.0.0.1."""
    given, twins = list(filter(None, networks.split(","))), []
    for network in (ipaddress.ip_network(entry) for entry in given if entry != "*"):
        if isinstance(network, ipaddress.IPv4Network):
            twins.append(f"::ffff:{network.network_address}/{network.prefixlen + 96}")
        elif mapped := network.network_address.ipv4_mapped:
            twins.append(f"{mapped}/{network.prefixlen - 96}")
    return given + twins


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@cache
def _home_address() -> str | None:
    """The likeliest address on a home network."""
    return best_address(
        str(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4
    )


def best_address(addresses: Iterable[str]) -> str | None:
    usable = [
        address
        for address in map(ipaddress.IPv4Address, addresses)
        if not address.is_loopback and not address.is_link_local
    ]
    # Routers hand out 192.168 and 10; virtual machines and containers mostly take 172.
    usable.sort(key=lambda address: {192: 0, 10: 1, 172: 3}.get(address.packed[0], 2))
    return str(usable[0]) if usable else None
