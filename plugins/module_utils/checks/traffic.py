"""Read back the firewall, the shaper and the hot-link reader."""

import json
from collections.abc import Iterator

from ..host import firewall, shaper
from ..host.system import attempt, read
from ..plans.common import Off
from ..plans.traffic import FirewallPlan, HotlinkPlan, MetricsPlan, ShapingPlan
from .finding import DRIFT, IN_FORCE, WARNING, Finding
from .services import units


def rules(plan: FirewallPlan | Off) -> Iterator[Finding]:
    if plan["wanted"] is False:
        yield from left_over("firewall", is_installed=plan["needed"])
        return
    yield from units(plan)
    if not firewall.is_in_force():
        yield Finding(DRIFT, f"the nftables table mirror is not as {plan['unit']} loaded it")
    elif f"# Plan {plan['digest']}" not in read(firewall.RULES):
        yield Finding(DRIFT, f"{firewall.RULES} is not as the inventory says")
    else:
        yield Finding(IN_FORCE, "the firewall's rules are loaded")


def shaping(plan: ShapingPlan | Off) -> Iterator[Finding]:
    if plan["wanted"] is False:
        yield from left_over("shaping", is_installed=plan["needed"])
        return
    yield from units(plan)
    faults = shaper.faults(plan)
    if plan["digest"] not in read(shaper.SCRIPT):
        faults.append(f"{shaper.SCRIPT} is not as the inventory says")
    yield from [Finding(DRIFT, fault) for fault in faults] or [Finding(IN_FORCE, "the links are shaped")]


def hotlink(plan: HotlinkPlan | Off) -> Iterator[Finding]:
    if plan["wanted"] is False:
        yield from left_over("hotlink", is_installed=plan["needed"])
    else:
        yield from log_reader("hotlink", plan)


def log_reader(name: str, plan: HotlinkPlan | MetricsPlan) -> Iterator[Finding]:
    yield from units(plan)
    if json.loads(read(f"/etc/mirror/{name}.json") or "{}") != plan["config"]:
        yield Finding(DRIFT, f"/etc/mirror/{name}.json is not as the inventory says")
    if attempt("systemctl", "is-failed", f"mirror-{name}.service").returncode == 0:
        yield Finding(WARNING, f"mirror-{name}.service failed at its last run. See its journal")


def left_over(role: str, *, is_installed: bool) -> Iterator[Finding]:
    if is_installed:
        yield Finding(DRIFT, f"{role} is turned off in the inventory, and still runs")
