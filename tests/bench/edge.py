"""How many copies a crowd on one cold file pulls from an edge's origin, and how long each client waits."""

import json
from typing import Any

from lab.shell import say

from bench.node import Node, script
from bench.sheet import Sheet, heading, row

CLIENTS = 100
SMALL = 50  # MiB
# apache_fill_wait, and the seconds that the origin takes to send the small file.
APACHE_CASES = [(0, 2), (8, 2), (8, 20), (30, 20)]
LARGE, PACE = 1024, 20  # MiB, and MiB a second


def benchmark(release: str, verdicts: Sheet, servers: list[str]) -> None:
    node = Node()
    say(f"Sending {CLIENTS} clients for a cold file to a Debian {release} edge")
    try:
        node.create(release)
        node.inventory.write_text(node.inventory.read_text().replace("mirror_nodes", "mirror_edges"))
        heading("Edge", "The file", "Takes", "Copies from the origin", "Latest first byte")
        if "nginx" in servers:
            copies, waited = _crowd(node, "nginx", LARGE, LARGE / PACE, mirror_web_server="nginx")
            verdicts.ratio("nginx's copies of a cold file", copies, most=1.1)
            verdicts.ratio("The seconds to its latest first byte", waited, most=2)
        for wait, seconds in APACHE_CASES if "apache" in servers else []:
            name = f"Apache, `apache_fill_wait: {wait}s`"
            copies, _ = _crowd(node, name, SMALL, seconds, apache_fill_wait=f"{wait}s")
            if wait > seconds:
                verdicts.ratio(f"Apache's copies of a file that takes {seconds} s", copies, least=1, most=1)
    finally:
        node.destroy()


def _crowd(node: Node, name: str, mib: int, seconds: float, **settings: Any) -> tuple[float, float]:
    settings |= {"mirror_origin": "127.0.0.1:8080", "mirror_downloads": 500, "mirror_cache_size": "2G"}
    # The origin runs only while the crowd does, so there is none for verify to ask.
    node.configure("--skip-tags=verify", mirror_allow_restart=True, **settings)
    copies, waited = json.loads(script(node, "stampede.py", f"{CLIENTS} {mib} {seconds}"))
    row([name, f"{mib:,} MiB", f"{seconds:.0f} s", f"{copies:.2f}", f"{waited:.1f} s"])
    return copies, waited
