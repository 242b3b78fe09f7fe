"""Who fetched what: by the hour for the last day, and in total for each repository."""

import sqlite3
from collections import Counter
from pathlib import Path

from . import access_log, database

DATABASE = database.HOME / "metrics/tally.sqlite"
SCHEMA = """
CREATE TABLE IF NOT EXISTS files (time, name, requests, sent, largest, UNIQUE (time, name));
CREATE TABLE IF NOT EXISTS clients (time, name, requests, sent, largest, UNIQUE (time, name));
CREATE TABLE IF NOT EXISTS totals (metric, repository, value, UNIQUE (metric, repository))
"""
HOURS = 24
MOST_ROWS = 1_000_000
ADD = """VALUES (?, ?, 1, ?3, ?3)
ON CONFLICT DO UPDATE SET requests = requests + 1, sent = sent + ?3, largest = max(largest, ?3)"""


def update(tally: sqlite3.Connection, directories: dict[str, str], log: Path, now: float) -> None:
    """`directories` has each repository's place under the root. Bytes from any other place count under ""."""
    prefixes = {f"/{directory}/".encode(): name for name, directory in directories.items()}
    for batch in access_log.follow(tally, log):
        requests = [each for each in batch if not each.path.startswith(b"/.mirror/")]
        totals: Counter[tuple[str, str]] = Counter()
        for each in requests:
            name = next((name for prefix, name in prefixes.items() if each.path.startswith(prefix)), "")
            totals["requests", name] += 1
            totals["sent_bytes", name] += each.sent
            totals["cached_bytes", name] += each.sent * each.cached
        rows = [(*key, value) for key, value in totals.items()]
        tally.executemany("INSERT INTO totals VALUES (?, ?, ?3) ON CONFLICT DO UPDATE SET value = value + ?3", rows)
        tally.executemany(
            f"INSERT INTO clients {ADD}", [(_hour(each.time), each.client, each.sent) for each in requests]
        )
        sent = [each for each in requests if each.status in (200, 206)]
        tally.executemany(f"INSERT INTO files {ADD}", [(_hour(each.time), each.path, each.sent) for each in sent])
    for table in ("files", "clients"):
        database.trim(tally, table, since(HOURS, now), MOST_ROWS)


def since(hours: int, now: float) -> int:
    """The hour that is under way is not one of them."""
    return _hour(now) - hours * 3600


def _hour(moment: float) -> int:
    return int(moment // 3600 * 3600)
