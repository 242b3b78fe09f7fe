"""Compare what is asked for with the disks. Preflight, each write and verify all go by this one decision.

disks -> [md array] -> [bcache] -> filesystem -> mount
"""

from __future__ import annotations

from . import arrays, bcache, filesystems, mounted
from .guard import Guard
from .model import CACHE, FILESYSTEM, HTTP_CACHE, NFS_CACHE, RAID, Decision, Request, Volume
from .probe import Probe


def decide(request: Request, probe: Probe) -> Decision:
    guard = Guard(request, probe)
    set_uuid = _cache(guard) if request.cache_disks else None
    for volume in sorted(request.volumes, key=lambda volume: volume.path):  # A parent mounts before its children.
        space = arrays.volume_space(guard, volume)
        space = space and bcache.cached_space(guard, volume, space, set_uuid)
        if space:
            filesystems.settle(guard, FILESYSTEM, volume, space)
    if guard.decision.has_arrays and probe.mdadm_conf and probe.initramfs_is_stale():
        for role in (RAID, CACHE):
            guard.step(role, "update_initramfs", "copy mdadm.conf into the initramfs")
    if request.tree and not guard.decision.problems:  # An array that has failed has its own cure.
        mounted.judge(guard, request.tree)
    return guard.decision


def _cache(guard: Guard) -> str | None:
    disks = guard.request.cache_disks
    path = NFS_CACHE if guard.request.cache_mode == "nfs" else HTTP_CACHE
    cache = Volume(path, disks, "mirror_cache_disks", raid="0" if len(disks) > 1 else "none", filesystem="ext4")
    space = arrays.cache_space(guard, cache)
    if space is None:
        return None
    guard.decision.cache_size = space.size
    if guard.request.cache_mode == "block":
        return bcache.cache_set(guard, space, cache.source)
    filesystems.settle(guard, CACHE, cache, space)
    return None
