"""Read each line of a log once, across rotations, a batch at a time."""

import hashlib
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

T = TypeVar("T")
BATCH = 50_000  # lines, so that a usual run has one
LONGEST_LINE = 1 << 16
LONGEST_RUN = 60  # Seconds. The next run goes on, so a long log holds nothing else up.


def follow(
    database: sqlite3.Connection, log: Path, parse: Callable[[bytes], T | None], places: str = "places"
) -> Iterator[list[T]]:
    """What the caller writes about a batch is committed with the place in the log, so a kill counts nothing twice.

    Each log needs its own table of `places`.
    """
    database.execute(f"CREATE TABLE IF NOT EXISTS {places} (file TEXT PRIMARY KEY, offset, seen)")
    deadline = time.monotonic() + LONGEST_RUN
    # A download that began before a rotation is logged in the old file.
    for path in (log.with_name(f"{log.name}.1"), log):
        with suppress(FileNotFoundError), path.open("rb") as file:
            # A name passes to the next file, and so may an inode.
            first, status = file.readline(LONGEST_LINE), os.fstat(file.fileno())
            name = f"{status.st_ino} {hashlib.sha256(first).hexdigest()}"
            (offset,) = database.execute(f"SELECT total(offset) FROM {places} WHERE file = ?", [name]).fetchone()
            file.seek(int(offset))
            while (start := file.tell()) < status.st_size:
                batch = [entry for line in _lines(file) if (entry := parse(line)) is not None]
                if file.tell() == start:
                    break
                yield batch
                database.execute(f"REPLACE INTO {places} VALUES (?, ?, julianday())", [name, file.tell()])
                database.execute(
                    f"DELETE FROM {places} WHERE file NOT IN (SELECT file FROM {places} ORDER BY seen DESC LIMIT 8)"
                )
                database.commit()
                if time.monotonic() > deadline:
                    return


def _lines(file: BinaryIO) -> Iterator[bytes]:
    for _line in range(BATCH):
        line = file.readline(LONGEST_LINE)
        if not line.endswith(b"\n") and len(line) < LONGEST_LINE:  # The server is still writing it.
            file.seek(-len(line), os.SEEK_CUR)
            return
        yield line
