"""Unbroken runs of free memory, which a host that has been serving for long may have none of."""

from pathlib import Path

from ..units import PAGE
from .system import read

ORDER = 7  # A run of this order has 128 pages.


def unbroken(buddyinfo: str) -> int:
    """The bytes in such runs and longer ones. A line names a zone in four words, then has a count for each order."""
    zones = (line.split()[4:] for line in buddyinfo.splitlines())
    return sum(int(count) * PAGE << order for zone in zones for order, count in enumerate(zone) if order >= ORDER)


def defragment(wanted: int) -> None:
    """The page cache is given up only if moving pages is not enough."""
    for control in ("compact_memory", "drop_caches", "compact_memory"):
        if unbroken(read("/proc/buddyinfo")) < wanted:
            Path("/proc/sys/vm", control).write_text("1")
