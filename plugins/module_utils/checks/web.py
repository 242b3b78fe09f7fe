"""Read back a web server from its processes, its status page and the configuration that it loaded."""

import hashlib
import os
import pwd
import re
import time
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path

from ..host import mounts, outdated, systemd, web
from ..host.system import attempt, read
from ..plans.web import DirectiveCheck, StatusCheck, WebPlan
from .downloads import Listener, downloads, fetch, listeners
from .edge import through_edge
from .finding import BEYOND_SITE, DRIFT, NOT_SETTABLE, PENDING, WARNING, Finding, compare
from .services import units
from .updates import code

HEALTH = "/.mirror/health"
ALLOW = "It waits for a run with no download open, or with mirror_allow_restart: true."
RELOAD = "`systemctl reload {}` brings the new, and cuts no download"
RESTART = "It needs a restart, which waits until no download is open, or for a run with mirror_allow_restart: true"


def server(plan: WebPlan) -> Iterator[Finding]:
    needs = web.needs(plan)
    yield from (Finding(DRIFT, f"{unit} would not start at boot") for unit in needs.enable)
    yield from (Finding(DRIFT, f"{unit} is not running") for unit in needs.start)
    yield from (Finding(DRIFT, f"{unit} has not loaded its changed configuration") for unit in needs.reload)
    yield from (Finding(PENDING, f"A restart is needed: {reason}. {ALLOW}") for reason in needs.cutting)
    yield from _edits(plan)
    mounted = [mount.path for mount in mounts.live()]
    yield from (Finding(DRIFT, f"{path} is not mounted") for path in plan["required_mounts"] if path not in mounted)
    if plan["kernel_tls"]:
        yield compare("the kernel's TLS", "loaded" if os.path.exists("/proc/net/tls_stat") else "not loaded", "loaded")
    if needs.start:
        return
    if_different = PENDING if needs.cutting else DRIFT
    live = plan
    if needs.cutting and (old := web.listening(plan["servers"])):
        live = {**plan, **old, "public": False}
    port = live["port"]
    yield from through_edge(live) if plan["origins"] else downloads(live)
    if needs.rival_runs:
        return
    states = systemd.show(*plan["workers"])
    for unit in plan["workers"]:
        yield from _process(plan, unit, states[unit]["MainPID"], if_different)
        what_next = RELOAD.format(unit) if plan["server"]["reload_takes_new_code"] else RESTART
        yield code(unit, outdated.replaced_files(states[unit]["MainPID"]), what_next)
    try:
        page = fetch(Listener("127.0.0.1", port), plan["server"]["status_url"]).text
        yield from _replacement(live)
    except (OSError, HTTPException):
        return  # The downloads have reported it.
    yield from _health(plan, port, if_different)
    status = dict(re.findall(r"^(\w+): (.*)$", page, re.M))
    yield from (_status(check, status, if_different) for check in plan["status_checks"])
    yield from (_directive(check, plan["workers"][0], if_different) for check in plan["directive_checks"])


def _edits(plan: WebPlan) -> Iterator[Finding]:
    """Once the server has loaded an edited file, only the record of what `site` wrote can tell."""
    fix = f"site puts it back; lines of your own go in {plan['server']['name']}_extra_config"
    for digest, path in re.findall(r"^(\w+)  (.+)$", read(plan["record"]), re.M):
        if not os.path.isfile(path):
            yield Finding(DRIFT, f"{path} is missing")
        elif hashlib.sha256(Path(path).read_bytes()).hexdigest() != digest:
            yield Finding(DRIFT, f"{path} has been edited. {fix}")


def _replacement(plan: WebPlan) -> Iterator[Finding]:
    if plan["hotlink"] and (path := plan["hotlink"]["replacement"]):
        status = fetch(listeners(plan)[0], path, {"Range": "bytes=0-0"}).status
        if status >= 400 and status != 416:  # An empty file has no first byte.
            fix = "Put that file in the tree, or correct mirror_hotlink_replacement"
            yield Finding(BEYOND_SITE, f"Hot-links are sent to {path}, which gives status {status}. {fix}")


def _health(plan: WebPlan, port: int, if_different: str) -> Iterator[Finding]:
    yield from units(plan)
    if os.path.exists(f"{plan['shared']}/drained"):
        yield Finding(WARNING, "This host is drained, so its health URL fails. `mirrorctl undrain` ends that")
        return
    if attempt("/usr/local/libexec/mirror-health", "check", *plan["watched"]).returncode:
        yield Finding(WARNING, f"{plan['root']} has no file to serve yet, so the health URL fails")
        return
    deadline = time.monotonic() + (20 if if_different == DRIFT else 0)  # The tree is looked at every few seconds.
    while (status := fetch(Listener("127.0.0.1", port), HEALTH).status) != 200 and time.monotonic() < deadline:
        time.sleep(1)
    yield compare(f"the status of {HEALTH}", status, 200, if_different)


def _process(plan: WebPlan, unit: str, pid: str, if_different: str) -> Iterator[Finding]:
    status = dict(re.findall(r"^(\w+):\s+(\S+)", read(f"/proc/{pid}/status"), re.M))
    if not status:
        yield Finding(if_different, f"{unit} has no process")
        return
    yield compare(f"the user of {unit}", pwd.getpwuid(int(status["Uid"])).pw_name, plan["user"], if_different)
    soft = int(systemd.limits_of(pid)["open files"][0])
    wanted = plan["descriptors"]
    yield compare(f"the limit on open files of {unit}", min(soft, wanted), wanted, if_different)
    if not plan["sandbox"]:
        yield Finding(NOT_SETTABLE, "the sandbox's own view of the filesystem")
        return
    yield _system_files(unit, pid, if_different)
    rows = [line.split(" ") for line in read(f"/proc/{pid}/mountinfo").splitlines()]
    modes = [row[5].partition(",")[0] for row in rows if row[4] == plan["root"]]
    yield compare(f"the tree, to {unit},", modes[-1] if modes else "missing", "ro", if_different)


def _system_files(unit: str, pid: str, if_different: str) -> Finding:
    try:
        os.stat(f"/proc/{pid}/root/etc/shadow")
    except PermissionError:
        return Finding(NOT_SETTABLE, f"what {unit} sees of the system's files (not checkable without SYS_PTRACE)")
    except OSError:
        return compare(f"the system's files, to {unit},", "hidden", "hidden")
    return compare(f"the system's files, to {unit},", "visible", "hidden", if_different)


def _status(check: StatusCheck, page: dict[str, str], if_different: str) -> Finding:
    values = [page.get(key, "") for key in check["keys"]]
    live: object = " ".join(values)
    if check["test"] == "adds up to":
        live = sum(int(value or 0) for value in values)
    elif check["test"] == "is at least as long as":
        live = min(len("".join(values)), int(check["wanted"]))
    return compare(check["subject"], live, check["wanted"], if_different)


def _directive(check: DirectiveCheck, unit: str, if_different: str) -> Finding:
    """Read the copy of the file that it loaded. A later line for the same thing is the operator's own."""
    values = re.findall(rf"^ *{re.escape(check['name'])}[ =]+([^\s;]+)", web.loaded(unit, check["file"]), re.M)
    return compare(check["name"], values[0] if values else "not set", check["wanted"], if_different)
