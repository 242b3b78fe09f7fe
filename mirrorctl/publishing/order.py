"""Move staged changes into the tree, in an order that keeps it valid at every step."""

import os
import stat
from collections.abc import Iterator
from itertools import chain, islice

from ..changes import ARRIVES, ATTRIBUTES, CONTENT, DIRECTORY, IS_DELETION, IS_NEW, MATTERS, Change, Changes
from ..config import Repository
from ..tree import ancestors, remove
from . import journal
from .journal import Step
from .notices import notice_of

MOST_STEPS = 20_000


def publish(repository: Repository, changes: Changes, due: list[Change]) -> None:
    """`due` are the deletions to carry out now."""
    altered = chain(changes.where(f"old_mode AND NOT {IS_DELETION} AND {MATTERS}"), due)
    notice = notice_of(repository, changes, altered, changes.where(IS_NEW))
    attributes = list(changes.where(f"kind = '{ATTRIBUTES}'"))
    if not changes.has(ARRIVES):  # That needs no journal, and so no room.
        journal.take(
            repository, _removals(due) + _times(repository, changes, attributes, {_parent(each.path) for each in due})
        )
        notice.send(repository)
        return
    made, whole = _sort_directories(repository, changes)
    parents = {*changes.directories_of(ARRIVES), *(_parent(each.path) for each in due)}
    last = _times(repository, changes, [*attributes, *made], parents)
    journal.flush(repository)
    # What is being closed to clients is closed before anything goes into it.
    closing = [each for each in attributes if stat.S_ISDIR(each.old_mode) and each.old_mode & ~each.mode & stat.S_IRWXO]
    first: list[Step] = [["set", each.path, each.mode, each.mtime] for each in closing]
    first += [["make", each.path, each.mode] for each in made]
    moved = _moved(changes, f"{IS_NEW} AND stage = {CONTENT}", made, whole)
    # No index names these yet, so a great many can go in ahead of the journal.
    while len(batch := list(islice(moved, MOST_STEPS))) == MOST_STEPS:
        journal.take(repository, first + batch)
        first = []
    # New names first, so the time in which old and new indexes are mixed stays short.
    conditions = [f"{ARRIVES} AND stage = {stage} AND old_mode {old} 0" for stage in range(5) for old in ("=", "!=")]
    rest = [step for condition in conditions[1:] for step in _moved(changes, condition, made, whole)]
    journal.begin(repository, first + batch + rest + _removals(due) + last, notice)


def delete(repository: Repository, changes: Changes, due: list[Change]) -> None:
    """For paths that no published index names, which need no journal."""
    notice = notice_of(repository, changes, due, [])
    journal.take(repository, _removals(due) + _times(repository, changes, [], {_parent(each.path) for each in due}))
    notice.send(repository)


def _sort_directories(repository: Repository, changes: Changes) -> tuple[list[Change], set[str]]:
    """A new directory moves in whole, unless something in it must come later or not at all. Then it is made."""
    later = chain(changes.withheld, changes.paths(f"{ARRIVES} AND stage != {CONTENT}"))
    split = {directory for path in later for directory in ancestors(path)}
    made, whole = [], set()
    directories = list(changes.where(f"kind = '{DIRECTORY}'"))
    for change in directories:
        if change.path in split and not change.old_mode and _parent(change.path) not in whole:
            made.append(change)
        else:
            whole.add(change.path)
    for path in changes.withheld:
        if _parent(path) in whole:
            remove(repository.staging / path)
    for change in directories:
        os.chmod(f"{repository.staging}/{change.path}", change.mode)
        os.utime(f"{repository.staging}/{change.path}", (change.mtime, change.mtime))
    return made, whole


def _moved(changes: Changes, condition: str, made: list[Change], whole: set[str]) -> Iterator[Step]:
    staying = {each.path for each in made}
    return (["move", path] for path in changes.paths(condition) if _parent(path) not in whole and path not in staying)


def _removals(due: list[Change]) -> list[Step]:
    """Release files first, and a directory after what it holds."""
    ordered = sorted(due, key=lambda each: (not stat.S_ISDIR(each.old_mode), each.stage, each.path), reverse=True)
    return [["remove", each.path] for each in ordered]


def _times(repository: Repository, changes: Changes, given: list[Change], parents: set[str]) -> list[Step]:
    """The upstream's modes and times. A directory whose entries change gets back the time that it had."""
    steps: list[Step] = [["set", each.path, each.mode, each.mtime] for each in given]
    for path in parents - {each.path for each in given}:
        change = changes.get(path)
        if change is None or change.kind == ATTRIBUTES:
            status = (repository.tree / path).lstat()
            steps.append(["set", path, status.st_mode & 0o777, int(status.st_mtime)])
    return steps


def _parent(path: str) -> str:
    return path.rpartition("/")[0]
