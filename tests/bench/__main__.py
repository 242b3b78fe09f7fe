"""`make bench`: measure nodes that the real playbook built, beside their peers. docs/benchmarks.md has the method."""

import argparse
import os
import signal
from collections.abc import Callable
from contextlib import closing

from bench import abuse, day, edge, everything, http_sync, nfs, playbook, shaping, sync
from bench.arena import OURS, Arena
from bench.crowds import RECORD, Crowds
from bench.sheet import Sheet
from bench.speeds import Speeds

PARTS = (
    "memory downloads ceiling https reloads rates throughput resumption fast rush cold million playbook everything "
    "shaping sync http-sync abuse edge nfs day"
)


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS.split(), help="by default, all")
    parser.add_argument("--downloads", type=int, help=f"by default 100,000, and {RECORD:,} for everything")
    parser.add_argument("--server", action="append", choices=OURS, help="by default, all")
    parser.add_argument("--files", action="append", type=int, help="by default, 100,000 and 1,000,000")
    parser.add_argument("--targets-only", action="store_true", help="play a mirror's day without its variants")
    parser.add_argument(
        "--raise-machine-limits",
        action="store_true",
        help="while a crowd needs it, give the whole machine the plan's net.ipv4.tcp_mem and kernel.pid_max",
    )
    return parser


def main() -> None:
    asked = arguments().parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the limits are put back
    release, servers = os.environ.get("MIRROR_RELEASE", "13"), asked.server or list(OURS)
    arena, verdicts, may_raise = Arena(release), Sheet(), asked.raise_machine_limits
    crowds, speeds = Crowds(arena, verdicts, servers, may_raise), Speeds(arena, verdicts, servers)
    # Those that return False have missed a target of their own.
    parts: dict[str, Callable[[], bool | None]] = {
        "memory": crowds.memory,
        "downloads": lambda: crowds.downloads(asked.downloads or 100_000),
        "ceiling": crowds.ceiling,
        "https": lambda: crowds.https(asked.downloads or 100_000),
        "reloads": crowds.reloads,
        "rates": speeds.rates,
        "throughput": speeds.throughput,
        "resumption": speeds.resumption,
        "fast": speeds.fast,
        "rush": speeds.rush,
        "cold": speeds.cold,
        "million": speeds.million,
        "playbook": lambda: playbook.benchmark(release, verdicts),
        "everything": lambda: everything.benchmark(release, servers, asked.downloads or RECORD, may_raise=may_raise),
        "shaping": lambda: shaping.benchmark(release),
        "sync": lambda: sync.benchmark(release, asked.files or [100_000, 1_000_000]),
        "http-sync": lambda: http_sync.benchmark(release, verdicts),
        "abuse": lambda: abuse.benchmark(arena, verdicts),
        "edge": lambda: edge.benchmark(release, verdicts, servers),
        "nfs": lambda: nfs.benchmark(release, verdicts),
        "day": lambda: day.Days(release, verdicts).run(with_variants=not asked.targets_only),
    }
    try:
        with closing(arena):
            results = [parts[name]() for name in asked.only or parts]
    finally:
        met = verdicts.close()
    if not met or False in results:
        raise SystemExit("A target was missed.")


if __name__ == "__main__":
    main()
