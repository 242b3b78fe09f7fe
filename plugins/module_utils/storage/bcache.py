"""Decide what the block cache needs. It only ever holds copies, so losing it loses nothing."""

from __future__ import annotations

from dataclasses import replace

from ..units import KIB, MIB, human
from .filesystems import GROW_SLACK
from .guard import Guard
from .model import CACHE, CACHE_SET_PREFIX, Bcache, Device, Space, Volume

HEADER = 8 * KIB
SMALLEST_CACHE = 512 * MIB


def cache_set(guard: Guard, space: Space, source: str) -> str | None:
    """The UUID of the running cache set: "" if a step has yet to start it, None if the disk was refused."""
    device = space.device
    guard.note(CACHE, "cache", f"bcache, {human(space.size)}", "writearound: it never holds the only copy")
    if device and device.bcache and device.bcache.is_cache and device.bcache.set_uuid.startswith(CACHE_SET_PREFIX):
        if not device.bcache.registered:
            guard.step(CACHE, "register_bcache", f"start the cache on {device}", device=device.path)
            return ""
        if not device.bcache.tuned:
            guard.step(CACHE, "tune_bcache", "make the cache serve reads even when it is busy", device=device.path)
        return device.bcache.set_uuid
    if space.size < SMALLEST_CACHE:
        guard.refuse(
            f"{source} gives {human(space.size)}, and bcache needs {human(SMALLEST_CACHE)}. Name a larger disk."
        )
    if device and not guard.claim(device, CACHE, source):
        return None
    guard.step(CACHE, "make_cache", "format the cache disk for bcache", device=space.path)
    return ""


def cached_space(guard: Guard, volume: Volume, space: Space, set_uuid: str | None) -> Space | None:
    """The device that a volume's filesystem goes on: bcache's if the volume has or wants one, else the same."""
    device = space.device
    if device and device.bcache and not device.bcache.is_cache and device.label == volume.label:
        return _existing(guard, volume, space, device.bcache, set_uuid)
    if device and _lacks_only_its_label(device):
        guard.decision.has_bcache = True
        summary = f"finish making {volume.path} ready for a block cache"
        guard.step(CACHE, "label_backing", summary, device=device.path, label=volume.label)
        return replace(space, device=None)
    if not (volume.cache_ready or _wants_cache(guard)):
        return space
    if device and device.kind == volume.filesystem and guard.is_ours(device, volume.label):
        guard.refuse(
            f"{volume.path} is a plain volume with a filesystem on it, and a block cache can't be put under one. "
            "Either leave out mirror_cache_disks and cache_ready, or use mirror_cache_mode: http with "
            "a web server that has a cache, or copy the tree to a new volume, which is made ready for the cache."
        )
        return None
    if device and not guard.claim(device, CACHE, volume.source, adoptable=True):
        return None
    guard.decision.has_bcache = True
    offset = max(space.stripe_unit * space.stripe_width, HEADER)  # whole stripes, so the filesystem stays aligned
    summary = f"make {volume.path} ready for a block cache"
    guard.step(CACHE, "make_backing", summary, device=space.path, label=volume.label, offset=offset)
    return replace(space, device=None, size=space.size - offset)


def _lacks_only_its_label(device: Device) -> bool:
    """A run was stopped. The label is written before any filesystem is."""
    found = device.bcache
    return bool(found and not found.is_cache and found.set_uuid.startswith(CACHE_SET_PREFIX) and not device.label)


def _existing(guard: Guard, volume: Volume, space: Space, bcache: Bcache, set_uuid: str | None) -> Space | None:
    guard.decision.has_bcache = True
    path = space.path
    if not bcache.device:
        guard.step(CACHE, "start_backing", f"start the bcache device of {volume.path}", device=path)
        return None
    if not bcache.tuned:
        guard.step(CACHE, "tune_bcache", f"cache large reads of {volume.path}, and no writes", device=path)
    is_stale = set_uuid is not None and bcache.attached_to != set_uuid
    if bcache.attached_to and (is_stale or not _wants_cache(guard)):
        guard.step(CACHE, "detach_cache", f"detach the cache from {volume.path}", device=path)
    if set_uuid is not None and (is_stale or not set_uuid):
        guard.step(CACHE, "attach_cache", f"attach the cache to {volume.path}", device=path, set_uuid=set_uuid)
    top = guard.probe.device(bcache.device)
    if space.size - top.size > space.stripe_unit * space.stripe_width + GROW_SLACK:
        guard.warn(
            f"The disks of {volume.path} have grown to {human(space.size)}, but bcache keeps the {human(top.size)} "
            "that it started with. Reboot the node, then run site, which grows the filesystem."
        )
    return replace(space, device=top, size=top.size)


def _wants_cache(guard: Guard) -> bool:
    return bool(guard.request.cache_disks) and guard.request.cache_mode == "block"
