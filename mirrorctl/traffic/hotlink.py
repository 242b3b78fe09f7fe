"""Keep the table of sites and files that the web server refuses."""

import hashlib
import json
import sqlite3
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .. import store, text
from . import access_log, database
from .following import follow

CONFIG = Path("/etc/mirror/hotlink.json")
DATABASE = database.HOME / "hotlink/tally.sqlite"
# Links are only appended. An index of them would cost a page of writing for each.
SCHEMA = """
CREATE TABLE IF NOT EXISTS links (site, path, time, sent);
CREATE TABLE IF NOT EXISTS blocked (site, path, time, sent, UNIQUE (site, path))
"""
FROM_FORMAT_1 = """
CREATE TABLE unindexed AS SELECT * FROM links ORDER BY time;
DROP TABLE links;
ALTER TABLE unindexed RENAME TO links
"""
MOST_LINKS, MOST_BLOCKED = 500_000, 2000


@dataclass(frozen=True)
class Policy:
    table: str
    threshold: int
    window: int
    expiry: int
    allowed: list[str]
    replacement: str

    def spares(self, site: str, path: bytes) -> bool:
        is_allowed = any(f".{site.rstrip('.')}".endswith(f".{name}") for name in self.allowed)
        return not site or is_allowed or path == self.replacement.encode()


def update(tally: sqlite3.Connection, policy: Policy, log: Path, now: float) -> list[tuple[str, bytes]]:
    """Return the sites and files that are newly cut off."""
    oldest = now - policy.window
    for batch in follow(tally, log, access_log.parse):
        sums: Counter[tuple[str, bytes, int]] = Counter()
        for each in batch:
            if each.status in (200, 206) and each.time >= oldest and not policy.spares(each.site, each.path):
                sums[each.site, each.path, each.time // 60 * 60 + 60] += each.sent
        tally.executemany("INSERT INTO links VALUES (?, ?, ?, ?)", ((*key, sent) for key, sent in sums.items()))
    database.trim(tally, "links", oldest, MOST_LINKS)
    new = tally.execute(
        "INSERT OR IGNORE INTO blocked SELECT site, path, ?, sum(sent) FROM links GROUP BY site, path "
        "HAVING sum(sent) > ? ORDER BY 4 DESC LIMIT ? RETURNING site, path",
        [now, policy.threshold, MOST_BLOCKED],
    ).fetchall()
    # A site that is let back starts from nothing.
    tally.execute("DELETE FROM links WHERE (site, path) IN (SELECT site, path FROM blocked)")
    tally.create_function("spared", 2, policy.spares)
    tally.execute("DELETE FROM blocked WHERE spared(site, path)")
    database.trim(tally, "blocked", now - policy.expiry, MOST_BLOCKED)
    pairs = tally.execute("SELECT site, path FROM blocked")
    keys = (hashlib.md5(b"%s %s" % (site.encode(), path), usedforsecurity=False) for site, path in pairs)
    # Written even if it is the same: Apache remembers each key that it is asked for until the file changes.
    table = Path(policy.table)
    store.replace(table, "".join(f"{key.hexdigest()} 1\n" for key in keys).encode(), table.with_suffix(".draft"))
    return new


def main() -> None:
    policy = Policy(**json.loads(CONFIG.read_bytes()))
    work = partial(update, policy=policy, log=access_log.LOG, now=time.time())
    for site, path in database.use(DATABASE, SCHEMA, work, FROM_FORMAT_1):
        print(f"{site} is cut off from {text.path(path)} for {text.duration(policy.expiry)}.")


if __name__ == "__main__":
    main()
