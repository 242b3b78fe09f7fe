"""Which symbolic links a tree may hold."""

import os
from itertools import takewhile
from pathlib import Path

from .config import WORK
from .tree import walk


def stays_inside(path: str, target: str) -> bool:
    """After a name, ".." could climb out of wherever a link of that name leads. So it may only come first."""
    parts = [part for part in target.split("/") if part not in ("", ".")]
    climbs = len(list(takewhile(lambda part: part == "..", parts)))
    return target[:1] not in ("", "/") and climbs <= path.count("/") and not {"..", WORK} & set(parts[climbs:])


def drop_escaping(tree: Path) -> None:
    """For a tree that something else filled."""
    for path, entry in walk(tree):
        if entry.is_symlink() and not stays_inside(path, os.readlink(entry)):
            os.unlink(entry)
