"""Signs that a node is at work, which a benchmark would disturb and be disturbed by."""

import re
import time
from datetime import datetime
from pathlib import Path

from ..host import sockets, systemd
from ..host.system import run
from . import scratch

ACCESS_LOG = Path("/var/log/mirror/access.log")
RECENT = 300  # seconds
LOOPBACK = re.compile(r"(::ffff:)?127\.|::ffff:7f..:|::1$")


def signs(ports: list[int]) -> list[str]:
    found = []
    if peers := [peer for peer in sockets.clients(ports) if not LOOPBACK.match(peer)]:
        found.append(f"{peers[0]} is connected ({len(peers):,} open in all)")
    if client := recent_client(
        run("tail", "--lines=2000", str(ACCESS_LOG)) if ACCESS_LOG.exists() else "", time.time()
    ):
        found.append(f"{client} made a request in the last {RECENT // 60} minutes")
    syncs = systemd.show("mirror-sync@*.service")
    return found + [f"{unit} is running" for unit, state in syncs.items() if state["ActiveState"] == "activating"]


def recent_client(log: str, now: float) -> str:
    """Health checks, the node's own checks and an earlier benchmark do not count."""
    for client, stamp, path in reversed(re.findall(r'^(\S+) \S+ \S+ \[([\w/:]+ [+-]\d{4})] "\w+ (/\S*)', log, re.M)):
        if datetime.strptime(stamp, "%d/%b/%Y:%H:%M:%S %z").timestamp() < now - RECENT:
            continue
        if not LOOPBACK.match(client) and not path.startswith(("/.mirror/", f"/{scratch.FOLDER}/")):
            return str(client)
    return ""
