"""Refuse a sync that would do harm, before it changes anything."""

import os

from . import text
from .config import Repository
from .errors import SyncError
from .survey import Changes


class TooManyDeletions(SyncError):
    def __init__(self, message: str, count: int) -> None:
        super().__init__(message)
        self.count = count


def deletions(repository: Repository, changes: Changes, fresh: list[str], accepted: int) -> int:
    """`fresh` are the deletions that no earlier run has let through. Return how many more would have passed."""
    if not changes.total_files:
        raise SyncError("The upstream has no files, or the exclude list leaves none. Nothing was changed.")
    count = sum(not changes.deleted[path] for path in fresh)
    added = sum(path not in changes.replaced and path not in changes.directories for path in changes.arriving())
    held = changes.total_files + changes.total_links - len(changes.dropped) - added + count
    allowed = repository.most_deletions
    if repository.deletions_in_percent:
        # A small repository replaces most of its files at each release.
        allowed = max(held * allowed // 100, min(added, 100) + min(held // 2, 10))
    if count > allowed + accepted:
        example = next(path for path in fresh if not changes.deleted[path])
        raise TooManyDeletions(
            f"The sync would delete {count:,} of {held:,} files, such as {example}, and the limit is {allowed:,}. "
            f"Nothing was changed. If that is right, run: mirrorctl sync --accept-deletions {repository.name}",
            count,
        )
    return allowed + accepted - count


def space(repository: Repository, changes: Changes, staged: dict[str, int]) -> None:
    """A replaced file needs room beside the old one. `staged` gives the sizes of what an earlier run fetched."""
    disk = os.statvfs(repository.tree)
    blocks = sum(-(-max(item.size - staged.get(path, 0), 0) // disk.f_frsize) for path, item in changes.files.items())
    needed, free = blocks * disk.f_frsize, disk.f_bavail * disk.f_frsize
    keep = repository.keep_free if repository.keep_free >= 0 else disk.f_blocks * disk.f_frsize // 100
    if needed and needed + keep > free:
        raise SyncError(
            f"There is not enough space: the sync needs {text.size(needed)}, {text.size(free)} is free, and "
            f"keep_free is {text.size(keep)}. Nothing was fetched. Grow the volume, or exclude more."
        )
    inodes = len(changes.files) - len(staged) + len(changes.links) + 2 * len(changes.directories)
    if disk.f_files and inodes > disk.f_favail:
        raise SyncError(
            f"There are not enough inodes: the sync needs {inodes:,}, and {disk.f_favail:,} are free. "
            "Nothing was fetched. Grow the volume, or exclude more."
        )
