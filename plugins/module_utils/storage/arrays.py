"""Decide what a set of disks needs in order to be one device: a new array, a repaired one, or nothing."""

from __future__ import annotations

import re
from collections import Counter

from ..units import GIB, MIB, divide_up, human
from . import health, rescue
from .guard import Guard, bare_uuid
from .model import CACHE, RAID, Array, Device, Space, Volume
from .probe import MEMBER
from .returning import may_rejoin, warn_of_relapses

DEFAULT_CHUNK = MIB  # A disk gives twice as much for each seek as with mdadm's 512 KiB. Linux splits larger reads.
FEWEST_DISKS = {"none": 1, "0": 2, "1": 2, "5": 3, "6": 4, "10": 4}
# A rebuild reads every other member for days, and the more there are, the likelier it is that another fails.
WIDEST = 16
WIDEST_WITH_NO_SPARE = 12


def default_level(disks: int) -> str:
    return {1: "none", 2: "1", 3: "5"}.get(disks, "6")


def data_disks(level: str, disks: int) -> int:
    return {"0": disks, "5": disks - 1, "6": disks - 2, "10": disks // 2}.get(level, 1)


def member_size(smallest: int) -> int:
    """What a new array uses of each disk. The rest is for md itself, and lets a slightly smaller disk replace one."""
    return (smallest - min(max(smallest // 100, 6 * MIB), GIB)) // MIB * MIB


def volume_space(guard: Guard, volume: Volume) -> Space | None:
    """None means that nothing more can be decided: the disks were refused, or the array must start first."""
    disks, absent = guard.look_up(volume.disks, volume.source)
    spares, absent_spares = guard.look_up(volume.spares, f"the spares of {volume.path}")
    members = _members(guard, volume, disks + spares)
    if members is None:
        return None
    if members and not _never_ran(guard, volume, members, disks):
        for sentence in absent + absent_spares:
            guard.warn(sentence)
        return _existing(guard, RAID, volume, members, [disk for disk in disks + spares if disk not in members])
    for sentence in absent + absent_spares:
        guard.refuse(f"{sentence} `ls -l /dev/disk/by-id` lists the disks.")
    return _new(guard, RAID, volume, disks, spares)


def cache_space(guard: Guard, cache: Volume) -> Space | None:
    """A cache is expendable: a disk that has gone is a warning, and a changed set is built anew."""
    disks, absent = guard.look_up(cache.disks, cache.source)
    for sentence in absent:
        if all(name in guard.probe.state.names for name in cache.disks if name not in guard.decision.names):
            guard.warn(f"{sentence} Files are served without the cache.")
        else:
            guard.refuse(f"{sentence} `ls -l /dev/disk/by-id` lists the disks.")
    if absent:
        return None
    ours = [disk for disk in disks if disk.kind == MEMBER and disk.label == cache.label]
    if len(ours) == len(disks) > 1 and len({disk.uuid for disk in ours}) == 1:
        return _existing(guard, CACHE, cache, ours, [])
    return _new(guard, CACHE, cache, disks, [])


def _members(guard: Guard, volume: Volume, disks: list[Device]) -> list[Device] | None:
    """The disks that belong to this volume's array. One from a namesake on another node is a stranger."""
    ours = [
        disk
        for disk in disks
        if disk.kind == MEMBER
        and (guard.is_ours(disk, volume.label) or any(guard.is_adopted(guard.probe.device(md)) for md in disk.holders))
    ]
    mounted = [disk for disk in ours if any(guard.probe.device(md).busy for md in disk.holders)]
    ranked = Counter(disk.uuid for disk in mounted or ours).most_common(2)
    if len(ranked) == 2 and ranked[0][1] == ranked[1][1]:
        guard.refuse(
            f"{volume.source} names disks of two different arrays, {ranked[0][0]} and {ranked[1][0]}. "
            "Name only the disks of the one that you want."
        )
        return None
    return [disk for disk in ours if disk.uuid == ranked[0][0]]


def _never_ran(guard: Guard, volume: Volume, members: list[Device], disks: list[Device]) -> bool:
    """mdadm was stopped before it had marked every disk. A RAID-0 counts no events, so it can't be told."""
    if volume.raid == "0" or all(disk.fingerprint for disk in disks):
        return False
    holders = [guard.probe.device(name).array for member in members for name in member.holders]
    if any(array and array.running for array in holders):
        return False
    return all(own and own.events == 0 for own in (guard.probe.superblock(member.name) for member in members))


def narrower(disks: int) -> list[int]:
    """The sizes of the volumes into which too many disks are best split. Each includes its spare."""
    count = divide_up(disks, WIDEST)
    return [(disks + number) // count for number in reversed(range(count))]


def _judge_width(guard: Guard, volume: Volume, level: str) -> None:
    width = len(volume.disks)
    if level in ("5", "6") and width > WIDEST:
        sizes = narrower(width)
        risk = f"A RAID-{level} of {width} disks is likely to lose more of them during a rebuild, and then every file."
        fix = f"Split them in mirror_volumes into {len(sizes)} volumes of up to {sizes[0]}, with one of each as a spare"
        if volume.raid:
            guard.warn(f"{risk} {fix}.")
        else:
            guard.refuse(
                f"{volume.source} names {width} disks. {risk} {fix}, as `discover` does. "
                "To have the one array all the same, set its raid level to 6."
            )
    elif level != "0" and width > WIDEST_WITH_NO_SPARE and not volume.spares:
        guard.warn(
            f"The array of {volume.path} gets {width} disks and no spare, so a rebuild can't begin until someone "
            "swaps a disk. Name one of them as a spare."
        )


def _new(guard: Guard, role: str, volume: Volume, disks: list[Device], spares: list[Device]) -> Space | None:
    level = volume.raid or default_level(len(volume.disks))
    complete = len(disks) == len(volume.disks)
    if level == "none":
        return Space(disks[0], disks[0].size, volume.stripe_unit, volume.stripe_width) if complete else None
    claims = [guard.claim(disk, role, volume.source, adoptable=disk.kind == MEMBER) for disk in disks + spares]
    if not (complete and all(claims)):
        return None
    _judge_width(guard, volume, level)
    smallest = min(disk.size for disk in disks)
    for spare in spares:
        _check_size(guard, spare, (smallest + member_size(smallest)) // 2)  # md takes under half of the rest.
    if level != "0" and (largest := max(disk.size for disk in disks)) > smallest * 1.05:
        guard.warn(f"The disks of {volume.path} differ in size: each gives {human(smallest)}, not {human(largest)}.")
    chunk = 0 if level == "1" else volume.stripe_unit or DEFAULT_CHUNK
    shape = _shape(level, len(disks), len(spares))
    guard.step(
        role,
        "create_array",
        f"create {shape} for {volume.path}",
        label=volume.label,
        level=level,
        chunk=chunk,
        member_size=member_size(smallest),
        disks=[disk.path for disk in disks],
        spares=[spare.path for spare in spares],
    )
    guard.note(role, f"{volume.path} array", shape, "as asked" if volume.raid else f"for {len(disks)} disks")
    guard.decision.has_arrays = True
    width = data_disks(level, len(disks))
    return Space(None, (smallest if level == "0" else member_size(smallest)) * width, chunk, width if chunk else 0)


def _existing(guard: Guard, role: str, volume: Volume, members: list[Device], others: list[Device]) -> Space | None:
    guard.decision.has_arrays = True
    holders = [guard.probe.device(name) for member in members for name in member.holders]
    running = [holder for holder in holders if holder.array and holder.array.running]
    device = max(running, key=lambda holder: bool(holder.busy), default=None)  # Both halves of a split one may run.
    if device and device.array and role == RAID and rescue.has_failed(device.array):
        rescue.refuse_failed(guard, volume, device, device.array, members)
        return None
    newcomers = [disk for disk in others if guard.claim(disk, role, volume.source)]
    if device is None or device.array is None:
        guard.step(
            role,
            "assemble_array",
            f"start the array of {volume.path}",
            label=volume.label,
            disks=[member.path for member in members],
            inactive=sorted({holder.path for holder in holders}),
            advice=rescue.if_it_will_not_start(volume, members),
        )
        return None
    array = device.array
    if volume.raid not in ("", array.level):
        guard.refuse(
            f"{volume.path} is on a RAID-{array.level} array, but its raid setting is {volume.raid}. "
            f"An array keeps its level: set it to {array.level}, or leave it out."
        )
        return None
    outside = [member for member in members if member.name not in array.members]
    returned = [member for member in outside if may_rejoin(guard, role, volume, array, member)]
    _repair(guard, role, volume, device, array, newcomers + returned)
    _record(guard, role, volume.label, members[0].uuid)
    spares = max(sum("faulty" not in state for state in array.members.values()) - array.slots, 0)
    guard.note(role, f"{volume.path} array", _shape(array.level, array.slots, spares), "an array keeps its level")
    health.report(guard, role, volume, array, members)
    warn_of_relapses(guard, volume, array)
    chunk = 0 if array.level == "1" else array.chunk
    return Space(device, device.size, chunk, data_disks(array.level, array.slots) if chunk else 0)


def _repair(guard: Guard, role: str, volume: Volume, device: Device, array: Array, disks: list[Device]) -> None:
    for disk in disks:
        if array.level == "0":
            guard.refuse(f"{disk} can't join the RAID-0 array of {volume.path}. Give it a volume of its own.")
            continue
        _check_fit(guard, volume, device, array, disk)
        purpose = "a replacement" if array.missing else "a spare"
        summary = f"add {disk} to the array of {volume.path} as {purpose}"
        strays = [guard.probe.device(name).path for name in disk.holders]
        guard.step(role, "add_member", summary, device=device.path, disk=disk.path, strays=strays)


def _record(guard: Guard, role: str, label: str, uuid: str) -> None:
    known = map(bare_uuid, re.findall(r"^[^#\n]*\buuid=(\S+)", guard.probe.mdadm_conf, re.I | re.M))
    if bare_uuid(uuid) not in known:
        guard.step(role, "record_array", f"record {label} in mdadm.conf", label=label, uuid=bare_uuid(uuid))


def _check_fit(guard: Guard, volume: Volume, device: Device, array: Array, disk: Device) -> None:
    offsets = [found.data_offset for found in map(guard.probe.superblock, array.members) if found]
    _check_size(guard, disk, array.member_size + max(offsets, default=0))
    if disk.sector > max(device.sector, device.content_sector):
        guard.refuse(
            f"{disk} has sectors of {disk.sector:,} bytes, and the filesystem of {volume.path} was made for "
            f"{device.content_sector:,}. With that disk in its array, it would not mount again. "
            "Name a disk that has, or emulates, sectors of 512 bytes (512n or 512e)."
        )


def _check_size(guard: Guard, disk: Device, needed: int) -> None:
    if disk.size < needed:
        guard.refuse(f"{disk} has {disk.size:,} bytes, and its array needs {needed:,}. Name a larger disk.")


def _shape(level: str, disks: int, spares: int) -> str:
    array = f"RAID-{level} of {disks} disks"
    if not spares:
        return array
    return f"{array} and {spares} {'spare' if spares == 1 else 'spares'}"
