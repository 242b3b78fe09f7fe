"""Processes that run code which an upgrade has since replaced."""

from __future__ import annotations

import filecmp
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from ..plans.updates import Watched
from . import systemd
from .system import attempt, read

# A server may load its modules from copies. Each is at the path of its original, under this.
COPIES = "/usr/lib/mirrorsmith/in-use"
CODE = re.compile(r"^\S+ ..x. \S+ \S+ \d+ +(/(?:usr|lib|s?bin).*?)(?:\.dpkg-\w+)?( \(deleted\))?$", re.M)


@dataclass(frozen=True)
class Service:
    unit: str
    watched: Watched
    replaced: list[str] | None  # None if this host does not let root look


def services(watched: list[Watched]) -> Iterator[Service]:
    """Those that run. The connections of a daemon count as one service, by the name of their template."""
    states = systemd.show(*(each["units"] for each in watched)) if watched else {}
    running = {unit: state["MainPID"] for unit, state in states.items() if state.get("MainPID", "0") != "0"}
    for each in watched:
        found = {unit: replaced_files(pid) for unit, pid in running.items() if fnmatchcase(unit, each["units"])}
        if each["cure"] != "next connection":
            yield from (Service(unit, each, files) for unit, files in found.items())
        elif Path("/etc/systemd/system", template := each["units"].replace("*", "")).exists():
            replaced = sorted({path for files in found.values() for path in files or []})
            yield Service(template, each, None if None in found.values() and not replaced else replaced)


def replaced_files(pid: str) -> list[str] | None:
    """The programs and libraries that it has loaded, and that are no longer the ones on disk."""
    maps = _maps(pid)
    if maps is None:
        return None
    found = set()
    for path, is_deleted in CODE.findall(maps):
        original = path.removeprefix(COPIES)
        if is_deleted or (original != path and not _is_same(path, original)):
            found.add(original)
    return sorted(found)


def name_some(files: list[str]) -> str:
    names = [Path(path).name for path in files]
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


def _is_same(copy: str, original: str) -> bool:
    try:
        return filecmp.cmp(copy, original)
    except OSError:
        return False


def _maps(pid: str) -> str | None:
    try:
        return Path(f"/proc/{pid}/maps").read_text(encoding="utf-8", errors="replace")
    except PermissionError:
        pass
    except OSError:
        return ""  # It has ended.
    # In a container, root may look only at its own processes. The service's user may look at the service's.
    status = dict(re.findall(r"^(\w+):\s+(\S+)", read(f"/proc/{pid}/status"), re.M))
    if not status:
        return ""
    as_service = ["setpriv", f"--reuid={status['Uid']}", f"--regid={status['Gid']}", "--clear-groups"]
    if int(status["CapPrm"], 16):
        as_service += ["--inh-caps=+net_bind_service", "--ambient-caps=+net_bind_service"]
    done = attempt(*as_service, "cat", f"/proc/{pid}/maps")
    return None if done.returncode else done.stdout
