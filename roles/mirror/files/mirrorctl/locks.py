"""Kernel locks, which end with their holder however it ends."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def holding(path: Path) -> Iterator[None]:
    with path.open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@contextmanager
def holding_any(paths: list[Path]) -> Iterator[None]:
    while True:
        for path in paths:
            with path.open("a") as file:
                if _take(file.fileno(), fcntl.LOCK_EX):
                    yield
                    return
        time.sleep(0.5)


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
