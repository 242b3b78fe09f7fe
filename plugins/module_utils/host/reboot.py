"""Whether an upgrade waits for a reboot."""

import os
import re
from pathlib import Path

from .system import attempt, read

FLAG = "/run/reboot-required"


def reason() -> str:
    """Why a reboot is needed, or ""."""
    shown = "--showformat=${db:Status-Status} ${Package} ${Version}\n"
    if kernel := newer_kernel(os.uname().version, attempt("dpkg-query", "--show", shown, "linux-image-[0-9]*").stdout):
        return f"the kernel {kernel} is installed, and an older one runs"
    if Path(FLAG).exists():
        return f"{', '.join(sorted(set(read(f'{FLAG}.pkgs').split()))) or 'a package'} asked for it"
    return ""


def newer_kernel(running: str, packages: str) -> str:
    """The version of the newest installed kernel, if it is not the one that runs.

    Names would not tell, as Debian may update a kernel under the same name. `running` is as `uname -v` prints it.
    """
    if not (found := re.search(r" Debian (\d\S+)", running)):
        return ""
    newest = found[1]
    for version in re.findall(r"^installed \S+(?<!-dbg) (\S+)$", packages, re.M):
        if attempt("dpkg", "--compare-versions", version, "gt", newest).returncode == 0:
            newest = version
    return "" if newest == found[1] else str(newest)
