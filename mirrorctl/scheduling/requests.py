"""Ask for a sync by leaving a file. It stays until a run claims it, so none is lost."""

import os
from contextlib import suppress
from pathlib import Path

from ..config import Repository, Site

SYNC, FULL, ACCEPT, OLDER, STAGE_1 = "sync", "full", "accept-deletions", "accept-older", "stage1"
EXPRESS = "express"  # from the queue: this run may have the slot that is kept for short syncs
# systemd starts the unit of that name while such a directory has a file.
QUEUE, PAGES = ".queue", ".pages"


def leave(repository: Repository, request: str) -> None:
    _create(repository.requests / request)


def wake(site: Site, unit: str) -> Path:
    return _create(site.requests / unit / "wake")


def waiting_since(repository: Repository) -> float | None:
    with suppress(FileNotFoundError), os.scandir(repository.requests) as entries:
        return min((entry.stat(follow_symlinks=False).st_mtime for entry in entries), default=None)
    return None


def claim(repository: Repository) -> set[str]:
    found = set(os.listdir(repository.requests))
    for request in found:
        (repository.requests / request).unlink()
    return found


def put_back(repository: Repository, claimed: set[str]) -> None:
    for request in claimed - {EXPRESS} or {SYNC}:
        leave(repository, request)


def slots(site: Site) -> list[Path]:
    """A running sync locks one. The last is kept for short syncs."""
    return [site.home / f".slot{number}" for number in range(site.parallel + 1)]


def pushed(allowed: list[Repository], command: str) -> tuple[list[Repository], str]:
    """The repositories that a push is for, and its request. Of its command, only Debian's words mean anything."""
    words = command.split()
    archives = {word.removeprefix("sync:archive:") for word in words if word.startswith("sync:archive:")}
    names = {name for archive in archives for name in (archive, f"debian-{archive}")}
    is_first_stage = "sync:stage1" in words and not {"sync:stage2", "sync:all"}.intersection(words)
    return [each for each in allowed if each.name in names] or allowed, STAGE_1 if is_first_stage else SYNC


def _create(path: Path) -> Path:
    with suppress(FileExistsError):  # Exclusive, so that root follows no link of the sync user's.
        os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o644))
    return path
