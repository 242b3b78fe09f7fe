"""Move staged changes into the tree, in an order that keeps it valid, and finish even after a kill."""

import os
import signal
import subprocess
from typing import Any

from . import change_lists, requests
from .config import Repository
from .layouts import LAYOUTS
from .store import Journal
from .survey import Changes
from .tree import ancestors, is_directory, remove

UNFINISHED = "finish-publishing"


def publish(repository: Repository, changes: Changes, due: list[str]) -> None:
    """`due` are the paths to delete now."""
    steps = [*_arrivals(repository, changes), *(["remove", path] for path in sorted(due, reverse=True))]
    if not steps:
        _take(repository, _attributes(repository, changes, []))
        return
    steps += _attributes(repository, changes, [step[1] for step in steps])
    # The files must be on the disk before any index names them.
    subprocess.run(["sync", "--file-system", repository.work], check=True)
    signals = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM, signal.SIGALRM])
    requests.leave(repository, UNFINISHED)  # After a power cut, this starts a run at boot.
    try:
        Journal(steps).save(repository.work / "journal.json")
        finish(repository)
    finally:
        (repository.requests / UNFINISHED).unlink()
        signal.pthread_sigmask(signal.SIG_SETMASK, signals)


def delete(repository: Repository, paths: list[str]) -> None:
    """For paths that no published index names, which need no journal."""
    steps = [["remove", path] for path in sorted(paths, reverse=True)]
    _take(repository, steps + _attributes(repository, Changes(), paths))
    change_lists.record(repository, paths)


def finish(repository: Repository) -> None:
    """Every step can be taken twice."""
    journal = repository.work / "journal.json"
    if journal.exists():
        steps = Journal.load(journal).steps
        _take(repository, steps)
        change_lists.record(repository, (path for verb, path, *_rest in steps if verb in ("move", "remove")))
        journal.unlink()
        remove(repository.staging)
        remove(repository.work / "old")


def _arrivals(repository: Repository, changes: Changes) -> list[list[Any]]:
    layout = LAYOUTS[repository.layout]
    # A directory that takes the place of a file or link moves in whole.
    whole = changes.replaced & changes.directories.keys()

    def stage(path: str) -> int:
        if repository.trace and f"{path}/".startswith(f"{repository.trace.rstrip('/')}/"):
            return 4  # It tells downstream mirrors that the rest is there.
        if layout.top.search(path):
            return 2
        if path in changes.replaced and (path in changes.links or path in whole):
            return 3  # stable -> trixie, once trixie is complete
        return 1 if layout.index.search(path) else 0

    paths = [path for path in changes.arriving() if not whole or whole.isdisjoint(ancestors(path))]
    made = {path for path in paths if path in changes.directories and path not in whole}
    # New names first: nothing names them yet, so the time in which old and new indexes are mixed stays short.
    moved = sorted((path for path in paths if path not in made), key=lambda p: (stage(p), p in changes.replaced))
    steps: list[list[Any]] = [["make", path, changes.directories[path].mode] for path in sorted(made)]
    return steps + [["move", path] for path in moved]


def _attributes(repository: Repository, changes: Changes, altered: list[str]) -> list[list[Any]]:
    """The upstream's modes and times. A directory whose entries change gets back the time that it had."""
    given = {**changes.attributes, **changes.directories}
    steps: list[list[Any]] = [["set", path, item.mode, item.mtime] for path, item in given.items()]
    for path in set(map(os.path.dirname, altered)) - given.keys() - changes.replaced:
        status = (repository.tree / path).lstat()
        steps.append(["set", path, status.st_mode & 0o777, int(status.st_mtime)])
    return steps


def _take(repository: Repository, steps: list[list[Any]]) -> None:
    for verb, path, *values in steps:
        live, staged = repository.tree / path, repository.staging / path
        if verb == "make":
            live.mkdir(values[0], exist_ok=True)
        elif verb == "move" and os.path.lexists(staged):
            if os.path.lexists(live) and (is_directory(live) or is_directory(staged)):
                remove(repository.work / "old")
                live.rename(repository.work / "old")
            staged.rename(live)
        elif verb == "remove" and _is_reached_directly(repository, path):
            if not is_directory(live):
                live.unlink(missing_ok=True)
            elif not os.listdir(live):
                live.rmdir()
        elif verb == "set" and os.path.lexists(live) and _is_reached_directly(repository, path):
            if not live.is_symlink():
                live.chmod(values[0])
            os.utime(live, (values[1], values[1]), follow_symlinks=False)


def _is_reached_directly(repository: Repository, path: str) -> bool:
    """Once a link has taken a directory's place, the old paths under it lead to other files."""
    return all(is_directory(repository.tree / directory) for directory in ancestors(path))
