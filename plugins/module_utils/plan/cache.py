"""The cache_disk role's plan."""

from __future__ import annotations

from typing import Any

from ..host import systemd
from ..host.facts import Host
from ..storage.model import HTTP_CACHE, NFS_CACHE
from ..units import KIB, human
from . import parse, quantities
from .inputs import Inputs
from .inventory import Inventory
from .storage import Storage, web_server

CACHEFILESD = "mirror-cachefilesd.service"


def size_without_disk(host: Host, wanted: int | None) -> int:
    """An edge with no cache disk keeps its cache beside the system."""
    return wanted or host.filesystem_sizes.get(HTTP_CACHE, 0) // 4


class CacheDisk(Storage):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.mode = self.request.cache_mode if self.request.cache_disks or self.part.is_edge else ""
        self.fill = inputs.get("cache_disk_fill_percent", parse.count(10, 90))
        self.size = inputs.optional("cache_disk_size", quantities.size)
        if self.part.is_edge:
            if self.mode != "http":
                inputs.reject("cache_disk_mode", "An edge's cache is Apache's. Use http there, or leave it out.")
        elif self.mode == "http" and inputs.get("cache_disk_web_server", web_server) != "apache":
            fix = f"Use mirror_cache_mode: {'nfs' if self.part.mounts else 'block'}, or mirror_web_server: apache."
            inputs.reject("cache_disk_mode", f"lighttpd has no disk cache. {fix}")
        elif self.mode == "block" and self.part.mounts:
            inputs.reject("cache_disk_mode", "This host's tree is on NFS. Use nfs there, or leave it out.")
        elif self.mode == "nfs" and self.request.volumes:
            inputs.reject("cache_disk_mode", "This host's tree is on its own disks. Use block there, or leave it out.")
        elif self.mode == "block" and not self.request.volumes and not self.problems:
            inputs.reject(
                "cache_disk_disks",
                "A block cache goes under a volume, and no volume is named. Name its disks in mirror_data_disks, "
                "or use mirror_cache_mode: http with mirror_web_server: apache.",
            )

    def ask(self) -> dict[str, list[Any]]:
        return {**super().ask(), "filesystem_sizes": [HTTP_CACHE] * self.part.is_edge}

    def plan(self, host: Host) -> dict[str, Any]:
        plan = super().plan(host)
        size, reason = self.decision.cache_size * self.fill // 100, f"{self.fill}% of the disk"
        if self.mode == "http" and not self.request.cache_disks:
            size, reason = size_without_disk(host, self.size), "mirror_cache_size, or a quarter of the system disk"
            if (whole := host.filesystem_sizes.get(HTTP_CACHE)) and size > whole * 3 // 4:
                fix = f"Use three quarters of that at most, or name a disk in {self.inputs.name('cache_disk_disks')}."
                self.inputs.reject("cache_disk_size", f"The filesystem of {HTTP_CACHE} has {human(whole)}. {fix}")
        # mke2fs gives a filesystem of under 4 TiB an inode for each 16 KiB, and a larger one fewer.
        inodes = min(size // (16 * KIB), 100_000_000)
        if self.mode in ("http", "nfs"):
            self.derive("cache limit", human(size), f"{reason}, as it fills between cleanings")
            self.derive("cache inodes", inodes, "the same share of those that the disk has")
        wanted = {
            "bcache": self.decision.has_bcache or self.mode == "block",
            "http": self.mode == "http",
            "nfs": self.mode == "nfs",
            "striped": len(self.request.cache_disks) > 1,
        }
        return {
            **plan,
            **wanted,
            "features": [feature for feature, is_wanted in wanted.items() if is_wanted],
            "directory": NFS_CACHE if self.mode == "nfs" else HTTP_CACHE,
            "bytes": size,
            "inodes": inodes,
            "free_percent": 100 - self.fill,
            "culled_percent": 103 - self.fill,
            "has_disk": bool(self.request.cache_disks),
            "wanted_by": ["multi-user.target", systemd.unit_for(NFS_CACHE, "mount")],
            "retired": [CACHEFILESD] * (self.mode != "nfs" and CACHEFILESD in host.units),
        }
