"""What the queue remembers between its runs. Nothing is lost with it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from ..config import Site
from ..store import Record


@dataclass
class Memory(Record):
    started: dict[str, float] = field(default_factory=dict)  # when it last asked systemd to start each
    calendar_times: dict[str, list[Any]] = field(default_factory=dict)  # the next, then what it was worked out from
    false_starts: dict[str, float] = field(default_factory=dict)  # units that failed before the sync began
    waiting: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, site: Site) -> Self:
        return cls.load_or_start_anew(_file(site))

    def keep(self, site: Site) -> None:
        self.save(_file(site))


def _file(site: Site) -> Path:
    """In a directory of root's, as root writes it."""
    return site.requests / ".queue.json"
