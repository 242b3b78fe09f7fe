"""How many downloads a host's RAM can carry, and the numbers that every role must agree on."""

from typing import Any

from ....module_utils.host.facts import Host
from ....module_utils.units import GIB, KIB, MIB, human, power_of_two
from ...inputs.schema import mirror
from ...inputs.schema.mirror import MOST_DOWNLOADS, MOST_OPEN_FILES
from ...inputs.setting import Setting
from .planner import Planner

UNSENT = 16 * KIB
# A slow download's socket: the unsent queue, the segment that crosses that mark, and the kernel's own structures.
KERNEL_COST = 52 * KIB
KERNEL_USUAL = 26 * KIB  # as measured. KERNEL_COST allows for clients whose windows let that segment be large.
PROCESS_COST = MIB  # the least that a server's process takes
THREAD_COST = 96 * KIB


def connections(downloads: int) -> int:
    """A full house of downloads must leave room for the small requests that come and go."""
    return downloads + max(downloads // 4, 256)


def overload(downloads: int) -> int:
    """Twice the downloads, and still room for the health URL."""
    return 2 * downloads + 256


def usable_memory(host: Host) -> int:
    """A quarter of the RAM, and at least 256 MiB, is left to the system and the page cache."""
    return host.memory - max(host.memory // 4, 256 * MIB)


def most_downloads(host: Host, cost: int) -> int:
    slots = usable_memory(host) // (KERNEL_COST + cost)
    return min(max(min(slots * 4 // 5, slots - 256), 0), MOST_DOWNLOADS)


def fitting_slots(host: Host, cost: int) -> int:
    return usable_memory(host) // (KERNEL_USUAL + cost)


def most_for_overload(host: Host, cost: int) -> int:
    return max(fitting_slots(host, cost) - overload(0), 0) // 2


def expected_memory(downloads: int, cost: int) -> int:
    return downloads * (KERNEL_USUAL + cost)


def default_downloads(host: Host) -> int:
    return _round_down(min(max(host.memory * 4000 // GIB, 100), 100_000))


def fitting_default(host: Host, cost: int, limit: int) -> int:
    return max(min(default_downloads(host), _round_down(most_downloads(host, cost) * 2 // 3), limit), 1)


def size(planner: Planner[Any], host: Host, cost: int, limit: int, added: int) -> int:
    """Settle a web server's number of downloads, given what each costs in its processes, and its own limit.

    `added` is what kernel TLS adds to each socket. It is given up before any download is.
    """
    most, default = most_downloads(host, cost), fitting_default(host, cost, limit)
    reason = (
        f"4,000 for each GiB of RAM, up to 100,000, where that fits; {planner.inputs.name(mirror.downloads)} changes it"
    )
    downloads = planner.derive("downloads", default, reason, planner.site.downloads)
    each = KERNEL_COST + added + cost
    if downloads > most:
        planner.inputs.reject(
            mirror.downloads,
            f"That needs {human(connections(downloads) * each)} of RAM, at {human(each)} a connection. "
            f"With {human(host.memory)}, this host can carry {most:,} downloads on {planner.role} as it is set up. "
            "Ask for no more than that, or add RAM.",
        )
    planner.derive("connections", connections(downloads), "the downloads, and a quarter more for short requests")
    fitting = f"{most:,} downloads would fit" + (", without kernel TLS" if added else "")
    reason = f"{human(each - cost)} in the kernel and {human(cost)} in the server for each; {fitting}"
    planner.derive("memory when full", human(connections(downloads) * each), reason)
    reason = f"for the downloads alone, at the {human(KERNEL_USUAL + added)} that a slow one's socket usually takes"
    planner.derive("memory expected", human(expected_memory(downloads, added + cost)), reason)
    return downloads


def open_files(planner: Planner[Any], host: Host, setting: Setting[int]) -> int:
    """The same whatever the load, because a change of it needs a restart."""
    ceiling = min(host.open_files, MOST_OPEN_FILES)
    wanted = planner.inputs.optional(setting) or None
    if wanted and wanted > ceiling:
        planner.inputs.reject(setting, f"This host lets a process have {ceiling:,} at most. Use that, or leave it out.")
    return planner.derive("open files", ceiling, "for each process: all that this host allows", wanted)


def require_enough(planner: Planner[Any], own: Setting[int], servers: Setting[int]) -> None:
    """A role's own number may be above the web server's, and not below it."""
    inputs = planner.inputs
    if 0 < (inputs.optional(own) or 0) < (inputs.optional(servers) or 0):
        inputs.reject(own, f"The web server needs more, as {inputs.given(servers)}. Set only {servers.name}.")


def backlog(host: Host) -> int:
    """From the RAM, not the load, because a change of it needs a new listening socket."""
    return min(max(power_of_two(host.memory // (256 * KIB)), 4096), 65535)


def _round_down(number: int) -> int:
    """To two significant digits."""
    step = int(10 ** max(len(str(number)) - 2, 0))
    return number // step * step
