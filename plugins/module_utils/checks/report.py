"""Run every role's check, and sum the node up."""

from collections.abc import Callable, Iterator
from typing import Any

from . import daemons, monitoring, nfs, services, storage, traffic, tuning, web
from .finding import DRIFT, IN_FORCE, NOT_SETTABLE, OVERRIDDEN, PENDING, WARNING, Finding

CHECKS: dict[str, Callable[[dict[str, Any]], Iterator[Finding]]] = {
    "network": nfs.network,
    "nfs_client": nfs.client,
    "nfs_server": nfs.server,
    "raid": storage.raid,
    "cache_disk": storage.cache_disk,
    "filesystem": storage.filesystem,
    "sysctl": tuning.sysctl,
    "limits": tuning.limits,
    "lighttpd": web.server,
    "apache": web.server,
    "tls": services.tls,
    "rsyncd": daemons.rsyncd,
    "ftp": daemons.ftp,
    "sync": services.sync,
    "edge": services.units,
    "firewall": traffic.rules,
    "shaping": traffic.shaping,
    "hotlink": traffic.hotlink,
    "monitoring": monitoring.monitoring,
}


def check(plans: dict[str, dict[str, Any]]) -> dict[str, list[str]]:
    """Each finding's text, by status."""
    if "nfs_client" in plans and (fault := nfs.fault(plans["nfs_client"])):
        found = [Finding(DRIFT, fault)]  # Any other check would wait for the tree without end.
    else:
        found = list(dict.fromkeys(finding for role, plan in plans.items() for finding in CHECKS[role](plan)))
    statuses = (IN_FORCE, PENDING, NOT_SETTABLE, WARNING, OVERRIDDEN, DRIFT)
    return {status: [finding.text for finding in found if finding.status == status] for status in statuses}


def summary(plans: dict[str, dict[str, Any]], findings: dict[str, list[str]]) -> list[str]:
    servers = [plan for plan in plans.values() if "server" in plan]
    lines = [
        f"URL       {url}/ serves {'a cache of its origin' if plan.get('origins') else plan['root']}"
        for plan in plans.values()
        for url in plan.get("urls", [])
    ]
    lines += [f"Health    {url}/.mirror/health" for server in servers for url in server["urls"][:1]]
    lines += [f"Metrics   http://{plan['listen']}/metrics" for plan in plans.values() if plan.get("listen")]
    lines += [f"Layout    {line}" for plan in plans.values() for line in plan.get("described", [])]
    lines += [f"Capacity  {server['downloads']:,} downloads at once, on {server['server']}" for server in servers]
    lines += services.sync_summary(plans["sync"]) if "sync" in plans else []
    lines += [f"Verified  {len(findings[IN_FORCE])} settings and downloads"]
    lines += [f"Warning   {text}" for text in findings[WARNING] + findings[OVERRIDDEN]]
    lines += [f"Pending   {text}" for text in findings[PENDING] or ["nothing"]]
    if findings[NOT_SETTABLE]:
        lines += [f"Not settable here: {', '.join(findings[NOT_SETTABLE])}"]
    return lines
