"""Read each line of the access log once, across rotations, a batch at a time."""

import hashlib
import os
import posixpath
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, NamedTuple
from urllib.parse import unquote_to_bytes

LOG = Path("/var/log/mirror/access.log")
BATCH = 5000
LONGEST_LINE, LONGEST_PATH = 1 << 16, 1024
QUOTED = rb'"([^"\\]*(?:\\.[^"\\]*)*)"'
LINE = re.compile(rb"([\da-fA-F.:]{1,45}) (\S+) \S+ \[([^]]{26})] %s (\d{3}) (\d{1,15}) %s" % (QUOTED, QUOTED))
TARGET = re.compile(rb"\S+ (?:https?://[^/ ]*)?/+([^?# ]*)")
SITE = re.compile(rb"https?://([a-z0-9._-]{1,253})(?![a-z0-9._-])")


class Request(NamedTuple):
    time: int
    client: str
    path: bytes  # as the web server resolved it
    status: int
    sent: int
    site: str  # the referrer's host, if it has one
    cached: bool


def parse(line: bytes) -> Request | None:
    if not (fields := LINE.match(line)) or not (moment := _moment(fields[3])):
        return None
    target, site = TARGET.match(fields[4]), SITE.match(fields[7].lower())
    escaped = re.sub(rb"\\x|\\(.)", lambda found: found[1] or b"%", target[1] if target else b"")
    return Request(
        time=moment,
        client=fields[1].decode(),
        path=posixpath.normpath(b"/" + unquote_to_bytes(escaped).lstrip(b"/"))[:LONGEST_PATH],
        status=int(fields[5]),
        sent=int(fields[6]),
        site=site[1].decode() if site else "",
        cached=fields[2] == b"cached",
    )


@lru_cache(maxsize=1024)
def _moment(stamp: bytes) -> int:
    with suppress(ValueError):
        return int(datetime.strptime(stamp.decode(), "%d/%b/%Y:%H:%M:%S %z").timestamp())
    return 0


def follow(database: sqlite3.Connection, log: Path = LOG) -> Iterator[list[Request]]:
    """What the caller writes about a batch is committed with the place in the log, so a kill counts nothing twice."""
    database.execute("CREATE TABLE IF NOT EXISTS places (file TEXT PRIMARY KEY, offset, seen)")
    # A download that began before a rotation is logged in the old file.
    for path in (log.with_name(f"{log.name}.1"), log):
        with suppress(FileNotFoundError), path.open("rb") as file:
            yield from _batches(database, file)
    database.execute("DELETE FROM places WHERE file NOT IN (SELECT file FROM places ORDER BY seen DESC LIMIT 8)")
    database.commit()


def _batches(database: sqlite3.Connection, file: BinaryIO) -> Iterator[list[Request]]:
    # A name passes to the next file, and so may an inode.
    first, status = file.readline(LONGEST_LINE), os.fstat(file.fileno())
    name = f"{status.st_ino} {hashlib.sha256(first).hexdigest()}"
    (offset,) = database.execute("SELECT total(offset) FROM places WHERE file = ?", [name]).fetchone()
    offset = file.seek(int(offset))
    while offset < status.st_size:
        batch, start = [], offset
        for _line in range(BATCH):
            line = file.readline(LONGEST_LINE)
            if not line.endswith(b"\n") and len(line) < LONGEST_LINE:  # The server is still writing it.
                file.seek(offset)
                break
            offset += len(line)
            batch += [request] if (request := parse(line)) else []
        if offset == start:
            return
        yield batch
        database.execute("REPLACE INTO places VALUES (?, ?, julianday())", [name, offset])
        database.commit()
