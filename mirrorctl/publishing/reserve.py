"""Room that is set aside, so that a sync on a full volume can still record what it deletes."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..config import Repository
from . import retired

SIZE, NEARLY_FULL = 4 << 20, 64 << 20


@contextmanager
def spent_if_needed(repository: Repository) -> Iterator[None]:
    file = repository.work / "reserve"
    if shutil.disk_usage(repository.tree).free < NEARLY_FULL:
        file.unlink(missing_ok=True)
    try:
        yield
    finally:
        if shutil.disk_usage(repository.tree).free < NEARLY_FULL:
            retired.drop_all(repository)
        if not file.exists() or file.stat().st_size < SIZE:
            with suppress(OSError), file.open("wb") as opened:
                os.posix_fallocate(opened.fileno(), 0, SIZE)
