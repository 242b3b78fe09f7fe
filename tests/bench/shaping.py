"""How close the shaper keeps to its cap, and how it shares that between a greedy client and a modest one."""

import json

from lab.outside import NET_ADMIN, NODE_6, Outside
from lab.shell import say

from bench.node import Node, script

CAPS = (20, 200, 1000)  # Mbit/s
SECONDS = 20


def benchmark(release: str) -> bool:
    """Print the results, and return whether they meet the targets."""
    node, outside, rates = Node(), Outside("bench"), {}
    say(f"Racing a client with 20 connections against a client with one, on Debian {release}")
    try:
        node.create(release, options=NET_ADMIN)
        outside.create_for(node)
        clients = {
            "IPv4": [node.state["address"], "10.214.0.1", *["10.214.0.2"] * 20],
            "IPv6": [NODE_6, "fd00:214:1::1", *(f"fd00:214:2::{number + 1}" for number in range(20))],
        }
        for cap in CAPS:
            node.configure(shaping_cap=f"{cap} Mbit")
            node.ssh("truncate --size 100G /srv/mirror/sparse.iso")
            for version, addresses in clients.items():
                rates[cap, version] = json.loads(script(outside, "race.py", f"{SECONDS} {' '.join(addresses)}"))
            node.ssh("rm /srv/mirror/sparse.iso")
    finally:
        node.destroy()
        outside.destroy()
    print("| Cap | Over | Throughput | Of the cap | 20 connections against one |\n|---|---|---|---|---|")
    met = True
    for (cap, version), (modest, *greedy) in rates.items():
        total, ratio = (modest + sum(greedy)) * 8 / 1e6, sum(greedy) / modest
        print(f"| {cap:,} Mbit/s | {version} | {total:,.1f} Mbit/s | {total / cap:.0%} | {ratio:.2f} |")
        met &= abs(total / cap - 1) <= 0.1 and ratio <= 1.5
    return met
