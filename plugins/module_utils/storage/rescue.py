"""An array that has lost too many members, or won't start. Its disks may hold every file, so none is wiped."""

from __future__ import annotations

from ..host import systemd
from .guard import Guard
from .model import Array, Device, Volume

RISK = (
    "md will take the disks as they are, so what was being written when it stopped may be damaged. "
    "Afterwards run site, and `mirrorctl check --deep --repair`."
)


def has_failed(array: Array) -> bool:
    """How many a RAID-10 can lose depends on which, and only the kernel says."""
    most_missing = {"1": array.slots - 1, "5": 1, "6": 2}.get(array.level, array.slots)
    return array.is_broken or array.missing > most_missing


def refuse_failed(guard: Guard, volume: Volume, device: Device, array: Array, members: list[Device]) -> None:
    lost = f"lost {array.missing} of its {array.slots} members" if array.missing else "lost a member"
    stops = [f"systemctl stop '{systemd.unit_for(volume.path, 'mount')}'"]
    if any(holder.startswith("bcache") for holder in device.holders):
        stops.append(f"echo 1 >/sys/block/{device.name}/bcache/stop; sleep 5")
    arrays = sorted({device.name, *(holder for member in members for holder in member.holders)})
    stops.append(f"mdadm --stop {' '.join(f'/dev/{name}' for name in arrays)}")
    guard.refuse(
        f"The RAID-{array.level} array of {volume.path} has {lost}, and has stopped working. Erase no disk: if a cable "
        f"or a controller was at fault, they hold every file. Bring back as many as you can; {len(members)} are here "
        f"now. {_by_force(volume, members, stops)}"
    )


def if_it_will_not_start(volume: Volume, members: list[Device]) -> str:
    """A failed attempt leaves the array half assembled, under a name that only then is known."""
    stop = f"mdadm --stop $(ls /sys/class/block/{members[0].name}/holders | sed s,^,/dev/,)"
    return (
        "Erase no disk. md won't start an array that lacks too many members, or one that lacks any after a power cut. "
        f"Bring back as many as you can. {_by_force(volume, members, [stop])}"
    )


def _by_force(volume: Volume, members: list[Device], stops: list[str]) -> str:
    disks = " ".join(member.stable for member in members)
    commands = "; ".join([*stops, f"mdadm --assemble --force --run /dev/md/{volume.label} {disks}"])
    return f"Then, on the node: `{commands}`. {RISK}"
