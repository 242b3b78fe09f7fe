"""Kernel locks, which end with their holder however it ends."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def holding(path: Path) -> Iterator[None]:
    with path.open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@contextmanager
def holding_any(paths: list[Path]) -> Iterator[bool]:
    """Give whether one was free. It never waits, and needs no right to write."""
    for path in paths:
        with path.open() as file:
            if _take(file.fileno(), fcntl.LOCK_EX):
                yield True
                return
    yield False


def is_held(path: Path) -> bool:
    if not path.exists():
        return False
    with path.open() as file:
        return not _take(file.fileno(), fcntl.LOCK_SH)


def _take(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
