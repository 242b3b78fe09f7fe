"""Read back the kernel's settings and the resource limits."""

from collections.abc import Iterator

from ..host import kernel, systemd
from ..host.system import read, run
from ..plans.tuning import LimitsPlan, SysctlPlan
from .finding import BEYOND_SITE, DRIFT, NOT_SETTABLE, Finding, compare


def sysctl(plan: SysctlPlan) -> Iterator[Finding]:
    for knob in kernel.knobs(plan):
        yield compare(knob.name, knob.live, knob.wanted)
    recorded = kernel.parse(read(plan["file"]))
    for setting in plan["settings"]:
        key, live = setting["key"], kernel.value_of(setting["key"])
        if setting["obstacle"] == "container":
            yield compare(key, live, live) if live == setting["value"] else Finding(NOT_SETTABLE, key)
        elif setting["obstacle"]:
            text = f"{key} is {live} now, and planned as {setting['value']}, but {setting['obstacle']} wins at boot"
            yield Finding(BEYOND_SITE, text)
        elif key not in recorded:
            yield Finding(DRIFT, f"{key} is missing from {plan['file']}, and would not outlast a reboot")
    if plan["container"]:
        yield Finding(NOT_SETTABLE, "I/O scheduler and read-ahead")


def limits(plan: LimitsPlan) -> Iterator[Finding]:
    # A server that was started under older limits is found by its own check, which knows if it may restart.
    units = systemd.show("mirror-*.service", *(unit for unit in plan["units"][1:] if "@." not in unit))
    for unit, properties in units.items():
        if not properties["FragmentPath"] and unit not in plan["units"]:  # systemd remembers one that was removed.
            continue
        for key, wanted in {
            "LimitNOFILE": plan["open_files"],
            "TasksMax": plan["tasks"],
            "LimitCORE": plan["core"],
        }.items():
            yield compare(f"{key} of {unit}", properties[key], wanted)
    if user := "nobody" if "*" in plan["logins"] else "root" if "root" in plan["logins"] else "":
        # Start from other values, or this session's own limits would pass for PAM's.
        login = run("prlimit", "--nofile=64:", "--nproc=499:", "runuser", "-u", user, "--", "cat", "/proc/self/limits")
        live = systemd.parse_limits(login)
        yield compare("the soft limit on open files at login", live["open files"][0], plan["login_open_files"])
        yield compare("the hard limit on open files at login", live["open files"][1], plan["open_files"])
        yield compare("the limit on processes at login", live["processes"][0], plan["tasks"])
        yield compare("the limit on core dumps at login", live["core file size"][0], plan["core"])
