"""Write a publication's steps down before taking them, so that they are finished even after a kill."""

import os
import signal
import subprocess
from dataclasses import dataclass, field
from typing import Any, ClassVar

from ..config import Repository
from ..store import Record
from ..tree import ancestors, is_directory, remove
from . import retired
from .notices import Notice

JOURNAL = "journal.json"
Step = list[Any]  # a verb, a path, and for some verbs a mode and a time


@dataclass
class Journal(Record):
    format: ClassVar[int] = 2

    steps: list[Step] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)  # with `directories`, its notice
    directories: list[str] = field(default_factory=list)

    @classmethod
    def migrate(cls, stored: dict[str, Any]) -> dict[str, Any]:
        return {**stored, "directories": [""]}


def flush(repository: Repository) -> None:
    """The files must be on the disk before any index names them."""
    subprocess.run(["sync", "--file-system", repository.work], check=True)


def begin(repository: Repository, steps: list[Step], notice: Notice) -> None:
    signals = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM, signal.SIGALRM])
    try:
        Journal(steps, notice.paths, notice.directories).save(repository.work / JOURNAL)
        finish(repository)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, signals)


def finish(repository: Repository) -> bool:
    """Return whether there was anything to finish. Every step can be taken twice."""
    file = repository.work / JOURNAL
    if not file.exists():
        return False
    journal = Journal.load(file)
    take(repository, journal.steps)
    Notice(journal.paths, journal.directories).send(repository)
    file.unlink()
    remove(repository.work / "old")
    return True


def take(repository: Repository, steps: list[Step]) -> None:
    for verb, path, *values in steps:
        live, staged = repository.tree / path, repository.staging / path
        if verb == "make":
            live.mkdir(values[0], exist_ok=True)
        elif verb == "move" and os.path.lexists(staged):
            retired.keep(repository, live)
            if os.path.lexists(live) and (is_directory(live) or is_directory(staged)):
                remove(repository.work / "old")
                live.rename(repository.work / "old")
            staged.rename(live)
        elif verb == "remove" and _is_reached_directly(repository, path):
            if not is_directory(live):
                retired.keep(repository, live)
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
