"""The nginx role's plan: a process for each core, and threads for the reads that wait."""

from ...module_utils.host.facts import Host
from ...module_utils.plans.common import File
from ...module_utils.plans.web import DirectiveCheck, Processes, WebPlan
from ...module_utils.units import KIB, divide_up
from ..inputs.schema import nginx
from .common import abuse_limits, capacity, sliced_edge
from .common.web_server import RAM_FOR_A_PROCESS, WebServer

MOST_IN_A_COUNT = 65535  # limit_conn keeps it in 16 bits
FEWEST_THREADS = 512
THREADS_FOR_A_DISK = 32  # the depth of a SATA disk's queue
SLICES = 16  # An edge's download keeps some memory for each of its slices. This is for 128 MiB.
SLICE_COST = 48 * KIB


class NginxPlan(WebPlan):  # pylint: disable=duplicate-bases  # It misreads two TypedDicts.
    worker_processes: int
    worker_connections: int
    threads: int  # in each process
    digits: int  # Open requests are counted apart by so many random hexadecimal digits.
    slots: int  # in each such count
    edge: sliced_edge.EdgeCache | None
    limits: abuse_limits.Limits | None
    refusals: list[File]
    needs_js: bool


class Nginx(WebServer[NginxPlan]):
    sendfile_cost = 11 * KIB

    def cost(self) -> int:
        return self._connection_cost() + (SLICES * SLICE_COST if self.fleet_role.is_edge else 0)

    def _connection_cost(self) -> int:
        if self.tls:
            return 104 * KIB  # as measured: the file's buffer, a record's, and OpenSSL's state
        return self.sendfile_cost if self.sendfile else self.sendfile_cost + 32 * KIB

    def plan(self, host: Host) -> NginxPlan:
        downloads, open_files = self.size(host)
        connections = capacity.connections(downloads)
        # A download takes two descriptors, and a process must have room for twice its share.
        count = self._workers(host, connections, open_files // 5)
        reason = "twice each process's share, as they don't accept evenly"
        each = self.derive("worker_connections", max(2 * divide_up(connections, count), 64), reason)
        digits = next(digits for digits in range(3) if connections <= MOST_IN_A_COUNT * 16**digits)
        loaded = {"worker_processes": count, "worker_connections": each, "sendfile": "on" if self.sendfile else "off"}
        processes = Processes(
            workers=["mirror-nginx.service"],
            descriptors=open_files,
            status_checks=[],
            directive_checks=[
                DirectiveCheck(file="server.conf", name=key, wanted=str(it)) for key, it in loaded.items()
            ],
        )
        shared = self.shared(host, downloads, open_files, processes)
        edge = sliced_edge.plan(self.site, host) if self.fleet_role.is_edge else None
        relays = [origin["relay"] for origin in edge["origins"] if origin["relay"]] if edge else []
        limits = abuse_limits.plan(self)
        return {
            **shared,
            "limits": limits,
            "refusals": abuse_limits.pages(limits, shared["page_top"], shared["page_bottom"]),
            "needs_js": bool(shared["hotlink"] or (limits and limits["file_connections"])),
            "units": shared["units"] + list(dict.fromkeys(relays)),
            "edge": edge,
            "worker_processes": count,
            "worker_connections": each,
            "threads": self._threads(host, count),
            "digits": digits,
            "slots": divide_up(connections, 16**digits),
        }

    def _workers(self, host: Host, connections: int, most_each: int) -> int:
        fewest = divide_up(connections, most_each)
        self.require_processes(fewest, most_each)
        wanted = max(fewest, min(host.cores, host.memory // RAM_FOR_A_PROCESS), 2)
        reason = "one for each core, as the RAM allows; at least enough for the descriptors"
        count = self.derive("processes", wanted, reason, self.processes)
        self.check_fit(host, self.settings.processes, count, "processes", capacity.PROCESS_COST)
        return count

    def _threads(self, host: Host, processes: int) -> int:
        wanted, reason = 0, "the storage answers sooner than a thread would"
        if slowness := self.slowness(host):
            disks = sum(len(volume.disks) for volume in self.site.volumes)
            wanted = divide_up(max(disks * THREADS_FOR_A_DISK, FEWEST_THREADS), processes)
            reason = (
                f"{THREADS_FOR_A_DISK} for each disk and at least {FEWEST_THREADS} in all, "
                f"as each read from {slowness} holds one"
            )
        threads = self.derive("threads", wanted, reason, self.inputs.optional(nginx.threads))
        self.check_fit(host, nginx.threads, threads * processes, "threads", capacity.THREAD_COST)
        return threads


PLANNER = Nginx
