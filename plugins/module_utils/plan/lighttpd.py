"""The lighttpd role's plan: several single-process instances behind one listening socket.

With server.max-worker, a second reload ends the downloads that the first left running. Separate instances
each drain on their own.
"""

from typing import Any

from ..host.facts import Host
from ..units import KIB, MIB, divide_up
from . import capacity
from .web import Web

MOST_FDS = 65535  # lighttpd keeps this setting in 16 bits, and wraps a larger one silently
FOR_WAITING = 16


class Lighttpd(Web):
    def cost(self) -> int:
        if self.tls:
            return 44 * KIB  # as measured: OpenSSL's state, and a record's buffer each way
        return capacity.SERVER_COST[self.role] if self.sendfile else 20 * KIB

    def spread(self, host: Host, connections: int, open_files: int) -> dict[str, Any]:
        max_fds = self.derive("max-fds", min(open_files, MOST_FDS), "the descriptor limit, within lighttpd's 16 bits")
        fewest = divide_up(connections, max_fds // 3)
        if self.processes and self.processes < fewest:
            fix = f"One process holds {max_fds // 3:,} connections here. Use at least {fewest}, or leave it out."
            self.inputs.reject("lighttpd_processes", fix)
        wanted, reason = min(host.cores, 16), "one for each core up to 16"
        if slowness := self.slowness(host):
            wanted = max(wanted, min(host.memory // (256 * MIB), FOR_WAITING))
            reason = f"up to {FOR_WAITING} as the RAM allows, since a read from {slowness} stalls its process"
        reason += "; at least enough for the descriptors"
        processes = self.derive("processes", max(fewest, wanted, 2), reason, self.processes)
        self.check_fit(host, "processes", processes, "processes", capacity.PROCESS_COST)
        each = self.derive("max-connections", divide_up(connections, processes), "each process's share")
        return {
            "max_fds": max_fds,
            "max_connections": max(each, 2),
            "workers": [f"mirror-lighttpd@{number}.service" for number in range(1, processes + 1)],
        }
