"""`make bench`: measure nodes that the real playbook built. docs/benchmarks.md has the methods."""

import argparse
import os

from bench import downloads, edge, shaping, sync


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("--only", choices=("downloads", "everything", "shaping", "sync", "edge"))
    parser.add_argument("--downloads", type=int, default=downloads.RECORD)
    parser.add_argument("--server", action="append", choices=("lighttpd", "apache"), help="by default, both")
    parser.add_argument("--files", action="append", type=int, help="by default, 100,000 and 1,000,000")
    asked = parser.parse_args()
    release, met = os.environ.get("MIRROR_RELEASE", "13"), []
    servers = asked.server or ["lighttpd", "apache"]
    if asked.only in (None, "downloads"):
        met.append(downloads.benchmark(release, servers, asked.downloads))
    if asked.only in (None, "everything"):
        met.append(downloads.benchmark(release, servers, asked.downloads, everything=True))
    if asked.only in (None, "shaping"):
        met.append(shaping.benchmark(release))
    if asked.only in (None, "sync"):
        met.append(sync.benchmark(release, asked.files or [100_000, 1_000_000]))
    if asked.only in (None, "edge"):
        met.append(edge.benchmark(release))
    if not all(met):
        raise SystemExit("A target was missed.")


if __name__ == "__main__":
    main()
