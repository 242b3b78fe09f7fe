"""The lighttpd role's plan: several single-process instances behind one listening socket.

With server.max-worker, a second reload ends the downloads that the first left running. Separate instances
each drain on their own.
"""

from ...module_utils.host.facts import Host
from ...module_utils.plans.web import DirectiveCheck, Processes, StatusCheck, WebPlan
from ...module_utils.units import KIB, MIB, divide_up
from .common import capacity
from .common.web_server import RAM_FOR_A_PROCESS, WebServer

MOST_FDS = 65535  # lighttpd keeps this setting in 16 bits, and wraps a larger one silently
FOR_WAITING = 16
MOST_INSTANCES = 2000


class LighttpdPlan(WebPlan):  # pylint: disable=duplicate-bases  # It misreads two TypedDicts.
    max_fds: int
    max_connections: int


class Lighttpd(WebServer[LighttpdPlan]):
    sendfile_cost = 5 * KIB

    def cost(self) -> int:
        if self.tls:
            return 44 * KIB  # as measured: OpenSSL's state, and a record's buffer each way
        return self.sendfile_cost if self.sendfile else 20 * KIB

    def room(self, host: Host, cost: int) -> int:
        """It can't refuse a request, so an overload must fit too."""
        return min(super().room(host, cost), capacity.most_for_overload(host, cost))

    def plan(self, host: Host) -> LighttpdPlan:
        downloads, open_files = self.size(host)
        connections = capacity.connections(downloads)
        max_fds = self.derive("max-fds", min(open_files, MOST_FDS), "the descriptor limit, within lighttpd's 16 bits")
        most_each = max_fds // 3
        self.require_processes(divide_up(connections, most_each), most_each)
        total = self.slots(host, downloads, (self.processes or MOST_INSTANCES) * most_each)
        count = self._instances(host, divide_up(total, most_each))
        each = max(self.derive("max-connections", divide_up(total, count), "each process's share"), 2)
        slots = StatusCheck(
            subject="max-connections", keys=["BusyServers", "IdleServers"], test="adds up to", wanted=str(each)
        )
        backend = '"sendfile"' if self.sendfile else '"writev"'
        processes = Processes(
            workers=[f"mirror-lighttpd@{number}.service" for number in range(1, count + 1)],
            descriptors=max_fds,
            status_checks=[slots],
            directive_checks=[DirectiveCheck(file="server.conf", name="server.network-backend", wanted=backend)],
        )
        return {**self.shared(host, downloads, open_files, processes), "max_fds": max_fds, "max_connections": each}

    def _instances(self, host: Host, fewest: int) -> int:
        wanted, reason = min(host.cores, host.memory // RAM_FOR_A_PROCESS), "one for each core, as the RAM allows"
        if slowness := self.slowness(host):
            wanted = max(wanted, min(host.memory // (256 * MIB), FOR_WAITING))
            reason = f"up to {FOR_WAITING} as the RAM allows, since a read from {slowness} stalls its process"
            self.advice.append(
                f"Each read from {slowness} keeps a lighttpd process from all its clients. nginx reads in threads, "
                "and answers far sooner when the storage is busy. To change, set mirror_web_server: nginx."
            )
        reason += "; at least enough for the descriptors"
        count = self.derive("processes", max(fewest, wanted, 2), reason, self.processes)
        self.check_fit(host, self.settings.processes, count, "processes", capacity.PROCESS_COST)
        return count


PLANNER = Lighttpd
