"""Judge the filesystems that hold the tree now, ours and the operator's alike."""

from __future__ import annotations

import os

from ..host import mounts, systemd
from ..units import human
from .guard import Guard

NEARLY_FULL = 0.02
REPAIR = {"xfs": "xfs_repair", "ext4": "e2fsck -f", "ext3": "e2fsck -f"}


def judge(guard: Guard, tree: str) -> None:
    on_top = {mount.path: mount for mount in guard.probe.mounts}
    for mount in (on_top[path] for path in mounts.holding(tree, list(on_top))):
        if mount.kind.startswith("nfs"):  # The survey looks at those, under a time limit.
            continue
        if error := guard.probe.read_error(mount):
            guard.refuse(f"{mount.path} is mounted, but can't be read: {error}. {_cure(guard, mount)}")
        else:
            _warn_if_full(guard, mount.path)


def _cure(guard: Guard, mount: mounts.Mount) -> str:
    cure = "Its filesystem has shut down, or its disks have gone; `journalctl -k` says why. Mend that, then "
    if all(entry.path != mount.path for entry in guard.probe.fstab):
        return f"{cure}unmount it and mount it again."
    unit = systemd.unit_for(mount.path, "mount")
    cure += f"on the node: `systemctl restart '{unit}'`, which replays its journal."
    if mount.kind in REPAIR:
        cure += f" If it then does not mount, run {REPAIR[mount.kind]} {mount.source}."
    return cure


def _warn_if_full(guard: Guard, path: str) -> None:
    usage = os.statvfs(path)
    cure = "A sync that does not fit is refused. Grow the volume, or carry less with a repository's exclude."
    if usage.f_bavail < usage.f_blocks * NEARLY_FULL:
        free, size = human(usage.f_bavail * usage.f_frsize), human(usage.f_blocks * usage.f_frsize)
        guard.warn(f"{path} is full: {free} of {size} is free. {cure}")
    elif usage.f_favail < usage.f_files * NEARLY_FULL:
        guard.warn(f"{path} is full: it has inodes for {usage.f_favail:,} more files. {cure}")
