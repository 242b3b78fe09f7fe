"""Bring a web server in line with its files, cutting no download unless the operator allows it."""

import socket
import time
from dataclasses import dataclass, field

from ..plans.web import Descriptor, WebPlan
from . import sockets, systemd, web
from .system import HostError, attempt, run


@dataclass
class Rollout:
    commands: list[list[str]] = field(default_factory=list)  # arguments of systemctl
    pending: list[str] = field(default_factory=list)


def decide(plan: WebPlan, needs: web.Needs, open_downloads: int) -> Rollout:
    rollout = Rollout()
    wanted = [("disable", needs.disable), ("reenable", needs.enable)]
    reasons = needs.cutting + needs.old_code
    if reasons and (plan["allow_restart"] or not open_downloads):
        everything = [pattern for server in plan["servers"] for pattern in server["all_units"]]
        wanted += [("stop", everything), ("start", [plan["server"]["unit"], *plan["workers"]])]
    else:
        rollout.pending = reasons
        wanted += [("reload", needs.reload), ("start", needs.start)]
    rollout.commands = [[verb, *dict.fromkeys(units)] for verb, units in wanted if units]
    return rollout


def roll_out(plan: WebPlan, *, dry_run: bool) -> Rollout:
    if not dry_run and any(unit["NeedDaemonReload"] == "yes" for unit in systemd.show("mirror-*").values()):
        run("systemctl", "daemon-reload")
    needs = web.needs(plan)
    if needs.old_code and not dry_run:
        _try_new_code(plan["server"])
    rollout = decide(plan, needs, sockets.open_connections(plan["user"]) if needs.cutting or needs.old_code else 0)
    if dry_run or not rollout.commands:
        return rollout
    attempt("systemctl", "reset-failed", "mirror-*")
    try:
        for command in rollout.commands:
            run("systemctl", *command)
        _wait_for_answer((web.listening(plan["servers"]) or plan)["port"])
    except HostError as error:
        log = attempt("journalctl", "--no-pager", "--output=cat", "--lines=15", "--unit=mirror-*").stdout
        raise HostError(
            f"The web server did not come up. {str(error).splitlines()[0]}\nIts journal ends:\n{log}"
        ) from error
    return rollout


def _try_new_code(server: Descriptor) -> None:
    if (done := attempt("sh", "-c", web.validation(server))).returncode:
        raise HostError(
            f"The upgraded {server['title']} refuses its configuration, so the old one goes on serving. "
            f"Mend what it names, and run site again.\n{done.stdout}{done.stderr}".strip()
        )


def _wait_for_answer(port: int) -> None:
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline:
        try:
            with socket.create_connection(("127.0.0.1", port), timeout=10) as connection:
                connection.sendall(b"HEAD /.mirror/header.html HTTP/1.0\r\n\r\n")
                if connection.recv(1024):
                    return
        except OSError:
            time.sleep(0.3)
    raise HostError(f"The web server does not answer on port {port}.")
