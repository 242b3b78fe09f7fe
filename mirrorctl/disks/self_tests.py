"""Start the self-tests that are due today. Unlike smartd, this sees a swapped disk, and tests NVMe disks too."""

import datetime
import sys

from .. import text
from . import arrays, smart
from .smart import Disk


def due(disks: list[Disk], day: int, long_every: int) -> list[tuple[Disk, str]]:
    """A long test reads the whole disk and slows it, so the disks take turns. The others get a short one."""
    able = sorted((disk for disk in disks if disk.can_test), key=lambda disk: disk.serial)
    turns = {disk.serial: number * long_every // len(able) for number, disk in enumerate(able)}
    idle = [disk for disk in able if not disk.is_testing]
    return [(disk, "long" if turns[disk.serial] == day % long_every else "short") for disk in idle]


def main(long_every: int) -> None:
    if any(work.kind != "scrub" for work in arrays.under_way()):
        print("An array is being rebuilt, so no self-test starts today.")
        return
    for disk, length in due(smart.survey(), datetime.date.today().toordinal(), long_every):
        said = smart.smartctl(f"--test={length}", f"--device={disk.kind}", disk.device)
        outcome = "Could not start" if said["smartctl"]["exit_status"] else "Started"
        print(text.printable(f"{outcome} a {length} self-test of {disk.device}, serial number {disk.serial}."))


if __name__ == "__main__":
    main(int(sys.argv[1]))
