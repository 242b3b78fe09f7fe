"""Networks and ports as people type them, and as nftables takes them."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Network, collapse_addresses, ip_network
from typing import Any

from . import parse


def _network(raw: Any) -> str:
    try:
        if "%" not in raw:
            return str(ip_network(raw, strict=False))
    except ValueError:
        pass
    raise parse.Invalid(f"{raw!r} is not an address or a network. Use such as 192.0.2.7 or 2001:db8::/32.")


def _port(raw: Any) -> str:
    found = re.fullmatch(r"(\d{1,5})(?:[-:](\d{1,5}))?(?:/(tcp|udp))?", raw.lower(), re.ASCII)
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]) <= 65535:
        raise parse.Invalid("Use ports such as 9100, 8000-8099 or 123/udp.")
    return f"{found[3] or 'tcp'} {int(found[1])} {int(found[2] or found[1])}"


networks = parse.each(_network)


def ports(raw: Any) -> dict[str, list[list[int]]]:
    """For "tcp" and "udp", ranges as their first and last ports."""
    rows = [row.split() for row in parse.each(_port)(raw)]
    return {kind: [[int(row[1]), int(row[2])] for row in rows if row[0] == kind] for kind in ("tcp", "udp")}


def bracketed(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def by_family(given: Iterable[str]) -> dict[str, str]:
    """A set for each of "ip" and "ip6" that has a member. nftables refuses members that overlap."""
    parsed = [ip_network(each) for each in given]
    families: dict[str, Iterable[object]] = {
        "ip": collapse_addresses(each for each in parsed if isinstance(each, IPv4Network)),
        "ip6": collapse_addresses(each for each in parsed if isinstance(each, IPv6Network)),
    }
    return {family: text for family, members in families.items() if (text := _set(members))}


def merged(ranges: Iterable[Iterable[int]]) -> list[list[int]]:
    """Ranges, each as its two ends, joined where they overlap."""
    joined: list[list[int]] = []
    for first, last in sorted(map(tuple, ranges)):
        if joined and first <= joined[-1][1]:
            joined[-1][1] = max(joined[-1][1], last)
        else:
            joined.append([first, last])
    return joined


def port_set(ranges: Iterable[Iterable[int]]) -> str:
    return _set(first if first == last else f"{first}-{last}" for first, last in merged(ranges))


def singles(numbers: Iterable[int]) -> list[list[int]]:
    return [[number, number] for number in numbers]


def client_masks(prefix: int) -> dict[str, str]:
    """What follows an address in a rule, to make one client of an IPv6 network."""
    return {"ip": "", "ip6": f" & {IPv6Network((0, prefix)).netmask}"}


def _set(members: Iterable[object]) -> str:
    listed = ", ".join(map(str, members))
    return listed and f"{{ {listed} }}"
