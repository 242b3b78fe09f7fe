"""The policy-rc.d that Ansible's apt module writes while it installs, and leaves if it is killed or run twice at once.

Releases up to 0.2.0 installed packages that way. While the file is there, no upgrade restarts its service.
"""

import gzip
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from .system import attempt, read

FILE = Path("/usr/sbin/policy-rc.d")
FORBIDS_ALL = "#!/bin/sh\nexit 101"
OUR_INSTALL = re.compile(
    r"^Start-Date: (.*)\nCommandline: .*--force-confdef.* DPkg::Lock::Timeout=300 .*Install-Recommends=no", re.M
)
# A run writes one of these before it installs a server.
OUR_FIRST_FILES = ("/etc/mirror", "/etc/sysctl.d/90-mirror.conf", "/etc/security/limits.d/90-mirror.conf")
LONGEST_DOWNLOAD = 120


def state() -> str:
    """Whose the file is, "ours" or "unknown", if it forbids every start. Otherwise nothing.

    An operator may write the same two lines. They are ours only if they were written after the collection came to
    this host, in the moment before apt's history shows one of our installs.
    """
    if FILE.is_symlink() or read(FILE) != FORBIDS_ALL:
        return ""
    written = int(FILE.stat().st_mtime)
    births = [int(word) for word in attempt("stat", "--format=%W", *OUR_FIRST_FILES).stdout.split()]
    came_before = any(0 < birth <= written for birth in births)
    installed_after = any(0 <= start - written <= LONGEST_DOWNLOAD for start in _our_installs())
    # The module moves the operator's own file there, and a killed one has not put it back.
    hides_another = any(read(path) != FORBIDS_ALL for path in Path("/tmp").glob("ansible*/policy-rc.d"))
    return "ours" if came_before and installed_after and not hides_another else "unknown"


def _our_installs() -> list[float]:
    starts = []
    for log in Path("/var/log/apt").glob("history.log*"):
        with suppress(OSError, EOFError, ValueError):
            data = gzip.decompress(log.read_bytes()) if log.suffix == ".gz" else log.read_bytes()
            dates = OUR_INSTALL.findall(data.decode(errors="replace"))
            starts += [datetime.strptime(date, "%Y-%m-%d  %H:%M:%S").timestamp() for date in dates]
    return starts
