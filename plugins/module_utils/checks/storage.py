"""Read back arrays, caches and mounts. The plan probed them: any step that it still sees is drift."""

import re
from collections.abc import Iterator

from ..host import systemd
from ..host.system import attempt, read, run
from ..plans.storage import CachePlan, RaidPlan, StoragePlan
from .finding import DRIFT, IN_FORCE, WARNING, Finding, compare


def filesystem(plan: StoragePlan) -> Iterator[Finding]:
    yield from (Finding(DRIFT, f"still to do: {step}") for step in plan["steps"])
    yield from (Finding(WARNING, warning) for warning in plan["warnings"])
    if not plan["steps"]:
        yield from (Finding(IN_FORCE, line) for line in plan["in_force"])


def raid(plan: RaidPlan) -> Iterator[Finding]:
    yield from filesystem(plan)
    if plan["has_arrays"]:
        units = systemd.show("mdmonitor.service", "mdcheck_start.timer")
        for unit, properties in units.items():
            yield compare(unit, properties["ActiveState"], "active")
        wanted = run("systemd-analyze", "calendar", "--", plan["schedule"]).partition("Normalized form: ")[2]
        live = units["mdcheck_start.timer"].get("TimersCalendar", "").partition("OnCalendar=")[2]
        yield compare("the scrub schedule", live.partition(" ;")[0], wanted.partition("\n")[0])
        untuned = attempt("/usr/local/libexec/mirror-tune-arrays", "--dry-run").stdout
        yield from (Finding(DRIFT, line) for line in untuned.splitlines())


def cache_disk(plan: CachePlan) -> Iterator[Finding]:
    yield from filesystem(plan)
    if plan["http"]:
        for unit, properties in systemd.show("mirror-htcacheclean.timer").items():
            yield compare(unit, properties["ActiveState"], "active")
    if plan["nfs"] and plan["bytes"]:
        state = "active" if re.search(r" A mirror$", read("/proc/fs/fscache/caches"), re.M) else "not active"
        yield compare("FS-Cache", state, "active")
