"""The mount table and /etc/fstab. Neither is read by touching a mounted filesystem."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from .system import read, replace

FSTAB = "/etc/fstab"
OUR_MARK = "x-mirrorsmith"  # An option on each of our lines there. It never changes.


@dataclass(frozen=True)
class Mount:
    source: str
    path: str
    options: tuple[str, ...]
    number: str = ""  # major:minor, for a live mount
    kind: str = ""  # of a live mount
    line: str = ""  # for an fstab entry


def live() -> list[Mount]:
    rows = (line.split(" ") for line in read("/proc/self/mountinfo").splitlines())
    return [Mount(row[-2], _unescape(row[4]), _options(row[5], row[-1]), row[2], row[-3]) for row in rows]


def fstab() -> list[Mount]:
    rows = ((line, [*line.split(), "", ""]) for line in read(FSTAB).splitlines())
    return [
        Mount(row[0], _unescape(row[1]).rstrip("/") or "/", tuple(row[3].split(",")), line=line)
        for line, row in rows
        if row[1].startswith("/") and not row[0].startswith("#")
    ]


def record(path: str, line: str) -> None:
    """Make this the fstab's one line for the path."""
    old = [entry.line for entry in fstab() if entry.path == path]
    kept = [text for text in read(FSTAB).splitlines() if text not in old]
    below = [entry.line for entry in fstab() if entry.path != path and within(entry.path, path)]
    kept.insert(kept.index(below[0]) if below else len(kept), line)  # `mount -a` goes from the top.
    replace(FSTAB, "\n".join([*kept, ""]))


def comment_out(lines: list[str]) -> None:
    if lines:
        note = "# Replaced by mirrorsmith.node: "
        replace(FSTAB, "".join(f"{note if text in lines else ''}{text}\n" for text in read(FSTAB).splitlines()))


def within(path: str, directory: str) -> bool:
    return PurePosixPath(path).is_relative_to(directory)


def holding(tree: str, mount_points: list[str]) -> list[str]:
    """The mount points that a tree's files are on: the nearest one at or above it, and all below it."""
    above = sorted((path for path in mount_points if within(tree, path)), key=len)
    return sorted({*above[-1:], *(path for path in mount_points if within(path, tree))})


def _options(of_mount: str, of_filesystem: str) -> tuple[str, ...]:
    """Each list starts with its own ro or rw. The mount's is the one that counts here."""
    return (*of_mount.split(","), *of_filesystem.split(",")[1:])


def _unescape(field: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), field)
