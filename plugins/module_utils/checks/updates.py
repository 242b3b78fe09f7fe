"""Name the upgrades that are installed and not yet in force. The web server's check has its own."""

from __future__ import annotations

from collections.abc import Iterator

from ..host import outdated, reboot
from ..host.system import read
from ..plans.updates import UpdatesPlan
from .finding import DRIFT, IN_FORCE, NOT_SETTABLE, PENDING, WARNING, Finding
from .services import units

POLICY = "/usr/sbin/policy-rc.d"
WHAT_NEXT = {
    "restart": "mirror-updates.timer restarts it within minutes",
    "next connection": "New connections have the new code, and the open ones end on the old",
    "operator": "Clients may notice a restart, so choose your moment for `systemctl restart {unit}`",
}


def updates(plan: UpdatesPlan) -> Iterator[Finding]:
    yield from (Finding(DRIFT, f"{path} is not as planned") for path in plan["differing"])
    yield from (Finding(DRIFT, f"{name} is not installed") for name in plan["missing_packages"])
    yield from (Finding(DRIFT, f"{unit} is off, so no update installs itself") for unit in plan["stopped_timers"])
    yield from units(plan)
    if read(POLICY) == "#!/bin/sh\nexit 101":  # as Ansible's apt module writes it, and as an operator might
        fix = f"An interrupted run of release 0.2.0 or older may have left it. Unless it is yours: `rm {POLICY}`"
        yield Finding(WARNING, f"{POLICY} keeps every upgraded package from restarting its service. {fix}")
    for service in outdated.services([each for each in plan["watch"]["services"] if each["cure"] in WHAT_NEXT]):
        yield code(service.unit, service.replaced, WHAT_NEXT[service.watched["cure"]].format(unit=service.unit))
    if reason := reboot.reason():
        yield Finding(PENDING, f"A reboot is needed: {reason}.")


def code(unit: str, replaced: list[str] | None, what_next: str) -> Finding:
    if replaced is None:
        return Finding(NOT_SETTABLE, f"whether {unit} runs the installed code (not checkable)")
    if replaced:
        return Finding(PENDING, f"{unit} runs the old {outdated.name_some(replaced)}. {what_next}.")
    return Finding(IN_FORCE, f"{unit} runs the installed code")
