"""A tree as its clients see it: as it is, or as it would be once the staged changes were published."""

import errno
import os
import stat
from typing import NamedTuple

from ..changes import ARRIVALS, ATTRIBUTES, DELETION, DIRECTORY, Changes
from ..config import WORK, Repository

MOST_LINKS = 40  # as in the kernel
MOST_CACHED = 20_000
NOT_THERE = (errno.ENOENT, errno.ENOTDIR, errno.ENAMETOOLONG, errno.EACCES)


class Node(NamedTuple):
    path: str  # with each link followed
    mode: int = 0  # 0 if nothing is there
    size: int = 0
    is_public: bool = False
    is_staged: bool = False
    links: tuple[str, ...] = ()  # those that were followed

    @property
    def is_file(self) -> bool:
        return stat.S_ISREG(self.mode)


class View:
    def __init__(self, repository: Repository, changes: Changes | None = None) -> None:
        self._tree, self._staging, self._changes = str(repository.tree), str(repository.staging), changes
        self._directories: dict[str, Node] = {}
        self._visited: set[str] = set()
        root = changes.get("") if changes else None
        mode = stat.S_IFDIR | (root.mode if root else repository.tree.stat().st_mode)
        self.root = Node("", mode, is_public=bool(mode & stat.S_IXOTH))

    def find(self, path: str, hops: int = 0) -> Node:
        directory, _slash, name = path.rpartition("/")
        parent = self._directory(directory, hops)
        if name in ("", "."):
            return parent
        if name == ".." and parent.path and stat.S_ISDIR(parent.mode):
            return self._directory(os.path.dirname(parent.path), hops)._replace(links=parent.links)
        real = f"{parent.path}/{name}" if parent.path else name
        is_reachable = stat.S_ISDIR(parent.mode) and name not in ("..", WORK)
        node = self._look(real, parent) if is_reachable else Node(real, links=parent.links)
        if not stat.S_ISDIR(node.mode):
            self._visited.add(parent.path)
        if not stat.S_ISLNK(node.mode):
            return node
        target = os.readlink(self.place_of(node))
        if hops >= MOST_LINKS or target.startswith("/"):
            return Node(real, links=parent.links)
        end = self.find(f"{parent.path}/{target}" if parent.path else target, hops + 1)
        return end._replace(links=(*parent.links, real, *end.links), is_public=end.is_public and parent.is_public)

    def place(self, path: str) -> str:
        return self.place_of(self.find(path))

    def place_of(self, node: Node) -> str:
        """Where it is on the disk now."""
        return f"{self._staging if node.is_staged else self._tree}/{node.path}"

    def take_scope(self) -> str:
        """The directory that holds all that was looked up since the last call."""
        scope = os.path.commonpath(self._visited or [""])
        self._directories, self._visited = {}, set()
        return scope

    def _directory(self, path: str, hops: int) -> Node:
        if not path:
            return self.root
        if (known := self._directories.get(path)) is None:
            if len(self._directories) > MOST_CACHED:
                self._directories.clear()
            known = self._directories[path] = self.find(path, hops)
        return known

    def _look(self, path: str, parent: Node) -> Node:
        # A new directory holds only what is arriving, so its files need no look at the changes.
        if parent.is_staged and self._changes and path not in self._changes.withheld:
            status = _status(f"{self._staging}/{path}")
            if status and stat.S_ISREG(status.st_mode):
                is_public = parent.is_public and bool(status.st_mode & stat.S_IROTH)
                return Node(path, status.st_mode, status.st_size, is_public, True, parent.links)
        change = self._changes.get(path) if self._changes else None
        kind = change.kind if change else ""
        is_staged = kind in ARRIVALS
        is_gone = kind == DELETION or (parent.is_staged and not is_staged)
        if is_gone or not (status := _status(f"{self._staging if is_staged else self._tree}/{path}")):
            return Node(path, links=parent.links)
        mode = (
            stat.S_IFMT(status.st_mode) | change.mode if change and kind in (ATTRIBUTES, DIRECTORY) else status.st_mode
        )
        is_public = parent.is_public and bool(mode & (stat.S_IXOTH if stat.S_ISDIR(mode) else stat.S_IROTH))
        return Node(path, mode, status.st_size, is_public, is_staged, parent.links)


def _status(place: str) -> os.stat_result | None:
    try:
        return os.lstat(place)
    except (OSError, ValueError) as error:
        if isinstance(error, OSError) and error.errno not in NOT_THERE:
            raise
        return None
