"""How old a tree's content is, by the upstream's own dates."""

import time

from .changes import ARRIVALS, DELETION, IS_FILE, Changes
from .checking.verify import date_of
from .checking.view import View
from .config import Repository
from .layouts.inspector import Inspector
from .tree import walk

SKEW = 86400  # A date further ahead than this is a mistake.


def newest_release(repository: Repository, parts: list[str]) -> float:
    tree, latest = Inspector(repository, View(repository)), time.time() + SKEW
    dates = (date_of(tree, part) or 0 for part in parts)
    return max((date for date in dates if date < latest), default=0)


def newest_arrival(changes: Changes) -> float:
    return changes.total("max(mtime)", f"{IS_FILE} AND mtime < {time.time() + SKEW}")


def newest_kept_file(repository: Repository, changes: Changes, own: list[str]) -> float:
    newest, latest = 0.0, time.time() + SKEW
    for path, entry in walk(repository.tree):
        if entry.is_file(follow_symlinks=False) and newest < entry.stat().st_mtime < latest and path not in own:
            change = changes.get(path)
            if not (change and change.kind in (*ARRIVALS, DELETION)):
                newest = entry.stat().st_mtime
    return newest
