"""Hash files, each once, and at a bounded rate where that is asked."""

import hashlib
import os
import time

from ..changes import scratch_database

BLOCK = 1 << 20
REMEMBERED = 1 << 14  # A smaller file is hashed as fast as it is looked up.


class Digests:
    def __init__(self, rate: int = 0) -> None:
        """`rate` is in KiB a second."""
        self._rate, self._database = rate * 1024, scratch_database()
        self._database.execute("CREATE TABLE digests (file PRIMARY KEY, digest) WITHOUT ROWID")
        self.files = self.size = 0
        self.processor_time = 0.0

    def of(self, place: str, size: int, algorithm: str) -> str:
        if size < REMEMBERED:
            return self._compute(place, algorithm)
        status = os.stat(place)  # By its inode, so that the names of one file share the work.
        key = f"{status.st_ino} {status.st_ctime_ns} {algorithm}"
        if known := self._database.execute("SELECT digest FROM digests WHERE file = ?", [key]).fetchone():
            return str(known[0])
        digest = self._compute(place, algorithm)
        self._database.execute("INSERT INTO digests VALUES (?, ?)", [key, digest])
        return digest

    def _compute(self, place: str, algorithm: str) -> str:
        started, digest = time.process_time(), hashlib.new(algorithm)
        with open(place, "rb", buffering=0) as file:
            while block := file.read(BLOCK):
                digest.update(block)
                self.size += len(block)
                if self._rate:
                    time.sleep(len(block) / self._rate)
        self.files += 1
        self.processor_time += time.process_time() - started
        return digest.hexdigest()
