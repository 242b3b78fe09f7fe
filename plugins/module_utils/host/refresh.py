"""Put upgraded code in force wherever that cuts no download, and write metrics of what still waits.

mirror-updates.service runs this on the node, after each run of apt and on a timer.
"""

import json
import logging
import os
from dataclasses import dataclass, field
from pathlib import Path

from ..plans.updates import Watch
from . import outdated, reboot, sockets
from .system import HostError, attempt, read, replace

SETTINGS = "/etc/mirror/updates.json"


@dataclass
class Outcome:
    commands: list[list[str]] = field(default_factory=list)  # arguments of systemctl
    failures: list[str] = field(default_factory=list)


def refresh(watch: Watch, *, dry_run: bool) -> Outcome:
    outcome = Outcome() if _dpkg_runs() else _decide(watch)
    if dry_run:
        return outcome
    for command in outcome.commands:
        if (done := attempt("systemctl", *command)).returncode:
            outcome.failures.append(f"`systemctl {' '.join(command)}` failed: {done.stderr.strip()}")
    if watch["metrics"] and Path(watch["metrics"]).parent.is_dir():
        replace(watch["metrics"], _metrics(watch))
    return outcome


def _decide(watch: Watch) -> Outcome:
    outcome = Outcome()
    units: dict[str, list[str]] = {"try-restart": [], "reload": []}
    for service in outdated.services(watch["services"]):
        cure = service.watched["cure"]
        if not service.replaced or cure in ("next connection", "operator"):
            continue
        if (done := attempt("sh", "-c", service.watched["validate"])).returncode:
            said = f"{done.stdout}{done.stderr}".strip()
            outcome.failures.append(f"{service.unit} keeps its old code, as the new refuses its configuration: {said}")
        elif cure == "reload":
            units["reload"].append(service.unit)
        elif cure == "restart" or not sockets.open_connections(watch["web_user"]):
            units["try-restart"].append(service.unit)
    outcome.commands = [[verb, *names] for verb, names in units.items() if names]
    return outcome


def _dpkg_runs() -> bool:
    """A server's program and its modules may then be of different versions."""
    with open("/var/lib/dpkg/lock", "ab") as lock:
        try:
            os.lockf(lock.fileno(), os.F_TEST, 0)
        except OSError:
            return True
    return False


def _metrics(watch: Watch) -> str:
    known = (service for service in outdated.services(watch["services"]) if service.replaced is not None)
    lines = [
        "# HELP mirror_restart_pending Whether the service runs code that an upgrade has replaced.",
        "# TYPE mirror_restart_pending gauge",
        *(f"mirror_restart_pending{{unit={json.dumps(each.unit)}}} {int(bool(each.replaced))}" for each in known),
        "# HELP mirror_reboot_pending Whether a new kernel, or another upgrade, waits for a reboot.",
        "# TYPE mirror_reboot_pending gauge",
        f"mirror_reboot_pending {int(bool(reboot.reason()))}",
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    outcome = refresh(json.loads(read(SETTINGS)), dry_run=False)
    for command in outcome.commands:
        logging.info("For upgraded code: systemctl %s", " ".join(command))
    if outcome.failures:
        raise HostError("\n".join(outcome.failures))


if __name__ == "__main__":
    main()
