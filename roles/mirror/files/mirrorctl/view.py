"""The tree as it would be once the staged changes were published."""

import os
import stat
from collections.abc import Iterator

from .config import Repository
from .survey import Changes
from .tree import walk

MOST_LINKS = 40  # as in the kernel


class View:
    def __init__(self, repository: Repository, changes: Changes) -> None:
        self._tree, self._staging = repository.tree, repository.staging
        self._changes, self._arriving = changes, set(changes.arriving())
        self._directories: dict[str, str] = {}
        self._visited: set[str] = set()

    def paths(self) -> Iterator[str]:
        """Every file and link."""
        yield from (path for path in self._arriving if path not in self._changes.directories)
        for path, entry in walk(self._tree):
            if not (entry.is_dir(follow_symlinks=False) or path in self._arriving or path in self._changes.deleted):
                yield path

    def resolve(self, path: str, hops: int = 0) -> tuple[str, os.stat_result | None]:
        """Follow links. Return where the path ends, and what is there."""
        directory, _slash, name = path.rpartition("/")
        if directory and directory not in self._directories:
            self._directories[directory] = self.resolve(directory, hops)[0]
        parent = self._directories[directory] if directory else ""
        real = os.path.normpath(os.path.join(parent, name)).removeprefix("./")
        if real == ".":
            return "", None
        try:
            status = os.lstat(self.place(real)) if self._may_exist(real) else None
        except (FileNotFoundError, NotADirectoryError, ValueError):
            status = None
        if not (status and stat.S_ISDIR(status.st_mode)):
            self._visited.add(parent)
        if status and stat.S_ISLNK(status.st_mode):
            target = os.readlink(self.place(real))
            if hops < MOST_LINKS and not target.startswith("/"):
                return self.resolve(os.path.join(parent, target), hops + 1)
            return "..", None
        return real, status

    def place(self, real: str) -> str:
        """Where a resolved path is on the disk now."""
        return f"{self._staging if real in self._arriving else self._tree}/{real}"

    def take_scope(self) -> str:
        """The directory that holds all that was looked up since the last call."""
        scope = os.path.commonpath(self._visited or [""])
        self._directories, self._visited = {}, set()
        return "" if scope.startswith("..") else scope

    def _may_exist(self, real: str) -> bool:
        if real in self._arriving:
            return True
        outside = real.partition("/")[0] == ".."
        return not (outside or real in self._changes.deleted or os.path.dirname(real) in self._arriving)
