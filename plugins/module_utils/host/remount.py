"""Bring the tree's NFS mount in line with its plan, cutting no download unless the operator allows it."""

import time
from dataclasses import dataclass, field
from pathlib import Path

from ..plans.nfs import NfsClientPlan
from . import mounts, nfs, sockets, systemd
from .system import HostError, attempt, run

# Each holds the tree open for as long as it runs.
USERS = ("mirror-rsyncd@*.service", "mirror-ftp@*.service", "mirror-sync@*.service")
IDENTITY = Path("/sys/module/nfs/parameters/nfs4_unique_id")
WEB_USER = "www-data"


@dataclass
class Outcome:
    steps: list[str] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)


def converge(plan: NfsClientPlan, *, dry_run: bool) -> Outcome:
    outcome, root = Outcome(), plan["root"]
    mount = nfs.mounted_at(root)
    fault, differences = (nfs.fault(mount), nfs.differences(mount, plan)) if mount else ("", [])
    if fault.endswith(nfs.SILENT) and not (differences and plan["allow_restart"]):
        fix = "To mount it anew instead, set mirror_allow_restart: true." if differences else "Then run again."
        raise HostError(f"{root} {fault}. Bring that server back: downloads wait for it. {fix}")
    if [entry.line for entry in mounts.fstab() if entry.path == root] != [plan["line"]]:
        outcome.steps.append(f"record {root} in /etc/fstab")
        if not dry_run:
            mounts.record(root, plan["line"])
            run("systemctl", "daemon-reload")
    elif not nfs.has_unit(plan):
        outcome.steps.append(f"have systemd make {plan['mount_unit']} from /etc/fstab again")
        if not dry_run:
            run("systemctl", "daemon-reload")
    if not mount or fault or (differences and (plan["allow_restart"] or not _is_in_use())):
        outcome.steps.append(f"mount {root} from {plan['source']}")
        if not dry_run:
            _mount_anew(plan, force=bool(fault))
    if mount := nfs.mounted_at(root):
        outcome.pending = nfs.differences(mount, plan)
        knob, live = nfs.read_ahead(mount)
        if live != str(plan["read_ahead_kb"]):
            outcome.steps.append(f"read {plan['read_ahead_kb']} KiB ahead on {root}")
            if not dry_run:
                knob.write_text(str(plan["read_ahead_kb"]))
    return outcome


def _is_in_use() -> bool:
    states = {unit["ActiveState"] for unit in systemd.show(*USERS).values()}
    return bool(states & {"active", "activating"}) or sockets.open_connections(WEB_USER) > 0


def _mount_anew(plan: NfsClientPlan, *, force: bool) -> None:
    """The services are bound to the mount's unit, so they stop and start with it."""
    unit, since = plan["mount_unit"], int(time.time())
    if IDENTITY.exists():  # The module was loaded before modprobe was given this.
        IDENTITY.write_text(plan["identity"])
    if force:
        attempt("umount", "--lazy", "--force", "--no-canonicalize", "--internal-only", plan["root"])
    attempt("systemctl", "stop", unit)  # It fails if someone's shell is in the tree. The change is then pending.
    attempt("systemctl", "reset-failed", unit)
    if attempt("systemctl", "start", unit).returncode:
        log = attempt("journalctl", "--output=cat", f"--since=@{since}", f"--unit={unit}", "--lines=6").stdout
        raise HostError(
            f"{plan['root']} could not be mounted from {plan['source']}. Check that the server is up, and that the "
            f"site playbook has run on it.\n{log}"
        )
    run("udevadm", "settle")  # Its rule sets the read-ahead.
