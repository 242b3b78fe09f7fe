"""Hold a crowd of slow downloads with every traffic feature on. Only clients from outside meet them all."""

from lab.outside import NET_ADMIN, Outside
from lab.shell import say

from bench import machine, sheet
from bench.crowds import COLUMNS, Result
from bench.node import Node, equip, inside

# Each has work to do, and none should hold the crowd back.
EVERYTHING = {
    "mirror_firewall": True,
    "firewall_connections_per_client": 20,
    "firewall_daily_quota": "100G",
    "firewall_blocked": "192.0.2.0/24",
    "shaping_cap": "2 Gbit",
    "mirror_hotlink": True,
    "mirror_offload": [{"path": "/private", "backend": "http://127.0.0.1:8000", "root": "/srv/private"}],
}


def measure(release: str, server: str, downloads: int) -> Result:
    node, outside = Node(), Outside("bench")
    say(f"Building a Debian {release} node with {server}, and every traffic feature")
    try:
        node.create(
            release, options=[*NET_ADMIN, *(f"--sysctl={key}={value}" for key, value in machine.planned().items())]
        )
        outside.create_for(node)
        node.configure(mirror_web_server=server, mirror_downloads=downloads, **EVERYTHING)
        equip(node)
        equip(outside)
        inside(node, "fill", readers=0, each=0)
        load = {"downloads": downloads, "arrivals": 2500, "address": node.state["address"]}
        return Result(downloads, **inside(outside, "crowd", **load))
    finally:
        node.destroy()
        outside.destroy()


def benchmark(release: str, servers: list[str], downloads: int, *, may_raise: bool) -> bool:
    """Print the results, and return whether they meet the target."""
    with machine.room(downloads, may_raise=may_raise):
        results = {server: measure(release, server, downloads) for server in servers}
    sheet.heading(*COLUMNS[:5])  # The clients' container can't see the server's memory.
    for server, result in results.items():
        sheet.row([server, *result.cells()[:4]])
    return all(result.whole for result in results.values())
