"""Write the mirror's own metrics for the node exporter. Their names are public."""

import json
import re
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .. import config, status, store
from . import access_log, database, usage

CONFIG, WEB = Path("/etc/mirror/metrics.json"), Path("/etc/mirror/web.json")
OUTPUT = Path("/var/lib/mirror/metrics/mirror.prom")
FSCACHE = Path("/proc/fs/fscache/stats")
HELP = {
    "metrics_timestamp_seconds": "When these metrics were written.",
    "healthy": "Whether the health URL says that this host can serve.",
    "open_downloads": "Connections that are open to the web server.",
    "planned_downloads": "How many downloads the plan sized the web server for.",
    "http_requests_total": "Requests in the access log.",
    "http_sent_bytes_total": "Bytes sent in answer to them.",
    "http_cached_bytes_total": "Those of the bytes that came from Apache's cache.",
    "nfs_cache_reads_total": "Reads that FS-Cache served from its disk.",
    "nfs_cache_writes_total": "Writes to that disk of what came from the back-end.",
    "sync_failed": "Whether the last sync failed.",
    "sync_running": "Whether a sync is running.",
    "sync_last_success_timestamp_seconds": "When the last good sync ended. Absent until there is one.",
    "sync_stale_after_seconds": "The age of that at which the repository is stale.",
    "repository_size_bytes": "The size of the repository at its last good sync.",
    "repository_files": "The number of its files.",
}
Sample = tuple[str, str | None, float]  # a metric, its repository if it has one, and its value


def render(samples: list[Sample]) -> str:
    lines = []
    for metric, meaning in HELP.items():
        name, kind = f"mirror_{metric}", "counter" if metric.endswith("_total") else "gauge"
        rows = [f"{name}{_label(repository)} {value}" for key, repository, value in samples if key == metric]
        lines += [f"# HELP {name} {meaning}", f"# TYPE {name} {kind}", *rows] if rows else []
    return "".join(f"{line}\n" for line in lines)


def _label(repository: str | None) -> str:
    return "" if repository is None else f"{{repository={json.dumps(repository, ensure_ascii=False)}}}"


def _web(web: dict[str, Any], tally: sqlite3.Connection, names: list[str]) -> Iterator[Sample]:
    ports = " or ".join(f"sport = :{port}" for port in web["ports"])
    command = ["ss", "--no-header", "--tcp", "--numeric", "state", "established", "state", "close-wait", ports]
    yield "open_downloads", None, subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.count(b"\n")
    yield "planned_downloads", None, web["downloads"]
    yield "healthy", None, int(Path(web["health"], "ok").exists())
    totals = {(metric, name): value for metric, name, value in tally.execute("SELECT * FROM totals")}
    for metric in ("requests", "sent_bytes", "cached_bytes"):
        yield from ((f"http_{metric}_total", name, totals.get((metric, name), 0)) for name in (*names, ""))


def _syncs(site: config.Site, stale_after: dict[str, int]) -> Iterator[Sample]:
    for each in [] if site.synced_by else map(status.status_of, site.repositories.values()):
        yield "sync_failed", each.name, int(each.state == "failed")
        yield "sync_running", each.name, int(each.state == "syncing")
        if each.name in stale_after:
            yield "sync_stale_after_seconds", each.name, stale_after[each.name]
        if each.last_success:
            yield "sync_last_success_timestamp_seconds", each.name, each.last_success
            yield "repository_size_bytes", each.name, each.size
            yield "repository_files", each.name, each.files


def main() -> None:
    settings, samples = json.loads(CONFIG.read_bytes()), list[Sample]()
    if WEB.exists():
        tally = database.connect(usage.DATABASE, usage.SCHEMA)
        usage.update(tally, settings["directories"], access_log.LOG, time.time())
        samples += _web(json.loads(WEB.read_bytes()), tally, list(settings["directories"]))
    if config.CONFIG.exists():
        samples += _syncs(config.load(config.CONFIG), settings["stale_after"])
    if FSCACHE.exists() and (counts := re.search(r"^IO +: rd=(\d+) wr=(\d+)", FSCACHE.read_text(), re.M)):
        samples += [("nfs_cache_reads_total", None, int(counts[1])), ("nfs_cache_writes_total", None, int(counts[2]))]
    samples.append(("metrics_timestamp_seconds", None, int(time.time())))
    store.replace(OUTPUT, render(samples).encode(), OUTPUT.with_suffix(".draft"))


if __name__ == "__main__":
    main()
