"""The apache role's plan: processes, threads and the limits that cap them."""

import hashlib
from typing import Any

from ..host import mounts
from ..host.facts import Host
from ..storage.model import HTTP_CACHE
from ..units import KIB, divide_up, human
from . import capacity, parse, quantities
from .cache import size_without_disk
from .edge import origins
from .inputs import Inputs
from .inventory import Inventory
from .storage import cache_mode, usual_cache_mode
from .web import Web

MOST_CHILDREN = {"event": 20_000, "worker": 20_000, "prefork": 200_000}  # compiled into Apache
# A process from before a reload keeps its slot until its last download ends, and logs rotate daily.
GENERATIONS = 8
HTTPS_PER_CORE = 14_000  # Two cores that it shared with its clients held 27,317 slow downloads, and not 50,000.


class Apache(Web):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.mpm = inputs.get("apache_mpm", parse.choice("event", "worker", "prefork"))
        if self.mpm == "prefork":
            self.limit = self._most_downloads(1)
        self.threads = inputs.optional("apache_threads", parse.count(2, 2000))
        self.overrides = inputs.get("apache_override_directories", parse.each(self._directory))
        usual = usual_cache_mode(self.part)
        has_disks = bool(inputs.get("apache_cache_disks", parse.devices))
        self.has_cache_disk = has_disks and (inputs.optional("apache_cache_mode", cache_mode) or usual) == "http"
        self.caches = self.has_cache_disk or self.part.is_edge
        self.cache_size = inputs.optional("apache_cache_size", quantities.size)
        self.origins = origins(inputs, "apache_origin", inventory) if self.part.is_edge else []
        self.fill_wait = inputs.get("apache_fill_wait", quantities.duration(0))
        # The event MPM lets go of a download's thread only when the rest of it is a file to be sent as it is.
        self.parks = self.mpm == "event" and self.sendfile and not self.caches and not self.tls

    def _directory(self, raw: Any) -> str:
        path = parse.tree(raw if str(raw).startswith("/") else f"{self.root}/{raw}")
        if not mounts.within(path, self.root):
            raise parse.Invalid(f"Use directories under {self.root}.")
        return path

    def ask(self) -> dict[str, list[Any]]:
        return {**super().ask(), "mount_sizes": [HTTP_CACHE], "filesystem_sizes": [HTTP_CACHE] * self.part.is_edge}

    def cost(self) -> int:
        if self.mpm == "prefork":
            return capacity.PROCESS_COST + 184 * KIB * self.tls
        if self.tls:
            return 280 * KIB  # as measured, with the kernel's stack and page tables for the thread
        return capacity.SERVER_COST[self.role] if self.parks else capacity.THREAD_COST

    def spread(self, host: Host, connections: int, open_files: int) -> dict[str, Any]:
        self.derive("MPM", self.mpm, "event holds a plain HTTP download without a thread; the others can't")
        threads, each = self._per_process(connections, open_files)
        if self.tls and (self.downloads or 0) > HTTPS_PER_CORE * host.cores:
            self.warnings.append(
                f"Apache has been measured to hold {HTTPS_PER_CORE:,} HTTPS downloads for each core, and this host has "
                f"{host.cores}. If most of the {self.downloads:,} will be HTTPS, set mirror_web_server: lighttpd."
            )
        fewest = divide_up(connections, each)
        if self.processes and self.processes < fewest:
            fix = f"One process holds {each:,} connections here. Use at least {fewest}, or leave it out."
            self.inputs.reject("apache_processes", fix)
        wanted = max(fewest, min(host.cores, 16), 2) if self.parks else fewest
        processes = self.derive("processes", wanted, f"each holds up to {each:,} connections", self.processes)
        if processes * 2 > MOST_CHILDREN[self.mpm]:
            most = self._most_downloads(each)
            self.inputs.reject("apache_downloads", f"The {self.mpm} MPM can run enough processes for {most:,} at most.")
        if self.parks:
            threads = self._readers(host, processes)
        self.check_fit(host, "processes", processes, "processes", capacity.PROCESS_COST)
        if self.mpm != "prefork":
            busy = capacity.KERNEL_COST + max(self.cost(), capacity.THREAD_COST)
            self.check_fit(host, "threads" if self.threads else "processes", processes * threads, "threads", busy)
        # A prefork child drains one download, and gives its slot to a new child only then.
        slots = min(processes * (2 if self.mpm == "prefork" else GENERATIONS), MOST_CHILDREN[self.mpm])
        # A process accepts while connections < threads + factor x idle threads.
        factor = divide_up(divide_up(connections, processes) * 2, threads) if self.parks else 1
        if self.parks:
            self.derive("AsyncRequestWorkerFactor", factor, "a process takes its share while half its threads are busy")
        start = processes if self.parks else min(processes, 32 if self.mpm == "prefork" else 4)
        cache_size = host.mount_sizes.get(HTTP_CACHE, 0) if self.has_cache_disk else 0
        if self.part.is_edge and not self.has_cache_disk:
            cache_size = size_without_disk(host, self.cache_size)
        if cache_size:
            self.derive("largest cached file", human(cache_size // 5), "a fifth of the cache")
        return {
            "mpm": self.mpm,
            "threads": threads,
            "start_processes": start,
            # Threads that hold no download look idle, so a process that is lost would not be missed otherwise.
            "spare_threads": start * threads - threads // 2,
            "most_spare_threads": (processes + 1) * threads,
            "server_limit": self.derive("ServerLimit", slots, "leaves slots for processes that drain after a reload"),
            "max_workers": self.derive("MaxRequestWorkers", processes * threads, "processes x threads"),
            "factor": factor,
            "overrides": self.overrides,
            "cache": {"directory": HTTP_CACHE, "largest": cache_size // 5} if cache_size else None,
            # A running Apache can't make room for other members under the same name.
            "balancer": "balancer://origins-" + hashlib.sha1("".join(self.origins).encode()).hexdigest()[:8],
            "fill_wait": self.fill_wait,
            "workers": ["mirror-apache.service"],
        }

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
        if self.parks:
            return 0, min(2000, open_files // 5)  # Its threads follow from the number of processes.
        wanted = 64 if connections < 50_000 else 256
        reason = "each HTTPS download holds one, and all may be HTTPS" if self.tls else "each download holds one"
        threads = self.derive("threads", wanted, reason, self.threads)
        if threads > open_files // 5:
            self.inputs.reject("apache_threads", f"With {open_files:,} descriptors, use at most {open_files // 5}.")
        return threads, threads
