"""Walk and remove parts of a tree, never through a link."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from .config import WORK


def walk(top: Path, prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Each entry with its relative path. A directory comes after what it holds."""
    for entry in list(os.scandir(top)):
        path = prefix + entry.name
        if entry.name == WORK or path == "lost+found":
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from walk(Path(entry), f"{path}/")
        yield path, entry


def ancestors(path: str) -> Iterator[str]:
    """The nearest first, and "" last."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def is_directory(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def remove(path: Path) -> None:
    if is_directory(path):
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def under(directory: str) -> str:
    """What the paths in a directory start with."""
    return f"{directory}/" if directory else ""
