"""Read back the firewall, the shaper and the hot-link reader."""

import json
from collections.abc import Iterator
from typing import Any

from ..host import firewall, shaper
from ..host.system import attempt, read
from .finding import DRIFT, IN_FORCE, WARNING, Finding
from .services import units


def rules(plan: dict[str, Any]) -> Iterator[Finding]:
    if not plan["wanted"]:
        yield from left_over("firewall", plan)
        return
    yield from units(plan)
    if not firewall.is_in_force():
        yield Finding(DRIFT, f"the nftables table mirror is not as {plan['unit']} loaded it")
    elif f"# Plan {plan['digest']}" not in read(firewall.RULES):
        yield Finding(DRIFT, f"{firewall.RULES} is not as the inventory says")
    else:
        yield Finding(IN_FORCE, "the firewall's rules are loaded")


def shaping(plan: dict[str, Any]) -> Iterator[Finding]:
    if not plan["wanted"]:
        yield from left_over("shaping", plan)
        return
    yield from units(plan)
    faults = shaper.faults(plan)
    if plan["digest"] not in read(shaper.SCRIPT):
        faults.append(f"{shaper.SCRIPT} is not as the inventory says")
    yield from [Finding(DRIFT, fault) for fault in faults] or [Finding(IN_FORCE, "the links are shaped")]


def hotlink(plan: dict[str, Any]) -> Iterator[Finding]:
    yield from log_reader("hotlink", plan) if plan["wanted"] else left_over("hotlink", plan)


def log_reader(name: str, plan: dict[str, Any]) -> Iterator[Finding]:
    yield from units(plan)
    if json.loads(read(f"/etc/mirror/{name}.json") or "{}") != plan["config"]:
        yield Finding(DRIFT, f"/etc/mirror/{name}.json is not as the inventory says")
    if attempt("systemctl", "is-failed", f"mirror-{name}.service").returncode == 0:
        yield Finding(WARNING, f"mirror-{name}.service failed at its last run. See its journal")


def left_over(role: str, plan: dict[str, Any]) -> Iterator[Finding]:
    if plan["needed"]:
        yield Finding(DRIFT, f"{role} is turned off in the inventory, and still runs")
