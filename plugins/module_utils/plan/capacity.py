"""How many downloads a host's RAM can carry, and the numbers that every role must agree on."""

from __future__ import annotations

from ..host.facts import Host
from ..units import GIB, KIB, MIB, human, power_of_two
from . import parse
from .planner import Planner

MOST_DOWNLOADS = 2_000_000
MOST_OPEN_FILES = 1_048_576  # fs.nr_open on a stock kernel
UNSENT = 16 * KIB
# A slow download's socket: the unsent queue, the segment that crosses that mark, and the kernel's own structures.
KERNEL_COST = 52 * KIB
KERNEL_USUAL = 26 * KIB  # as measured. KERNEL_COST allows for clients whose windows let that segment be large.
SERVER_COST = {"lighttpd": 5 * KIB, "apache": 33 * KIB}  # of a download that is left to sendfile
PROCESS_COST = MIB  # the least that a server's process takes
THREAD_COST = 96 * KIB

downloads_wanted = parse.count(1, MOST_DOWNLOADS)
open_files_wanted = parse.count(4096, MOST_OPEN_FILES)


def connections(downloads: int) -> int:
    """A full house of downloads must leave room for the small requests that come and go."""
    return downloads + max(downloads // 4, 256)


def most_downloads(host: Host, cost: int) -> int:
    """A quarter of the RAM, and at least 256 MiB, is left to the system and the page cache."""
    slots = (host.memory - max(host.memory // 4, 256 * MIB)) // (KERNEL_COST + cost)
    return min(max(min(slots * 4 // 5, slots - 256), 0), MOST_DOWNLOADS)


def expected_memory(downloads: int, cost: int) -> int:
    return downloads * (KERNEL_USUAL + cost)


def default_downloads(host: Host) -> int:
    return _round_down(min(max(host.memory * 4000 // GIB, 100), 100_000))


def size(planner: Planner, host: Host, wanted: int | None, cost: int, key: str, limit: int = MOST_DOWNLOADS) -> int:
    """Settle a web server's number of downloads, given what each costs in its processes, and its own limit."""
    most = most_downloads(host, cost)
    default = max(min(default_downloads(host), _round_down(most * 2 // 3), limit), 1)
    reason = f"4,000 for each GiB of RAM, up to 100,000, where that fits; {planner.inputs.name(key)} changes it"
    downloads = planner.derive("downloads", default, reason, wanted)
    each = KERNEL_COST + cost
    if downloads > most:
        planner.inputs.reject(
            key,
            f"That needs {human(connections(downloads) * each)} of RAM, at {human(each)} a connection. "
            f"With {human(host.memory)}, this host can carry {most:,} downloads on {planner.role} as it is set up. "
            "Ask for no more than that, or add RAM.",
        )
    planner.derive("connections", connections(downloads), "the downloads, and a quarter more for short requests")
    reason = (
        f"{human(KERNEL_COST)} in the kernel and {human(cost)} in the server for each; {most:,} downloads would fit"
    )
    planner.derive("memory when full", human(connections(downloads) * each), reason)
    reason = f"for the downloads alone, at the {human(KERNEL_USUAL)} that a slow one's socket usually takes"
    planner.derive("memory expected", human(expected_memory(downloads, cost)), reason)
    return downloads


def open_files(planner: Planner, host: Host, wanted: int | None, key: str) -> int:
    """The same whatever the load, because a change of it needs a restart."""
    ceiling = min(host.open_files, MOST_OPEN_FILES)
    if wanted and wanted > ceiling:
        planner.inputs.reject(key, f"This host lets a process have {ceiling:,} at most. Use that, or leave it out.")
    return planner.derive("open files", ceiling, "for each process: all that this host allows", wanted)


def backlog(host: Host) -> int:
    """From the RAM, not the load, because a change of it needs a new listening socket."""
    return min(max(power_of_two(host.memory // (256 * KIB)), 4096), 65535)


def _round_down(number: int) -> int:
    """To two significant digits."""
    step = int(10 ** max(len(str(number)) - 2, 0))
    return number // step * step
