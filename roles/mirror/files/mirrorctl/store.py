"""Files that outlive a run. Each is replaced whole, and carries the version of its format."""

import json
import os
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from .errors import SyncError

FORMAT = 1


def replace(path: Path, data: bytes, draft: Path) -> None:
    """A crash leaves the old file or the new one. `draft` is a name on the same filesystem that no client sees."""
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


@dataclass
class Record:
    @classmethod
    def load(cls, path: Path) -> Self:
        if not path.exists():
            return cls()
        try:
            stored: dict[str, Any] = json.loads(path.read_bytes())
            if stored.pop("format") == FORMAT:
                return cls(**stored)
        except (ValueError, KeyError, TypeError, AttributeError):
            raise SyncError(f"{path} is damaged. Remove it; the next sync writes a new one.") from None
        raise SyncError(f"{path} is from a later release of mirrorsmith.node. Install that release.")

    def save(self, path: Path) -> None:
        stored = {"format": FORMAT, **{each.name: getattr(self, each.name) for each in fields(self)}}
        replace(path, json.dumps(stored).encode(), path.with_suffix(".draft"))


@dataclass
class State(Record):
    """How the last run went. It is kept on the system disk, so it can be read and written when the tree can't."""

    result: str = "new"  # new, running, ok or failed
    message: str = ""
    started: float = 0
    finished: float = 0
    succeeded: float = 0
    files: int = 0
    size: int = 0
    refused_deletions: int = 0
    tops: list[str] = field(default_factory=list)


@dataclass
class Ledger(Record):
    """What is known of the published tree. It is kept in the tree, so that it never describes another."""

    settings: str = ""
    trace: str = ""
    surveyed: float = 0
    doomed: dict[str, float] = field(default_factory=dict)  # since when no published index has named a path
    scopes: dict[str, str] = field(default_factory=dict)  # for each checked top, the directory that holds all it names


@dataclass
class Journal(Record):
    """The steps of a publication that has begun."""

    steps: list[list[Any]] = field(default_factory=list)
