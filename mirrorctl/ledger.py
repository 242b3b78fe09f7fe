"""What is known of a published tree. It is kept in the tree, so that it never describes another."""

import time
from dataclasses import dataclass, field
from typing import Any, ClassVar

from .store import Record

LEDGER = "ledger.json"
SETTLING = 600  # An upstream's trace may arrive before its files.
TRUST_TRACE = 86400  # An upstream may forget its trace, and the tree may be damaged here.


def uptime() -> float:
    return time.clock_gettime(time.CLOCK_BOOTTIME)


@dataclass
class Ledger(Record):
    format: ClassVar[int] = 2

    settings: str = ""
    upstream: str = ""
    # Its own clock, which no jump of the host's can put forward. The other times here are by it.
    clock: float = 0
    last_time: float = 0
    last_uptime: float = 0
    trace: str = ""
    trace_first_seen: float = 0
    trace_confirmed: float = 0  # when a full comparison last found nothing new under it
    pending_deletions: dict[str, float] = field(default_factory=dict)  # since when no published index names each
    found_here: list[str] = field(default_factory=list)  # what the first sync found, and the upstream lacks
    is_checked: bool = False  # whether `parts` describes the tree as it is
    parts: dict[str, str] = field(default_factory=dict)  # each with the directory that holds all that it names
    content_date: float = 0  # by the upstream's clock

    @classmethod
    def migrate(cls, stored: dict[str, Any]) -> dict[str, Any]:
        return {"settings": stored["settings"], "pending_deletions": stored["doomed"]}

    def advance_clock(self) -> None:
        now, up = time.time(), uptime()
        running = up - self.last_uptime if up >= self.last_uptime else up
        self.clock = self.clock + max(min(now - self.last_time, running), 0) if self.clock else now
        self.last_time, self.last_uptime = now, up

    def due_deletions(self, grace: int) -> list[str]:
        return [path for path, since in self.pending_deletions.items() if self.clock - since >= grace]

    def note_trace(self, trace: str, *, is_confirmed: bool) -> None:
        if trace != self.trace:
            self.trace, self.trace_first_seen = trace, self.clock
        self.trace_confirmed = self.clock if is_confirmed else 0

    def trusts(self, trace: str) -> bool:
        """Whether this trace proves that nothing has changed."""
        has_settled = self.trace_confirmed >= self.trace_first_seen + SETTLING
        return bool(trace) and trace == self.trace and has_settled and self.clock - self.trace_confirmed < TRUST_TRACE
