"""The cache_disk role's plan."""

from ...module_utils.host import systemd
from ...module_utils.host.facts import Host
from ...module_utils.plans.storage import CachePlan
from ...module_utils.storage.model import HTTP_CACHE, NFS_CACHE
from ...module_utils.units import KIB, human
from ..inputs.catalog import WEB_SERVERS
from ..inputs.schema import cache_disk, mirror
from ..site.site import Site
from .common.planner import Questions
from .common.storage import Storage

CACHEFILESD = "mirror-cachefilesd.service"
A_SERVER_THAT_CACHES = "mirror_web_server: " + " or ".join(
    name for name, it in WEB_SERVERS.items() if it["caches_its_tree"]
)


def size_without_disk(site: Site, host: Host) -> int:
    """An edge with no cache disk keeps its cache beside the system."""
    return site.inputs.optional(mirror.cache_size) or host.filesystem_sizes.get(HTTP_CACHE, 0) // 4


class CacheDisk(Storage[CachePlan]):
    def __init__(self, role: str, site: Site) -> None:
        super().__init__(role, site)
        self.mode = site.cache.mode if site.cache.disks or self.fleet_role.is_edge else ""
        if self.mode:
            self._check_mode()

    def _check_mode(self) -> None:
        site, reject = self.site, self.inputs.reject
        if self.fleet_role.is_edge:
            if self.mode != "http":
                reject(mirror.cache_mode, "An edge's cache is its web server's. Use http there, or leave it out.")
        elif self.mode == "http" and not site.web_server["caches_its_tree"]:
            fix = f"Use mirror_cache_mode: {'nfs' if self.fleet_role.mounts else 'block'}, or {A_SERVER_THAT_CACHES}."
            reject(mirror.cache_mode, f"{site.web_server['title']} has no disk cache for a tree. {fix}")
        elif self.mode == "block" and self.fleet_role.mounts:
            reject(mirror.cache_mode, "This host's tree is on NFS. Use nfs there, or leave it out.")
        elif self.mode == "nfs" and site.volumes:
            reject(mirror.cache_mode, "This host's tree is on its own disks. Use block there, or leave it out.")
        elif self.mode == "block" and not site.volumes and not self.problems:
            variable = "cache_disk_volumes" if site.alone else "mirror_data_disks"
            reject(
                mirror.cache_disks,
                f"A block cache goes under a volume, and no volume is named. Name its disks in {variable}, "
                f"or use mirror_cache_mode: http with {A_SERVER_THAT_CACHES}.",
            )

    def ask(self) -> Questions:
        return {**super().ask(), "filesystem_sizes": [HTTP_CACHE] if self.fleet_role.is_edge else []}

    def plan(self, host: Host) -> CachePlan:
        shared, disks, fill = self.shared(host), self.site.cache.disks, self.inputs.get(cache_disk.fill_percent)
        size, reason = self.decision.cache_size * fill // 100, f"{fill}% of the disk"
        if self.mode == "http" and not disks:
            size, reason = size_without_disk(self.site, host), "mirror_cache_size, or a quarter of the system disk"
            if (whole := host.filesystem_sizes.get(HTTP_CACHE)) and size > whole * 3 // 4:
                fix = f"Use three quarters of that at most, or name a disk in {self.inputs.name(mirror.cache_disks)}."
                self.inputs.reject(mirror.cache_size, f"The filesystem of {HTTP_CACHE} has {human(whole)}. {fix}")
        # mke2fs gives a filesystem of under 4 TiB an inode for each 16 KiB, and a larger one fewer.
        inodes = min(size // (16 * KIB), 100_000_000)
        if self.mode in ("http", "nfs"):
            self.derive("cache limit", human(size), f"{reason}, as it fills between cleanings")
            self.derive("cache inodes", inodes, "the same share of those that the disk has")
        has = {
            "bcache": self.decision.has_bcache or self.mode == "block",
            "http": self.mode == "http",
            "nfs": self.mode == "nfs",
            "striped": len(disks) > 1,
        }
        return {
            **shared,
            "bcache": has["bcache"],
            "http": has["http"],
            "nfs": has["nfs"],
            "features": [feature for feature in has if has[feature]],
            "directory": NFS_CACHE if has["nfs"] else HTTP_CACHE,
            "bytes": size,
            "inodes": inodes,
            "free_percent": 100 - fill,
            "culled_percent": 103 - fill,
            "has_disk": bool(disks),
            "wanted_by": ["multi-user.target", systemd.unit_for(NFS_CACHE, "mount")],
            "retired": [CACHEFILESD] if CACHEFILESD in host.units and not has["nfs"] else [],
        }


PLANNER = CacheDisk
