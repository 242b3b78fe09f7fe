"""The lines of the rsync and FTP servers' logs that are counted."""

import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Count:
    log: Path
    line: re.Pattern[bytes]  # with a group for the amount, or else each line is one

    def parse(self, line: bytes) -> int | None:
        if not (found := self.line.search(line)):
            return None
        return int(found[1]) if self.line.groups else 1


COUNTS = {
    # The kernel's count. rsync logs its own, but also a client's messages, which could pass for that line.
    "rsync_sent_bytes": Count(Path("/var/log/mirror-rsyncd/sent.log"), re.compile(rb"^\S+ (\d{1,15})$")),
    "rsync_full": Count(Path("/var/log/mirror-rsyncd/rsyncd.log"), re.compile(rb"\] max connections \(\d+\) reached$")),
    # A quote follows whatever a client chose, so no name can end a line as this does.
    "ftp_sent_bytes": Count(Path("/var/log/mirror-ftp/ftp.log"), re.compile(rb'", (\d{1,15}) bytes, [\d.]+Kbyte/sec$')),
}
