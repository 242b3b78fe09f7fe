"""NFS mounts. A dead server holds whoever touches one, so only a child process does, under a time limit."""

from __future__ import annotations

import os
from pathlib import Path

from ..plans.nfs import NfsClientPlan
from . import mounts, systemd
from .system import attempt, read

PATIENCE = 30
SILENT = f"does not answer within {PATIENCE} s"
# Options that are wrong if the live mount has them and the plan does not.
OPTIONAL = ("nconnect", "lookupcache", "acdirmin", "acdirmax", "fsc")


def mounted_at(path: str) -> mounts.Mount | None:
    return next((each for each in reversed(mounts.live()) if each.path == path and each.kind.startswith("nfs")), None)


def fault(mount: mounts.Mount) -> str:
    """Empty for a mount that works. statfs always goes to the server."""
    done = attempt("timeout", "--signal=KILL", str(PATIENCE), "stat", "--file-system", f"{mount.path}/.")
    said = f"fails: {done.stderr.strip().rpartition(': ')[2]}" if done.returncode == 1 else SILENT
    return f"is mounted from {mount.source}, and {said}" if done.returncode else ""


def broken(directories: list[str]) -> dict[str, str]:
    """The NFS mounts that hold these directories and don't work, each with its fault."""
    points = [mount.path for mount in mounts.live()]
    holders = {mounts.holding(directory, points)[0] for directory in directories}
    return {path: found for path in sorted(holders) if (mount := mounted_at(path)) and (found := fault(mount))}


def obstacle(path: str) -> str:
    """Why our NFS mount can't go there, with the fix."""
    for entry in mounts.fstab():
        if entry.path == path and not (mounts.OUR_MARK in entry.options and ":/" in entry.source):
            return f"/etc/fstab mounts {entry.source} there. Remove that line and unmount it, or use another path."
    if mounted_at(path):
        return ""
    if hidden := next((mount for mount in mounts.live() if mounts.within(mount.path, path)), None):
        return f"{hidden.source} is mounted at {hidden.path}, and the NFS mount would hide it. Unmount it."
    if file := next((os.path.join(top, files[0]) for top, _dirs, files in os.walk(path) if files), ""):
        return f"It holds files, such as {file!r}, which the NFS mount would hide. Move them away."
    return ""


def differences(mount: mounts.Mount, plan: NfsClientPlan) -> list[str]:
    """What only a new mount can change."""
    keys = {option.partition("=")[0] for option in plan["options"]}
    found = []
    if mount.source != plan["source"]:
        found.append(f"is mounted from {mount.source}, not {plan['source']}")
    found += [f"is mounted without {option}" for option in plan["options"] if option not in mount.options]
    extra = [option for option in mount.options if option.partition("=")[0] in set(OPTIONAL) - keys]
    return [f"{mount.path} {text}" for text in (*found, *(f"is still mounted with {option}" for option in extra))]


def has_unit(plan: NfsClientPlan) -> bool:
    """A daemon-reload during an outage times out on the mount point, and drops the units that the fstab gives."""
    return bool(systemd.show(plan["mount_unit"])[plan["mount_unit"]]["FragmentPath"])


def read_ahead(mount: mounts.Mount) -> tuple[Path, str]:
    path = Path("/sys/class/bdi", mount.number, "read_ahead_kb")
    return path, read(path)
