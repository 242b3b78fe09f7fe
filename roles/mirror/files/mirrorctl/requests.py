"""Ask for a sync by leaving a file. systemd starts a run while one is there, so none is lost."""

import os
from contextlib import suppress

from .config import Repository

SYNC, FULL, ACCEPT = "sync", "full", "accept-deletions"


def leave(repository: Repository, request: str) -> None:
    with suppress(FileExistsError):  # Exclusive, so that root follows no link of the sync user's.
        os.close(os.open(repository.requests / request, os.O_CREAT | os.O_EXCL, 0o644))


def claim(repository: Repository) -> set[str]:
    found = set(os.listdir(repository.requests))
    for request in found:
        (repository.requests / request).unlink()
    return found


def pushed(allowed: list[Repository], command: str) -> list[Repository]:
    """The repositories that a push is for. Of its command, only Debian's sync:archive:NAME means anything."""
    archives = {word.removeprefix("sync:archive:") for word in command.split() if word.startswith("sync:archive:")}
    names = {name for archive in archives for name in (archive, f"debian-{archive}")}
    return [repository for repository in allowed if repository.name in names] or allowed
