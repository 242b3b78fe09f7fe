"""Gather everything new where no client can see it."""

import os
import re
from collections.abc import Callable

from . import rsync, text
from .config import Repository
from .errors import Unsettled
from .survey import Changes
from .tree import ancestors, walk


def prune(repository: Repository, changes: Changes) -> dict[str, int]:
    """Keep what an earlier run fetched and is still wanted, whole or in part. Return the sizes of that."""
    repository.staging.mkdir(exist_ok=True)
    kept = {}
    for path, entry in walk(repository.staging):
        if entry.is_dir(follow_symlinks=False):
            if not os.listdir(entry):
                os.rmdir(entry)
        elif path in changes.files and entry.is_file(follow_symlinks=False):
            kept[path] = entry.stat().st_size
        else:
            os.unlink(entry)
    return kept


def fill(repository: Repository, changes: Changes, report: Callable[[str], None]) -> None:
    staging = repository.staging
    for directory in {*changes.directories, *map(os.path.dirname, changes.arriving())}:
        (staging / directory).mkdir(parents=True, exist_ok=True)
    if changes.files:
        _fetch(repository, changes, report)
    for path, item in changes.hard_links.items():
        first = item.target
        while first in changes.hard_links:
            first = changes.hard_links[first].target
        os.link((staging if first in changes.files else repository.tree) / first, staging / path, follow_symlinks=False)
    for path, item in changes.links.items():
        os.symlink(item.target, staging / path)
        os.utime(staging / path, (item.mtime, item.mtime), follow_symlinks=False)


def _fetch(repository: Repository, changes: Changes, report: Callable[[str], None]) -> None:
    wanted = repository.work / "wanted"
    # A daemon of rsync 3.5.0 with no chroot opens listed names from its module's top, whichever directory was asked.
    # "./" marks where the local name begins, and keeps a name that starts with # or ; from being a comment.
    module, rest = rsync.module_and_rest(repository)
    wanted.write_bytes(b"".join(os.fsencode(f"{rest}./{path}\0") for path in changes.files))
    options = ["-pt", f"--files-from={wanted}", "--from0", "--no-implied-dirs", "--partial", "--info=progress2"]
    # rsync's own check of the sender takes a time that grows with the square of the list. Only listed names are
    # published, and no link is accepted here.
    options += ["--trust-sender", "--no-human-readable"]
    if not any(parent in changes.replaced for path in changes.files for parent in ancestors(path)):
        options += [f"--copy-dest={repository.tree}"]  # so that a changed file costs only its differences
    total = text.size(sum(item.size for item in changes.files.values()))
    skipped = ""
    for line in rsync.lines(repository, options, repository.staging, module):
        if progress := re.match(r" *(\d+) +\d+% +(\S+)", line):
            report(f"{text.size(int(progress[1]))} of {total}, {progress[2]}")
        elif line.startswith("skipping"):
            skipped = line.strip()
    wanted.unlink()
    if skipped := skipped or next((path for path in changes.files if not (repository.staging / path).is_file()), ""):
        raise Unsettled(f"The upstream changed during the sync: {skipped}")
