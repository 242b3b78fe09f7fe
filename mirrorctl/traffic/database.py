"""The readers' tallies. They are kept in SQLite, so that their memory does not grow with the log."""

import sqlite3
from pathlib import Path

from ..errors import SyncError
from ..store import FORMAT

HOME = Path("/var/lib/mirror/logs")


def connect(path: Path, schema: str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=60)
    if database.execute("PRAGMA user_version").fetchone()[0] not in (0, FORMAT):
        raise SyncError(f"{path} is from a later release of mirrorsmith.node. Install that release.")
    database.executescript(f"{schema}; PRAGMA user_version = {FORMAT}")
    return database


def trim(database: sqlite3.Connection, table: str, oldest: float, most: int) -> None:
    """Drop the rows that are too old, and then the lightest, so that no client can fill the disk."""
    database.execute(f"DELETE FROM {table} WHERE time < ?", [oldest])
    if (extra := database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] - most) > 0:
        database.execute(
            f"DELETE FROM {table} WHERE rowid IN (SELECT rowid FROM {table} ORDER BY sent LIMIT ?)", [extra]
        )
    database.commit()
