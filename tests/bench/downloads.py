"""Hold a crowd of slow downloads on each web server."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

from ansible_collections.mirrorsmith.node.plugins.module_utils.host.facts import GLANCE, from_glance
from ansible_collections.mirrorsmith.node.plugins.module_utils.plan import capacity
from ansible_collections.mirrorsmith.node.plugins.module_utils.plan.tuning import tuning
from ansible_collections.mirrorsmith.node.plugins.module_utils.units import MIB, PAGE
from lab.outside import NET_ADMIN, Outside
from lab.shell import DOCKER, SUDO, run, say

from bench.node import Node, script

RECORD = 27_317  # ftp.heanet.ie's
SECONDS = 60
# The planned keys that each network namespace has its own copy of. A container can be given them, but not set them.
PER_NETWORK = (
    "net.core.somaxconn",
    *(f"net.ipv4.tcp_{name}" for name in "max_syn_backlog notsent_lowat wmem slow_start_after_idle".split()),
)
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


@dataclass
class Result:
    held: int
    asked: int
    answers: list[float]
    server_memory: int
    tcp_memory: int


def tcp_pages() -> int:
    return int(re.findall(r"^TCP:.* mem (\d+)", Path("/proc/net/sockstat").read_text(), re.M)[0])


def check_room(downloads: int) -> None:
    """Sockets and threads are counted for the whole machine, and the run changes neither limit."""
    pages = tcp_pages() + downloads * capacity.KERNEL_COST // PAGE
    threads = int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2]) + 1000 + downloads // 50
    for key, field, needed in (("net.ipv4.tcp_mem", 1, pages), ("kernel.pid_max", 0, threads)):
        limit = int(Path("/proc/sys", *key.split(".")).read_text().split()[field])
        if limit < needed:
            raise SystemExit(f"{key} allows {limit:,}, and this run needs {needed:,}. Raise it, or ask for fewer.")


def server_memory(node: Node) -> int:
    rows = (row.split() for row in run(*DOCKER, "top", node.docker_name, "-o", "pid,comm").splitlines())
    files = [f"/proc/{row[0]}/smaps_rollup" for row in rows if row[1] in ("lighttpd", "apache2")]
    text = subprocess.run([*SUDO, "cat", "/dev/null", *files], capture_output=True, text=True, check=False).stdout
    return sum(map(int, re.findall(r"^Pss: +(\d+)", text, re.M))) * 1024


def build(node: Node, outside: Outside | None, release: str, server: str, downloads: int) -> None:
    planned = tuning(from_glance(run("sh", "-c", GLANCE)), capacity.connections(downloads))
    node.create(release, options=[*NET_ADMIN, *(f"--sysctl={key}={planned[key].value}" for key in PER_NETWORK)])
    if outside:
        outside.create_for(node)
    node.configure(mirror_web_server=server, mirror_downloads=downloads, **EVERYTHING if outside else {})
    node.ssh("cd /srv/mirror && head -c 200M /dev/urandom >large.iso && head -c 1K /dev/urandom >small")
    if outside:  # It compares what it gets with its own copy.
        outside.ssh("tar -xC /srv", stdin=node.ssh("tar -cC /srv mirror").stdout)


def measure(node: Node, outside: Outside | None, downloads: int) -> Result:
    target = node.state["address"] if outside else "127.0.0.1"
    idle = tcp_pages()
    peaks = [(0, 0)]
    with ThreadPoolExecutor() as pool:
        crowd = pool.submit(script, outside or node, "crowd.py", f"{downloads} {SECONDS} large.iso small {target}")
        while not wait([crowd], timeout=10).done:
            peaks.append((server_memory(node), (tcp_pages() - idle) * PAGE))
    server, tcp = map(max, zip(*peaks, strict=True))
    return Result(**json.loads(crowd.result()), server_memory=server, tcp_memory=tcp)


def benchmark(release: str, servers: list[str], downloads: int, *, everything: bool = False) -> bool:
    """Print the results, and return whether they meet the target. Only clients from outside meet every feature."""
    node, outside, results = Node(), Outside("bench") if everything else None, {}
    check_room(downloads)
    for server in servers:
        try:
            say(f"Building a Debian {release} node with {server}")
            build(node, outside, release, server, downloads)
            say(f"Opening {downloads:,} slow downloads, and holding them for {SECONDS} s")
            results[server] = measure(node, outside, downloads)
        finally:
            node.destroy()
            Outside("bench").destroy()
    print("| Server | Held | Small requests answered | Their p99 | Server PSS | TCP memory, both ends |")
    print("|---|---|---|---|---|---|")
    for server, result in results.items():
        p99 = f"{result.answers[len(result.answers) * 99 // 100] * 1000:.0f} ms" if result.answers else "none"
        print(
            f"| {server} | {result.held:,} of {downloads:,} | {len(result.answers):,} of {result.asked:,} | "
            f"{p99} | {result.server_memory // MIB:,} MiB | {result.tcp_memory // MIB:,} MiB |"
        )
    return all(result.held == downloads and len(result.answers) == result.asked for result in results.values())
