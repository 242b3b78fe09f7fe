"""Read back the timers, the syncs and the certificate."""

import json
import pwd
import re
import ssl
from collections.abc import Iterator
from typing import Any

from ..host import services, web
from ..host.system import attempt, read, run
from ..plans.common import Units
from ..plans.sync import SyncPlan
from ..plans.web import TlsPlan
from .finding import DRIFT, IN_FORCE, PENDING, WARNING, Finding, compare

WARN_DAYS = 14
TROUBLES = {
    "failed": "The last sync of {} failed.",
    "held": "Part of {} is held back.",
    "stale": "{} is out of date.",
    "damaged": "{} is damaged.",
}


def units(plan: Units) -> Iterator[Finding]:
    needs = services.needs(plan["units"], plan["wanted_by"])
    for unit in plan["units"]:
        if unit in needs["restart"]:
            yield Finding(DRIFT, f"{unit} is not running, or not with its present settings")
        elif unit in needs["reenable"]:
            yield Finding(DRIFT, f"{unit} would not start at boot")
        else:
            yield Finding(IN_FORCE, f"{unit} is running")


def sync(plan: SyncPlan) -> Iterator[Finding]:
    """An upstream that fails is no fault of the node's, so it is only a warning."""
    if not plan["needed"]:
        return
    yield from units(plan)
    if json.loads(read("/etc/mirror/sync.json") or "{}") != plan["config"]:
        yield Finding(DRIFT, "/etc/mirror/sync.json is not as the inventory says")
        return
    if plan["uid"]:
        yield compare(f"the user id of {plan['user']}", pwd.getpwnam(plan["user"]).pw_uid, plan["uid"])
    report = _status() if plan["syncs"] else {"repositories": [], "abandoned": []}
    for status in report["repositories"]:
        if status["last_result"] in TROUBLES:
            yield Finding(WARNING, f"{TROUBLES[status['last_result']].format(status['name'])} {status['message']}")
    for directory in report["abandoned"]:
        path = ascii(f"{plan['root']}/{directory}")
        fix = "Put it back in mirror_repositories, or delete it. To keep it as your own, remove .~tmp~ from it"
        yield Finding(WARNING, f"{path} has left the inventory. It is still served, and no longer updated. {fix}")


def sync_summary(plan: SyncPlan) -> list[str]:
    repositories = plan["config"]["repositories"]
    if not repositories:
        return []
    if not plan["syncs"]:
        return [f"Sync      by {plan['config']['synced_by']}"]
    keys = {read(f"{each['ssh_key']}.pub") for one in repositories for each in one["upstreams"] if each["ssh_key"]}
    states = ", ".join(f"{status['name']} ({status['state']})" for status in _status()["repositories"])
    return [f"Sync      {states}; see `mirrorctl status`", *(f"SSH key   {key}" for key in sorted(keys) if key)]


def _status() -> dict[str, Any]:
    return dict(json.loads(run("mirrorctl", "status", "--json")))


def tls(plan: TlsPlan) -> Iterator[Finding]:
    yield from units(plan)
    wanted = re.search("-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----", read(plan["certificate"]), re.S)
    if not wanted:
        yield Finding(DRIFT, f"there is no certificate in {plan['certificate']}")
        return
    if attempt("openssl", "x509", "-in", plan["certificate"], "-checkend", str(WARN_DAYS * 86400)).returncode:
        yield Finding(WARNING, f"The certificate {plan['certificate']} ends within {WARN_DAYS} days, or has ended")
    for name in plan["names"]:
        if "NOT match" in attempt("openssl", "x509", "-in", plan["certificate"], "-noout", "-checkhost", name).stdout:
            yield Finding(WARNING, f"The certificate {plan['certificate']} is not for {name}")
    server = web.listening(plan["servers"])
    if server and (port := server["https_port"]):  # Otherwise the web server's own check says why not.
        try:
            served = ssl.get_server_certificate(("127.0.0.1", port), timeout=60)
        except OSError:
            return  # So it does here.
        if ssl.PEM_cert_to_DER_cert(served) == ssl.PEM_cert_to_DER_cert(wanted[0]):
            yield Finding(IN_FORCE, f"port {port} presents {plan['certificate']}")
        else:
            status = PENDING if any(map(web.reload_waits, plan["servers"])) else DRIFT
            yield Finding(status, f"port {port} presents another certificate than {plan['certificate']}")
