"""Block devices as sysfs and /dev/disk show them. Devices go by kernel name, such as "sdb"."""

from pathlib import Path
from typing import Any

from . import mounts
from .system import read

SYSFS = Path("/sys/class/block")


def listed(name: str, directory: str) -> list[str]:
    return sorted(path.name for path in (SYSFS / name / directory).glob("*"))


def linked(name: str, link: str) -> str:
    """The name of what a sysfs link points to, or ""."""
    path = SYSFS / name / link
    return path.resolve().name if path.exists() else ""


def whole_disk(name: str) -> str:
    return (SYSFS / name).resolve().parent.name if (SYSFS / name / "partition").exists() else name


def partitions(name: str) -> list[str]:
    return sorted(path.parent.name for path in (SYSFS / name).glob("*/partition"))


def wwid(name: str) -> str:
    """What the disk calls itself, by whichever path it is reached. Some disks have none."""
    disk = SYSFS / whole_disk(name)
    return read(disk / "device/wwid") or read(disk / "wwid")


def paths_to(name: str) -> list[str]:
    """Each name of one disk or partition. A disk with two cables has two."""
    if not (own := wwid(name)):
        return [name]
    partition = read(SYSFS / name / "partition")
    others = (path.name for path in SYSFS.iterdir() if (path / "dev").exists())
    return sorted(other for other in others if wwid(other) == own and read(SYSFS / other / "partition") == partition)


def stable_path(name: str) -> str:
    """A path to the device that holds when disks are reordered, wherever udev has made one."""
    for directory in ("by-id", "by-path", "by-uuid"):
        # by-path also has a directory for each partitioned disk.
        entries = [entry for entry in Path("/dev/disk", directory).glob("*") if entry.is_symlink()]
        links = [link for link in entries if link.readlink().name == name]
        # LVM's link names the content rather than the disk; an array's name depends on who assembled it.
        if lasting := [link for link in links if not link.name.startswith(("lvm-pv-", "md-name-"))]:
            return str(min(lasting))
    return f"/dev/{name}"


def queues(tree: str) -> list[dict[str, Any]]:
    """Each device under a tree: the ones that filesystems are on, and the disks at the bottom."""
    table = mounts.live()
    paths = mounts.holding(tree, [mount.path for mount in table])
    nodes = (Path("/sys/dev/block", mount.number) for mount in table if mount.path in paths)
    under_filesystems = {whole_disk(node.resolve().name) for node in nodes if node.exists()}
    disks = {disk for name in under_filesystems for disk in _disks_under(name)}
    found = [
        {
            "device": stable_path(name),
            "holds_filesystem": name in under_filesystems,
            "rotational": read(SYSFS / name / "queue/rotational") == "1",
            "scheduled": name in disks and (SYSFS / name / "mq").exists(),
            "stripe": _stripe(name),
        }
        for name in under_filesystems | disks
    ]
    return sorted(found, key=lambda queue: str(queue["device"]))


def slowness(tree: str) -> str:
    """What a cold read of the tree waits for: "NFS", "spindles", or "" for flash."""
    table = mounts.live()
    paths = mounts.holding(tree, [mount.path for mount in table])
    if any(mount.kind.startswith("nfs") for mount in table if mount.path in paths):
        return "NFS"
    return "spindles" if any(queue["rotational"] and queue["scheduled"] for queue in queues(tree)) else ""


def _below(name: str) -> list[str]:
    """What a device is built on. A cache is left out: it may come and go."""
    slaves = [slave for slave in listed(name, "slaves") if (SYSFS / slave).exists()]
    return [whole_disk(slave) for slave in slaves if not linked(slave, "bcache/set")]


def _disks_under(name: str) -> list[str]:
    return [disk for lower in _below(name) for disk in _disks_under(lower)] or [name]


def _stripe(name: str) -> int:
    return max([int(read(SYSFS / name / "queue/optimal_io_size") or 0), *map(_stripe, _below(name))])
