"""Network links and routes, as iproute2 and ethtool show them."""

import fnmatch
import json
import re
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any

from . import sockets
from .system import attempt, run

# From the ranges for documentation. Connecting a UDP socket only looks up the route: it sends nothing.
ANYWHERE = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}


def outward_addresses() -> list[str]:
    addresses = []
    for family, anywhere in ANYWHERE.items():
        with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((anywhere, 9))
            addresses.append(probe.getsockname()[0])
    return [address for address in addresses if not address.startswith("fe80:")]


def route(address: str) -> dict[str, Any]:
    """To an address or a host's name. Empty if there is none."""
    try:
        address = str(socket.getaddrinfo(address, None)[0][4][0])
    except OSError:
        return {}
    found: dict[str, str] = next(iter(json.loads(attempt("ip", "--json", "route", "get", address).stdout or "[]")), {})
    return found and {"link": found["dev"], "source": found.get("prefsrc", ""), "local": found.get("type") == "local"}


def full_name(name: str) -> str:
    """A host's canonical name, or "" if it has no address."""
    try:
        return socket.getaddrinfo(name, None, flags=socket.AI_CANONNAME)[0][3] or name
    except OSError:
        return ""


def describe(patterns: list[str]) -> dict[str, dict[str, Any]]:
    if not patterns:
        return {}
    listed = json.loads(attempt("ip", "--json", "--details", "link").stdout or "[]")
    lifelines = _lifelines()
    return {
        link["ifname"]: {
            "mtu": link["mtu"],
            "most_mtu": link.get("max_mtu") or 65535,
            "is_card": Path("/sys/class/net", link["ifname"], "device").exists(),
            "carries_ssh": link["ifname"] in lifelines,
            "lower": _lower(link["ifname"]),
            "is_round_robin": link.get("linkinfo", {}).get("info_data", {}).get("mode") == "balance-rr",
        }
        for link in listed
        if any(fnmatch.fnmatchcase(link["ifname"], pattern) for pattern in patterns)
    }


def _lifelines() -> set[str]:
    """The links that an SSH session or a default route goes through, and those that they are built on."""
    peers = sockets.peers_of("sshd")
    names = {route(address).get("link", "") for address in {*peers, *ANYWHERE.values()}} - {""}
    while lower := {each for name in names for each in _lower(name)} - names:
        names |= lower
    return names


def _lower(link: str) -> list[str]:
    """A VLAN's parent, or the members of a bond or a bridge."""
    return sorted(path.name.removeprefix("lower_") for path in Path("/sys/class/net", link).glob("lower_*"))


def send_queues(link: str) -> int:
    return len(list(Path("/sys/class/net", link, "queues").glob("tx-*")))


def rings(link: str, wanted: int) -> dict[str, tuple[int, int]]:
    """For "rx" and "tx", the size now and the size to set. Empty where the card has no such setting."""
    most, _heading, now = attempt("ethtool", "--show-ring", link).stdout.partition("Current hardware settings")
    limits, sizes = (dict(re.findall(r"^(RX|TX):\s+([1-9]\d*)", text, re.M)) for text in (most, now))
    return {key.lower(): (int(sizes[key]), min(wanted, int(limits[key]))) for key in sorted(limits.keys() & sizes)}


def resize(sizes: dict[str, dict[str, tuple[int, int]]], *, dry_run: bool) -> list[str]:
    """Takes what rings() gave for each link."""
    commands = [
        ["ethtool", "--set-ring", link, ring, str(wanted)]
        for link, each in sizes.items()
        for ring, (now, wanted) in each.items()
        if now != wanted
    ]
    for command in [] if dry_run else commands:
        run(*command)
    return list(map(" ".join, commands))


def answers(address: str, mtu: int = 0) -> bool:
    """With an MTU, to a ping of that size that may not be fragmented."""
    size = ["-M", "do", "-s", str(mtu - (48 if ":" in address else 28))] if mtu else []
    # A card may reset its link for a new MTU, and a switch port takes seconds to forward again.
    return attempt("ping", "-n", "-c", "1", "-w", "20", *size, address).returncode == 0
