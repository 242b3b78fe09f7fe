"""What a sync costs when there is nothing to fetch, and what a check costs."""

from dataclasses import dataclass
from statistics import median

from ansible_collections.mirrorsmith.node.plugins.module_utils.units import MIB
from lab.shell import say

from bench.node import Node, script

ROUNDS = 5
UPSTREAM = "rsync://127.0.0.1:8873/archive/"
SYNC = "systemctl start mirror-sync@archive"
PLAIN = f"setpriv --reuid mirror-sync rsync -rlptH --delete --exclude=.~tmp~ {UPSTREAM} /srv/mirror/archive"


@dataclass
class Result:
    first: float
    plain: float
    unchanged: float
    traced: float
    check: float
    check_memory: float

    def meets_targets(self) -> bool:
        return self.unchanged <= 1.5 * self.plain and self.traced <= 2 and self.check_memory < 200 * MIB


def seconds_and_memory(node: Node, command: str) -> list[float]:
    return list(map(float, script(node, "stopwatch.py", command).split()))


def seconds(node: Node, command: str) -> float:
    return seconds_and_memory(node, command)[0]


def configure(node: Node, trace: str) -> None:
    entry = {"name": "archive", "upstream": UPSTREAM, "layout": "apt", "schedule": "manual", "trace": trace}
    node.configure(mirror_repositories=[entry])


def measure(node: Node, files: int) -> Result:
    configure(node, "none")
    script(node, "archive.py", f"/srv/upstream {files}")
    node.ssh("cat >/srv/rsyncd.conf", stdin=b"port = 8873\naddress = 127.0.0.1\n[archive]\npath = /srv/upstream\n")
    node.ssh("rsync --daemon --config=/srv/rsyncd.conf </dev/null && sync --file-system /srv")
    first = seconds(node, SYNC)
    pairs = [(seconds(node, PLAIN), seconds(node, SYNC)) for _ in range(ROUNDS)]
    plain, unchanged = map(median, zip(*pairs, strict=True))
    check = seconds_and_memory(node, "mirrorctl check archive")
    configure(node, "trace")
    node.ssh(SYNC)
    return Result(first, plain, unchanged, median(seconds(node, SYNC) for _ in range(ROUNDS)), *check)


def benchmark(release: str, sizes: list[int]) -> bool:
    """Print the results, and return whether they meet the targets."""
    node, results = Node(), {}
    for files in sizes:
        try:
            say(f"Syncing {files:,} files on a Debian {release} node")
            node.create(release)
            results[files] = measure(node, files)
        finally:
            node.destroy()
    print("| Files | First sync | Plain rsync | No-change sync | Ratio | With a trace | Check | Its memory |")
    print("|---|---|---|---|---|---|---|---|")
    for files, got in results.items():
        print(
            f"| {files:,} | {got.first:.0f} s | {got.plain:.2f} s | {got.unchanged:.2f} s | "
            f"{got.unchanged / got.plain:.2f} | {got.traced:.2f} s | "
            f"{got.check:.1f} s | {got.check_memory / MIB:.0f} MiB |"
        )
    return all(result.meets_targets() for result in results.values())
