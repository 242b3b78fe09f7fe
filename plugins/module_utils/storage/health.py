"""What to tell the operator about a running array."""

from __future__ import annotations

from .guard import Guard
from .model import Array, Device, Volume, Work

WORK = {"recover": "rebuild", "resync": "resync", "check": "scrub", "repair": "scrub", "reshape": "reshape"}


def report(guard: Guard, role: str, volume: Volume, array: Array, named: list[Device]) -> None:
    progress = describe(array.work) if array.work else ""
    if array.work:
        guard.note(role, f"{volume.path} {WORK.get(array.work.action, 'work')}", progress, "files are served meanwhile")
    for name, state in array.members.items():
        if "faulty" in state:
            guard.warn(f"{name} has failed in the array of {volume.path}. Replace it, and name the new disk.")
        elif all(disk.name != name for disk in named):
            disk = guard.probe.device(name)
            guard.warn(
                f"{disk} is in the array of {volume.path}, but not in the inventory, and stays in it. Name it in "
                f"{volume.source} again, or drop it on the node: `mdadm /dev/{disk.holders[0]} --fail {disk.stable}`"
            )
    if array.missing:
        outlook = f"Name a replacement in {volume.source}."
        if any("spare" in state for state in array.members.values()):
            outlook = f"It is being rebuilt: {progress or 'about to start'}."
        guard.warn(f"The array of {volume.path} lacks {array.missing} of its {array.slots} members. {outlook}")
    if len(volume.disks) > array.slots:
        guard.warn(f"The array of {volume.path} has {array.slots} members. Further disks serve as spares.")


def describe(work: Work) -> str:
    done = f"{int(work.done * 100)}% done"
    if work.seconds_left is None:
        return done
    if work.seconds_left >= 2 * 3600:
        return f"{done}, about {work.seconds_left // 3600:,} hours left"
    return f"{done}, about {work.seconds_left // 60 + 1} min left"
