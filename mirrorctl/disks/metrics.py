"""Write the disks' metrics for the node exporter. Their names are public."""

from collections.abc import Iterator
from pathlib import Path

from .. import prometheus, store
from ..prometheus import Sample
from . import arrays, report, smart

OUTPUT = Path("/var/lib/prometheus/node-exporter/mirror-disks.prom")
HELP = {
    "disk_has_smart": "Whether the disk reports its health.",
    "disk_failing": "Whether SMART says that the disk is failing.",
    "disk_wear_ratio": "The share of an SSD's rated life that is used.",
    "array_work_done_ratio": "How far a rebuild, resync or scrub has come.",
    "array_work_left_seconds": "How long md expects the rest of it to take.",
}


def samples(disks: list[smart.Disk], works: list[arrays.Work]) -> Iterator[Sample]:
    for disk in disks:
        labels = {"device": disk.device, "serial": disk.serial, "enclosure": disk.enclosure, "slot": disk.slot}
        yield "disk_has_smart", labels, int(disk.has_smart)
        if disk.has_smart:
            yield "disk_failing", labels, int(bool(disk.faults))
        if disk.wear is not None:
            yield "disk_wear_ratio", labels, disk.wear
    for work in works:
        labels = {"device": work.array, "work": work.kind}
        yield "array_work_done_ratio", labels, work.done
        yield "array_work_left_seconds", labels, work.seconds_left


def main() -> None:
    disks = smart.survey()
    rendered = prometheus.render(HELP, list(samples(disks, arrays.under_way())))
    store.replace(OUTPUT, rendered.encode(), OUTPUT.with_suffix(".draft"))
    for warning in filter(None, map(report.warning, disks)):
        print(warning)


if __name__ == "__main__":
    main()
