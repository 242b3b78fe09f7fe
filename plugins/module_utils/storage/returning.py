"""Judge a disk that belongs to a running array but is not in it. Adding it overwrites all that it holds."""

from __future__ import annotations

from ..units import divide_up
from .guard import Guard
from .model import FAILED_DISKS, Array, Device, Superblock, Volume


def may_rejoin(guard: Guard, role: str, volume: Volume, array: Array, disk: Device) -> bool:
    """Only a sound disk that merely fell behind goes back unasked."""
    own = guard.probe.superblock(disk.name)
    live = {name: found for name in array.members if (found := guard.probe.superblock(name))}
    if own and (twin := _same_member(guard, disk, own, live)):
        guard.refuse(
            f"{disk} has the device UUID of {twin}, which is in the array of {volume.path}. It is a second path to "
            f"that disk, or a copy of it. Name {guard.probe.device(twin).stable} in its place in {volume.source}."
        )
        return False
    in_sync = [found for name, found in live.items() if "in_sync" in array.members[name]]
    is_copy = own is not None and any(own.device_uuid == other.device_uuid for other in live.values())
    may_be_newer = own is None or not in_sync or is_copy or _ran_apart(array, own, in_sync)
    if not may_be_newer and not (own and own.has_failed):
        return True
    if guard.has_consent(disk):
        return guard.claim(disk, role, volume.source, is_stray=True)
    erase = f"To erase it and rebuild onto it, add {guard.token_of(disk)} to mirror_wipe."
    if may_be_newer:
        guard.refuse(
            f"{disk} belongs to the array of {volume.path}, but may have run apart from it, and hold newer files. "
            f"{_how_to_look(array, disk, own)} To go on without it, take it out of {volume.source}. {erase}"
        )
    else:
        guard.warn(
            f"{disk} once failed in the array of {volume.path}, and is left out. "
            f"Replace it, or check it with `smartctl --all {disk.path}`. {erase}"
        )
    return False


def warn_of_relapses(guard: Guard, volume: Volume, array: Array) -> None:
    """At boot, md may itself take back a disk that failed shortly before."""
    for name, state in array.members.items() if guard.probe.failed_disks else ():
        own = guard.probe.superblock(name)
        if own and own.has_failed and "faulty" not in state:
            disk = guard.probe.device(name)
            guard.warn(
                f"{disk} once failed in the array of {volume.path}, and is a member again. Replace it, or check it "
                f"with `smartctl --all {disk.path}`. If it is sound, on the node: rm {FAILED_DISKS}/{own.device_uuid}"
            )


def _how_to_look(array: Array, disk: Device, own: Superblock | None) -> str:
    """mdadm won't start a second array with the UUID of one that is running."""
    if own is None or array.level != "1":
        return "To look at its files, start it and its fellows on another host, with mdadm --assemble --readonly."
    return (
        f"To look at it, on the node: losetup --find --show --read-only --offset {own.data_offset} {disk.path}. "
        "Mount the device that this prints with -o ro,norecovery, and for XFS also nouuid."
    )


def _same_member(guard: Guard, disk: Device, own: Superblock, live: dict[str, Superblock]) -> str:
    """The live member that this disk may be. Two WWIDs that differ prove that it is another disk."""
    for name, other in live.items():
        wwid = guard.probe.device(name).wwid
        if other.device_uuid == own.device_uuid and not (wwid and disk.wwid and wwid != disk.wwid):
            return name
    return ""


def _ran_apart(array: Array, own: Superblock, in_sync: list[Superblock]) -> bool:
    """Event counts alone don't tell, as both halves of a split array go on counting.

    So it is enough that the members which it missed could have run without it, or that it knew none of today's.
    """
    if own.slot is None:
        return False
    is_ahead = own.events > max(other.events for other in in_sync)
    fewest = {"1": 1, "5": array.slots - 1, "6": array.slots - 2}.get(array.level, divide_up(array.slots, 2))
    knows_none = own.slots is not None and all(own.slots.get(other.number) != other.slot for other in in_sync)
    return is_ahead or knows_none or len(own.missing_slots) >= fewest
