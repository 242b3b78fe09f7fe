"""Ask the disks how they are."""

import json
from collections.abc import Iterator

from ..host.system import attempt
from ..plans.common import Off
from ..plans.storage import DiskHealthPlan
from . import services
from .finding import DRIFT, IN_FORCE, NOTE, WARNING, Finding


def health(plan: DiskHealthPlan | Off) -> Iterator[Finding]:
    if plan["wanted"] is False:
        if plan["needed"]:
            yield Finding(DRIFT, "the disks' self-tests still run, though mirror_disk_health is false")
        return
    yield from services.units(plan)
    done = attempt("mirrorctl", "disks", "--json")
    if done.returncode:
        yield Finding(DRIFT, f"`mirrorctl disks` fails: {done.stderr.strip()}")
        return
    disks = json.loads(done.stdout)["disks"]
    for disk in disks:
        if disk["warning"]:
            yield Finding(WARNING, disk["warning"])
        elif disk["has_smart"]:
            yield Finding(IN_FORCE, f"{disk['device']} reports that it is sound")
    if silent := [disk["device"].removeprefix("/dev/") for disk in disks if not disk["has_smart"]]:
        yield Finding(NOTE, f"These disks have no SMART, so their health is not known: {', '.join(silent)}")
