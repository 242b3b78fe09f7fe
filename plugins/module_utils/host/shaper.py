"""The shaper as the kernel has it, beside its plan."""

import json
import re

from ..plans.traffic import ShapingPlan
from . import links, services
from .system import attempt, run

HANDLE = "6d73"
SCRIPT = "/usr/local/libexec/mirror-shaping"


def roots() -> dict[str, str]:
    """The handle of each link's root qdisc, which is "0:" for the kernel's default."""
    listed = json.loads(attempt("tc", "-json", "qdisc", "show").stdout or "[]")
    return {each["dev"]: each["handle"] for each in listed if each.get("root")}


def faults(plan: ShapingPlan) -> list[str]:
    found = []
    if "meta priority set" not in attempt("nft", "list", "table", "inet", "mirror_shaping").stdout:
        found.append("the nftables table mirror_shaping is gone")
    for link in plan["queued_links"]:
        fault = _cap_fault(link, plan) if plan["cap"] else ""
        if not fault and plan["download_rate"]:
            fault = _rate_fault(link, plan)
        found += [fault] if fault else []
    return found


def _cap_fault(link: str, plan: ShapingPlan) -> str:
    due = int(attempt(SCRIPT, "due").stdout or plan["cap"])
    classes = attempt("tc", "class", "show", "dev", link).stdout
    cap = re.search(rf"^class htb {HANDLE}:1 root rate (\w+)", classes, re.M)
    if not cap or classes.count("class htb") != plan["shares"] + 1:
        return f"{link} is not shaped"
    return "" if _agrees(cap[1], due) else f"the cap on {link} is {cap[1]}, and should be {due / 1e6:,.0f}Mbit"


def _rate_fault(link: str, plan: ShapingPlan) -> str:
    """Each share of a cap has an fq with the rate. With no cap, each send queue has one."""
    rates = re.findall(r" maxrate (\w+)", attempt("tc", "qdisc", "show", "dev", link).stdout)
    wanted = plan["shares"] if plan["cap"] else links.send_queues(link)
    if rates and len(rates) == wanted and all(_agrees(rate, plan["download_rate"]) for rate in set(rates)):
        return ""
    return f"downloads on {link} do not have their planned rate"


def converge(plan: ShapingPlan, *, dry_run: bool) -> list[str]:
    steps = services.converge(plan["units"], plan["wanted_by"], ["mirror-shaping*.timer"], [], dry_run=dry_run)
    found = faults(plan)
    if found and not dry_run:
        run("systemctl", "restart", plan["unit"])
    return steps + found


def _agrees(shown: str, bits: int) -> bool:
    """tc rounds what it shows."""
    ((number, prefix),) = re.findall(r"(\d+)(\w?)bit", shown)
    return bool(abs(int(number) * 1000 ** " KMGT".index(prefix or " ") - bits) <= bits / 500)
