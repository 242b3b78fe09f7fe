"""What a first sync, a sync with nothing to fetch and a check cost, beside plain rsync."""

import json
import re
from dataclasses import dataclass
from statistics import median

from ansible_collections.mirrorsmith.node.plugins.module_utils.units import MIB
from lab.shell import say

from bench.node import Node, script

ROUNDS = 5
UPSTREAM = "rsync://127.0.0.1:8873/archive/"
AS_SYNC_USER = "setpriv --reuid mirror-sync --regid mirror-sync --clear-groups"
PLAIN = f"{AS_SYNC_USER} rsync -rlptH --delete {UPSTREAM} /srv/plain"
SYNC = "systemctl start mirror-sync@archive"
LEDGER = "/srv/mirror/archive/.~tmp~/ledger.json"


@dataclass
class Cost:
    seconds: float
    processor: float  # with its children's
    own_memory: int
    largest_memory: int  # of it or any child
    said: str


@dataclass
class Result:
    plain_first: Cost
    first: Cost
    plain_unchanged: float
    unchanged: float
    traced: float
    check: Cost

    @property
    def hashing(self) -> float:
        return float(re.findall(r"in (\S+) s of processor time", self.first.said)[0])

    @property
    def first_ratio(self) -> float:
        return (self.first.processor - self.hashing) / self.plain_first.processor

    def meets_targets(self) -> bool:
        is_fast = self.first_ratio <= 2 and self.unchanged <= 1.2 * self.plain_unchanged and self.traced <= 2
        return is_fast and max(self.first.own_memory, self.check.own_memory) < 200 * MIB

    def column(self) -> dict[str, str]:
        return {
            "First copy by plain rsync, CPU": f"{self.plain_first.processor:.1f} s",
            "First sync, CPU without hashing": f"{self.first.processor - self.hashing:.1f} s",
            "Their ratio": f"{self.first_ratio:.2f}",
            "Hashing, CPU": f"{self.hashing:.1f} s",
            "Memory of `mirrorctl` in it": f"{self.first.own_memory / MIB:.0f} MiB",
            "Memory of its largest process": f"{self.first.largest_memory / MIB:.0f} MiB",
            "Plain rsync with no change": f"{self.plain_unchanged:.2f} s",
            "Sync with no change": f"{self.unchanged:.2f} s",
            "The ratio of those": f"{self.unchanged / self.plain_unchanged:.2f}",
            "Sync with a settled trace": f"{self.traced:.2f} s",
            "`mirrorctl check`": f"{self.check.seconds:.1f} s, {self.check.own_memory / MIB:.0f} MiB",
        }


def cost(node: Node, command: str) -> Cost:
    return Cost(**json.loads(script(node, "stopwatch.py", command)))


def configure(node: Node, trace: str) -> None:
    entry = {"name": "archive", "upstream": UPSTREAM, "layout": "apt", "schedule": "manual", "trace": trace}
    node.configure(mirror_repositories=[entry])


def settle_trace(node: Node) -> None:
    """Say that it was first seen an hour ago, in place of waiting."""
    node.ssh(SYNC)
    ledger = json.loads(node.ssh(f"cat {LEDGER}").stdout)
    ledger["trace_first_seen"] -= 3600
    node.ssh(f"cat >{LEDGER}", stdin=json.dumps(ledger).encode())


def measure(node: Node, files: int) -> Result:
    configure(node, "none")
    script(node, "archive.py", f"/srv/upstream {files}")
    node.ssh("cat >/srv/rsyncd.conf", stdin=b"port = 8873\naddress = 127.0.0.1\n[archive]\npath = /srv/upstream\n")
    node.ssh("rsync --daemon --config=/srv/rsyncd.conf </dev/null && install -d -o mirror-sync /srv/plain")
    firsts = []
    # What the unit runs. In the unit, it would be no child of the stopwatch.
    for command in (PLAIN, f"{AS_SYNC_USER} env TMPDIR=/var/tmp mirrorctl run archive"):
        node.ssh("sync --file-system /srv")
        firsts.append(cost(node, command))
    pairs = [(cost(node, PLAIN).seconds, cost(node, SYNC).seconds) for _ in range(ROUNDS)]
    plain, unchanged = map(median, zip(*pairs, strict=True))
    check = cost(node, "mirrorctl check archive")
    configure(node, "trace")
    settle_trace(node)
    traced = median(cost(node, SYNC).seconds for _ in range(ROUNDS))
    return Result(firsts[0], firsts[1], plain, unchanged, traced, check)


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
    columns = [result.column() for result in results.values()]
    print(f"| Files | {' | '.join(f'{files:,}' for files in results)} |")
    print("|---" * (len(results) + 1) + "|")
    for row in columns[0]:
        print(f"| {row} | {' | '.join(column[row] for column in columns)} |")
    return all(result.meets_targets() for result in results.values())
