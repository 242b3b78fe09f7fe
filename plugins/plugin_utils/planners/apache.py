"""The apache role's plan: processes, threads and the limits that cap them."""

import hashlib
from typing import TypedDict

from ...module_utils.host import mounts
from ...module_utils.host.facts import Host
from ...module_utils.plans.web import DirectiveCheck, Processes, StatusCheck, WebPlan
from ...module_utils.storage.model import HTTP_CACHE
from ...module_utils.units import KIB, divide_up, human
from ..inputs import parse
from ..inputs.schema import apache, mirror
from ..site.site import Site
from .cache_disk import size_without_disk
from .common import capacity
from .common.web_server import WebServer

MOST_CHILDREN = {"event": 20_000, "worker": 20_000, "prefork": 200_000}  # compiled into Apache
# A process from before a reload keeps its slot until its last download ends, and logs rotate daily.
GENERATIONS = 8


class DiskCache(TypedDict):
    directory: str
    largest: int


class Mpm(TypedDict):
    mpm: str
    threads: int
    start_processes: int
    spare_threads: int
    most_spare_threads: int
    server_limit: int
    max_workers: int
    factor: int


class ApachePlan(WebPlan, Mpm):  # pylint: disable=duplicate-bases  # It misreads two TypedDicts.
    cache: DiskCache | None
    overriding: list[str]  # directories whose .htaccess files count
    balancer: str
    fill_wait: int


class Apache(WebServer[ApachePlan]):
    sendfile_cost = 33 * KIB
    https_per_core = 14_000

    def __init__(self, role: str, site: Site) -> None:
        super().__init__(role, site)
        self.mpm, self.threads = self.inputs.get(apache.mpm), self.inputs.optional(apache.threads)
        if self.mpm == "prefork":
            self.limit = self._most_downloads(1)
        self.has_cache_disk = bool(site.cache.disks) and site.cache.mode == "http"
        has_cache = self.has_cache_disk or self.fleet_role.is_edge
        # The event MPM lets go of a download's thread only when the rest of it is a file to be sent as it is.
        self.frees_threads = self.mpm == "event" and self.sendfile and not has_cache and not self.tls

    def cost(self) -> int:
        if self.mpm == "prefork":
            return capacity.PROCESS_COST + (184 * KIB if self.tls else 0)
        if self.tls:
            return 280 * KIB  # as measured, with the kernel's stack and page tables for the thread
        return self.sendfile_cost if self.frees_threads else capacity.THREAD_COST

    def plan(self, host: Host) -> ApachePlan:
        downloads, open_files = self.size(host)
        mpm, cache = self._mpm(host, downloads, open_files), self._cache(host)
        shared = self.shared(host, downloads, open_files, self._processes(mpm, open_files))
        overriding = self._override_directories()
        return {
            **shared,
            **mpm,
            "restricted": shared["restricted"] + overriding,
            "overriding": overriding,
            "cache": cache,
            # A running Apache can't make room for other members under the same name.
            "balancer": "balancer://origins-" + hashlib.sha1("".join(self.site.origins).encode()).hexdigest()[:8],
            "fill_wait": self.inputs.get(apache.fill_wait),
        }

    def _mpm(self, host: Host, downloads: int, open_files: int) -> Mpm:
        connections = capacity.connections(downloads)
        self.derive("MPM", self.mpm, "event holds a plain HTTP download without a thread; the others can't")
        threads, each = self._per_process(connections, open_files)
        fewest = divide_up(connections, each)
        self.require_processes(fewest, each)
        if self.frees_threads:
            wanted = max(fewest, min(host.cores, 16), 2)
        else:
            most = (self.processes or MOST_CHILDREN[self.mpm] // 2) * each
            wanted = divide_up(self.slots(host, downloads, most), each)
        processes = self.derive("processes", wanted, f"each holds up to {each:,} connections", self.processes)
        if processes * 2 > MOST_CHILDREN[self.mpm]:
            most = self._most_downloads(each)
            self.inputs.reject(mirror.downloads, f"The {self.mpm} MPM can run enough processes for {most:,} at most.")
        factor, start = 1, min(processes, 32 if self.mpm == "prefork" else 4)
        if self.frees_threads:
            threads, start = self._readers(host, processes), processes
            # A process accepts while connections < threads + factor x idle threads. That leaves room for an overload.
            factor = divide_up(divide_up(connections, processes) * 2, threads)
            self.derive("AsyncRequestWorkerFactor", factor, "a process takes its share while half its threads are busy")
        self.check_fit(host, self.settings.processes, processes, "processes", capacity.PROCESS_COST)
        if self.mpm != "prefork":
            busy = capacity.KERNEL_COST + max(self.cost(), capacity.THREAD_COST)
            blamed = apache.threads if self.threads else self.settings.processes
            needed = processes if self.processes or self.frees_threads else fewest
            self.check_fit(host, blamed, needed * threads, "threads", busy)
        # A prefork child drains one download, and gives its slot to a new child only then.
        slots = min(processes * (2 if self.mpm == "prefork" else GENERATIONS), MOST_CHILDREN[self.mpm])
        return Mpm(
            mpm=self.mpm,
            threads=threads,
            start_processes=start,
            # Threads that hold no download look idle, so a process that is lost would not be missed otherwise.
            spare_threads=start * threads - threads // 2,
            most_spare_threads=(processes + 1) * threads,
            server_limit=self.derive("ServerLimit", slots, "leaves slots for processes that drain after a reload"),
            max_workers=self.derive("MaxRequestWorkers", processes * threads, "processes x threads"),
            factor=factor,
        )

    def _processes(self, mpm: Mpm, open_files: int) -> Processes:
        slots = str(mpm["max_workers"])  # Processes that drain add their own to the scoreboard.
        return Processes(
            workers=["mirror-apache.service"],
            descriptors=open_files,
            status_checks=[
                StatusCheck(subject="Apache's MPM", keys=["ServerMPM"], test="is", wanted=self.mpm),
                StatusCheck(
                    subject="MaxRequestWorkers", keys=["Scoreboard"], test="is at least as long as", wanted=slots
                ),
            ],
            directive_checks=[
                DirectiveCheck(file="startup.conf", name="ServerLimit", wanted=str(mpm["server_limit"])),
                DirectiveCheck(file="server.conf", name="EnableSendfile", wanted="On" if self.sendfile else "Off"),
            ],
        )

    def _cache(self, host: Host) -> DiskCache | None:
        size = 0
        if self.has_cache_disk:
            size = host.mount_sizes.get(HTTP_CACHE, 0)
        elif self.fleet_role.is_edge:
            size = size_without_disk(self.site, host)
        if not size:
            return None
        self.derive("largest cached file", human(size // 5), "a fifth of the cache")
        return DiskCache(directory=HTTP_CACHE, largest=size // 5)

    def _override_directories(self) -> list[str]:
        root, typed = self.site.root, self.inputs.get(apache.override_directories)
        try:
            paths = [parse.tree(each if each.startswith("/") else f"{root}/{each}") for each in typed]
            if not all(mounts.within(path, root) for path in paths):
                raise parse.Invalid(f"Use directories under {root}.")
        except parse.Invalid as fix:
            self.inputs.reject(apache.override_directories, str(fix))
            return []
        return paths

    def _most_downloads(self, each: int) -> int:
        """Half of the slots are for processes that drain, and a fifth of the connections for short requests."""
        return MOST_CHILDREN[self.mpm] // 2 * each * 4 // 5

    def _readers(self, host: Host, processes: int) -> int:
        """A process with every thread busy accepts nothing, and closes its idle connections."""
        slowness = self.slowness(host)
        total = 512 if slowness else 256
        reason = f"at least {total} in all, as each read from {slowness or 'the disk'} holds one"
        return self.derive("threads", max(divide_up(total, processes), 16), reason, self.threads)

    def _per_process(self, connections: int, open_files: int) -> tuple[int, int]:
        """Threads, and connections. A download takes two descriptors, and an idle process takes twice its share."""
        if self.mpm == "prefork":
            return 1, 1
        if self.frees_threads:
            return 0, min(2000, open_files // 5)  # Its threads follow from the number of processes.
        wanted = 64 if connections < 50_000 else 256
        reason = "each HTTPS download holds one, and all may be HTTPS" if self.tls else "each download holds one"
        threads = self.derive("threads", wanted, reason, self.threads)
        if threads > open_files // 5:
            self.inputs.reject(apache.threads, f"With {open_files:,} descriptors, use at most {open_files // 5}.")
        return threads, threads


PLANNER = Apache
