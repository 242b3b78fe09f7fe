"""Read back a web server from its processes, its status page and the configuration that it loaded."""

import pwd
import re
import time
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from typing import Any

from ..host import mounts, systemd, web
from ..host.system import attempt, read
from .downloads import Listener, downloads, fetch
from .edge import through_edge
from .finding import DRIFT, NOT_SETTABLE, PENDING, WARNING, Finding, compare
from .services import units

HEALTH = "/.mirror/health"
ALLOW = "It waits for a run with no download open, or with mirror_allow_restart: true."


def server(plan: dict[str, Any]) -> Iterator[Finding]:
    needs = web.needs(plan)
    yield from (Finding(DRIFT, f"{unit} would not start at boot") for unit in needs.enable)
    yield from (Finding(DRIFT, f"{unit} is not running") for unit in needs.start)
    yield from (Finding(DRIFT, f"{unit} has not loaded its changed configuration") for unit in needs.reload)
    yield from (Finding(PENDING, f"A restart is needed: {reason}. {ALLOW}") for reason in needs.cutting)
    mounted = [mount.path for mount in mounts.live()]
    yield from (Finding(DRIFT, f"{path} is not mounted") for path in plan["required_mounts"] if path not in mounted)
    if needs.start:
        return
    if_different = PENDING if needs.cutting else DRIFT
    port, root = web.serving() if needs.cutting else (plan["port"], plan["root"])
    still = {"public": False, "https_port": web.serving_tls()} if needs.cutting else {}
    yield from (through_edge if plan["origins"] else downloads)({**plan, "port": port, "root": root, **still})
    if needs.rival_runs:
        return
    states = systemd.show(*plan["workers"])
    for unit in plan["workers"]:
        yield from _process(plan, unit, states[unit]["MainPID"], if_different)
    try:
        page = fetch(Listener("127.0.0.1", port), "/.mirror/status?auto").text
    except (OSError, HTTPException):
        return  # The downloads have reported it.
    yield from _health(plan, port, if_different)
    status = dict(re.findall(r"^(\w+): (.*)$", page, re.M))
    yield from (_apache if plan["server"] == "apache" else _lighttpd)(plan, status, if_different)


def _health(plan: dict[str, Any], port: int, if_different: str) -> Iterator[Finding]:
    yield from units(plan)
    if attempt("/usr/local/libexec/mirror-health", "check", *plan["watched"]).returncode:
        yield Finding(WARNING, f"{plan['root']} has no file to serve yet, so the health URL fails")
        return
    deadline = time.monotonic() + (20 if if_different == DRIFT else 0)  # The tree is looked at every few seconds.
    while (status := fetch(Listener("127.0.0.1", port), HEALTH).status) != 200 and time.monotonic() < deadline:
        time.sleep(1)
    yield compare(f"the status of {HEALTH}", status, 200, if_different)


def _process(plan: dict[str, Any], unit: str, pid: str, if_different: str) -> Iterator[Finding]:
    status = dict(re.findall(r"^(\w+):\s+(\S+)", read(f"/proc/{pid}/status"), re.M))
    if not status:
        yield Finding(if_different, f"{unit} has no process")
        return
    yield compare(f"the user of {unit}", pwd.getpwuid(int(status["Uid"])).pw_name, plan["user"], if_different)
    soft = int(systemd.limits_of(pid)["open files"][0])
    wanted = plan.get("max_fds", plan["open_files"])
    yield compare(f"the limit on open files of {unit}", min(soft, wanted), wanted, if_different)
    if not plan["sandbox"]:
        yield Finding(NOT_SETTABLE, "the sandbox's own view of the filesystem")
        return
    is_hidden = not Path(f"/proc/{pid}/root/etc/shadow").exists()
    yield compare(f"the system's files, to {unit},", "hidden" if is_hidden else "visible", "hidden", if_different)
    rows = [line.split(" ") for line in read(f"/proc/{pid}/mountinfo").splitlines()]
    modes = [row[5].partition(",")[0] for row in rows if row[4] == plan["root"]]
    yield compare(f"the tree, to {unit},", modes[-1] if modes else "missing", "ro", if_different)


def _apache(plan: dict[str, Any], status: dict[str, str], if_different: str) -> Iterator[Finding]:
    yield compare("Apache's MPM", status.get("ServerMPM"), plan["mpm"], if_different)
    slots = min(len(status.get("Scoreboard", "")), plan["max_workers"])  # Draining processes add their own.
    yield compare("MaxRequestWorkers", slots, plan["max_workers"], if_different)
    yield _directive(plan, "startup.conf", "ServerLimit", plan["server_limit"], if_different)
    yield _directive(plan, "server.conf", "EnableSendfile", "On" if plan["sendfile"] else "Off", if_different)


def _lighttpd(plan: dict[str, Any], status: dict[str, str], if_different: str) -> Iterator[Finding]:
    slots = int(status.get("BusyServers", 0)) + int(status.get("IdleServers", 0))
    yield compare("max-connections", slots, plan["max_connections"])
    backend = '"sendfile"' if plan["sendfile"] else '"writev"'
    yield _directive(plan, "server.conf", "server.network-backend", backend, DRIFT)


def _directive(plan: dict[str, Any], file: str, name: str, wanted: object, if_different: str) -> Finding:
    """For what a server does not report, read the copy of the file that it loaded."""
    values = re.findall(rf"^{re.escape(name)}[ =]+(\S+)", web.loaded(plan["workers"][0], file), re.M)
    return compare(name, values[-1] if values else "not set", wanted, if_different)
