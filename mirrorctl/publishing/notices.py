"""What a publication changed, for the unit that writes the public change lists. It names nothing unlisted."""

import stat
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from ..changes import ATTRIBUTES, DELETION, DIRECTORY, IS_NEW, Change, Changes
from ..config import Repository
from ..store import Record

OUTBOX = "outbox"
MOST_PATHS = 10_000
LISTABLE = stat.S_IROTH | stat.S_IXOTH


@dataclass
class Notice(Record):
    paths: list[str] = field(default_factory=list)
    directories: list[str] = field(default_factory=list)  # in which anything may have changed

    def send(self, repository: Repository) -> None:
        if self.paths or self.directories:
            (repository.home / OUTBOX).mkdir(exist_ok=True)
            self.save(repository.home / OUTBOX / f"{time.time_ns()}.json")


def notice_of(repository: Repository, changes: Changes, altered: Iterable[Change], added: Iterable[Change]) -> Notice:
    """Call it before the tree changes. A cache must drop what is `altered`. The `added` are named if they are few."""

    @lru_cache(maxsize=4096)
    def closed_above(path: str) -> tuple[str, bool] | None:
        """The highest directory there that a client can't list, before or after, and whether it could enter it."""
        if not path or (higher := closed_above(path.rpartition("/")[0])):
            return higher if path else None
        change = changes.get(path)
        old = change.old_mode if change else (repository.tree / path).lstat().st_mode
        new = change.mode if change and change.kind in (DIRECTORY, ATTRIBUTES) else old
        modes = [new, old] if stat.S_ISDIR(old) else [new]
        return None if all(mode & LISTABLE == LISTABLE for mode in modes) else (path, bool(old & stat.S_IXOTH))

    paths: set[str] = set()
    directories: set[str] = set()
    for change in altered:
        if closed := closed_above(change.path.rpartition("/")[0]):
            directories |= {closed[0]} if closed[1] else set()
        elif not stat.S_ISDIR(change.old_mode):
            paths |= {change.path} if change.old_mode & stat.S_IROTH else set()
        elif change.kind != DELETION and change.old_mode & stat.S_IXOTH:
            directories.add(change.path)
        if len(paths) + len(directories) > MOST_PATHS:
            return Notice(directories=[""])
    if len(paths) + changes.total("count(*)", IS_NEW) <= MOST_PATHS:
        public = (each for each in added if each.kind != DIRECTORY and each.mode & stat.S_IROTH)
        paths |= {each.path for each in public if not closed_above(each.path.rpartition("/")[0])}
    return Notice(sorted(paths), sorted(directories))
