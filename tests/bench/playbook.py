"""What a run of `site` costs when it changes nothing, with every feature on."""

import json
import time
from contextlib import ExitStack

from lab.images import LOAD
from lab.outside import NET_ADMIN
from lab.playbook import Run
from lab.shell import say

from bench import sheet
from bench.arena import CERTIFICATE, HTTPS
from bench.everything import EVERYTHING
from bench.node import Node, site

HOSTS = 10
SETTINGS = {
    **EVERYTHING,
    **HTTPS,
    "mirror_protocols": ["http", "https", "rsync", "ftp"],
    "mirror_downloads": 500,
    "mirror_repositories": [{"name": "debian", "upstream": "rsync://127.0.0.1:8873/debian", "schedule": "manual"}],
}


def benchmark(release: str, verdicts: sheet.Sheet) -> None:
    nodes = [Node(f"bench-{number}") for number in range(HOSTS)]
    say(f"Building {HOSTS} Debian {release} nodes with every feature on")
    with ExitStack() as stack:
        for node in nodes:
            stack.callback(node.destroy)
            node.packages = LOAD
            node.create(release, options=NET_ADMIN)
            node.certify(CERTIFICATE)
            (variables,) = json.loads(node.inventory.read_text())["mirror_nodes"]["hosts"].values()
            node.inventory.write_text(json.dumps({"mirror_nodes": {"hosts": {node.name: variables}}}))
        site([node.inventory for node in nodes], SETTINGS, f"--forks={HOSTS}")
        calls = site([nodes[0].inventory], SETTINGS, "-vvv").count("Using module file") + 1  # and the raw command
        one, every = _seconds(nodes[:1]), _seconds(nodes)
    verdicts.judge("Remote calls in a run that changes nothing: at most 80", str(calls), met=calls <= 80)
    verdicts.ratio(f"Its time on {HOSTS} hosts, to {one:.0f} s on one", every / one, most=5)


def _seconds(nodes: list[Node]) -> float:
    start = time.monotonic()
    output = site([node.inventory for node in nodes], SETTINGS, f"--forks={HOSTS}")
    if Run(True, output).changed:
        raise SystemExit(output)
    return time.monotonic() - start
