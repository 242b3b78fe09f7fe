"""A mirror's day on the planned node and on a stock one, and what each storage setting is worth."""

import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark.day import Day, Load, Result
from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark.target import Target
from ansible_collections.mirrorsmith.node.plugins.module_utils.units import KIB, MIB
from lab.disks import by_id
from lab.shell import say

from bench import day_node, sheet
from bench.day_node import DayNode

SCALE = 1 / 15  # of the disks' speeds, and of the load
LOAD = Load(burst=2, burst_every=15, fast=4, slow=12, slow_rate=32 * KIB)
SYNC_RATE = 300  # KiB a second
FILL, SETTLE, SECONDS = 30, 20, 90
STOCK, PLANNED, CACHED = "Stock", "The plan", "The plan, with a cache disk"
CACHE = {"mirror_cache_disks": by_id("ssd1")}
Cases = dict[str, dict[str, Any] | None]
# Changes that need no new filesystem. Each starts from the plan.
CHANGES: Cases = {
    "Read-ahead of 1 MiB": {"sysctl_read_ahead": "1M"},
    "The kernel's caching of metadata": {"sysctl_overrides": {"vm.vfs_cache_pressure": 100}},
    "lighttpd": {"mirror_web_server": "lighttpd"},
    "Apache": {"mirror_web_server": "apache"},
}
NEW_NODES: Cases = {
    "ext4": {"mirror_data_filesystem": "ext4"},
    "mdadm's chunks, of 512 KiB": {"mirror_data_stripe_unit": "512K"},
}
COLUMNS = ("Node", "MiB/s", "apt's p99", "Failed", "Processor", "Disks: operations, bytes", "Tree to page cache")


@dataclass
class Days:
    release: str
    verdicts: sheet.Sheet

    def run(self, *, with_variants: bool) -> None:
        """The cache disk comes last, as it would remember the requests of one case for the next."""
        sheet.heading(*COLUMNS)
        results = self._play({STOCK: None})
        results |= self._play({PLANNED: {}, **(CHANGES if with_variants else {}), CACHED: CACHE})
        for name, settings in NEW_NODES.items() if with_variants else ():
            results |= self._play({name: settings})
        stock = results[STOCK]
        sheet.chart("day", "A mirror's day", {name: each.speed / MIB for name, each in results.items()}, "MiB/s")
        for name, least in ((PLANNED, 1.5), (CACHED, 3)):
            self.verdicts.ratio(
                f"{name}: bytes a second, to the stock node's", results[name].speed / stock.speed, least=least
            )
            self.verdicts.ratio(f"{name}: apt's p99, to the stock node's", results[name].p99 / stock.p99, most=1)

    def _play(self, cases: Cases) -> dict[str, Result]:
        """The node is built with the first case's settings."""
        node = DayNode()
        results: dict[str, Result] = {}
        try:
            for name, settings in cases.items():
                say(f"Building: {name}")
                if results:
                    node.configure(**settings or {})
                else:
                    node.build(self.release, settings)
                results[name] = measure(node, name)
        finally:
            node.destroy()
        return results


def measure(node: DayNode, name: str) -> Result:
    files = {quote(f"/{path}"): size for path, size in day_node.catalog()[0].items()}
    target = Target("127.0.0.1", node.state["http_port"])
    # Other requests of the same popularity fill the caches first, as fast as the disks' files can be read.
    Day(target, files, LOAD, seed="fill").play(0, FILL)
    node.throttle(SCALE)
    node.sh(f"systemd-run --collect -u syncing rsync -r --bwlimit={SYNC_RATE} /opt/new/ /srv/mirror/new")
    before, start = node.counters(), time.monotonic()
    result = Day(target, files, LOAD, f"rsync://127.0.0.1:{node.rsync_port}/mirror/").play(SETTLE, SECONDS)
    busy, ticks, operations, sectors = (now - was for now, was in zip(node.counters(), before, strict=True))
    allowed, cache = (time.monotonic() - start) * len(day_node.DISKS) * SCALE, node.page_cache()
    node.throttle(0)
    node.sh("systemctl stop syncing; rm -rf /srv/mirror/new")
    disks = f"{operations / allowed / day_node.OPERATIONS:.0%}, {sectors * 512 / allowed / day_node.BYTES:.0%}"
    cells = [f"{result.speed / MIB:.1f}", sheet.milliseconds(result.p99), result.failed, f"{busy / ticks:.0%}", disks]
    sheet.row([name, *cells, f"{day_node.TREE / cache:.0f}"])
    return result
