"""Scrape the exporter, and look for what listens or runs unasked."""

from collections.abc import Iterator
from http.client import HTTPException
from time import monotonic, sleep

from ..host import sockets
from ..plans.traffic import MetricsPlan, MonitoringPlan
from .downloads import Listener, fetch
from .finding import DRIFT, IN_FORCE, WARNING, Finding
from .traffic import left_over, log_reader

# They listen for the system's own sake, some on ports that change.
USUAL = {"sshd", "dhclient", "dhcpcd", "systemd-network", "systemd-timesyn", "NetworkManager", "chronyd", "ntpd"}
NFS = {"rpcbind", "rpc.mountd", "rpc.statd"}


def monitoring(plan: MonitoringPlan) -> Iterator[Finding]:
    yield from (Finding(DRIFT, f"{unit} is not disabled") for unit in plan["to_disable"])
    yield from _strangers(plan)
    if metrics := plan["metrics"]:
        yield from log_reader("metrics", metrics)
        if metrics["listen"]:
            yield _scrape(metrics)
    elif not plan["to_disable"]:
        yield from left_over("monitoring", is_installed=plan["needed"])


def _strangers(plan: MonitoringPlan) -> Iterator[Finding]:
    holders = sockets.holders()
    for each in sockets.public_listeners():
        programs = holders.get(each.inode, [])
        is_nfs = plan["has_nfs"] and (not programs or NFS.intersection(programs))
        is_listed = any(first <= each.port <= last for first, last in plan["expected"][each.kind])
        if not (is_nfs or is_listed or USUAL.intersection(programs)):
            who = ascii(programs[0]) if programs else "The kernel"
            fix = "Stop it, or list the port in monitoring_expected_ports"
            yield Finding(WARNING, f"{who} listens on port {each.port}/{each.kind}, which is not the mirror's. {fix}")


def _scrape(plan: MetricsPlan) -> Finding:
    address = "127.0.0.1" if plan["address"] in ("::", "0.0.0.0") else plan["address"]
    deadline = monotonic() + 60  # Both services may just have started.
    while True:
        try:
            if "\nmirror_metrics_" in fetch(Listener(address, plan["port"]), "/metrics?collect[]=textfile").text:
                return Finding(IN_FORCE, f"{plan['listen']} gives the mirror's metrics")
            # The first reading of a long log takes minutes.
            fault = Finding(WARNING, f"{plan['listen']} does not give the mirror's metrics yet")
        except (OSError, HTTPException) as error:
            fault = Finding(DRIFT, f"the exporter on {plan['listen']} does not answer: {error}")
        if monotonic() > deadline:
            return fault
        sleep(1)
