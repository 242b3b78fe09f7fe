"""Read back the NFS server and the NFS mount."""

from collections.abc import Iterator

from ..host import exports, mounts, nfs, services
from ..plans.common import Off
from ..plans.nfs import NfsClientPlan, NfsServerPlan
from .finding import DRIFT, IN_FORCE, PENDING, Finding, compare


def server(plan: NfsServerPlan | Off) -> Iterator[Finding]:
    if plan["wanted"] is False:
        if plan["needed"]:
            yield Finding(DRIFT, f"{exports.FILE} still exports the tree")
        return
    needs = exports.needs(plan)
    yield from (Finding(DRIFT, fault) for fault in needs.commands)
    wait = "It waits for a run with mirror_allow_restart: true."
    yield from (Finding(PENDING, f"A restart is needed: {reason}. {wait}") for reason in needs.pending)
    if not needs.commands:
        yield from (Finding(IN_FORCE, f"{plan['root']} is exported to {client}") for client in plan["exports"])


def fault(plan: NfsClientPlan) -> str:
    """What keeps the tree from being read at all."""
    mount = nfs.mounted_at(plan["root"])
    found = nfs.fault(mount) if mount else f"is not mounted from {plan['source']}"
    return found and f"{plan['root']} {found}"


def client(plan: NfsClientPlan) -> Iterator[Finding]:
    is_recorded = plan["line"] in (entry.line for entry in mounts.fstab())
    if not is_recorded:
        yield Finding(DRIFT, f"/etc/fstab does not mount {plan['root']} as planned")
    elif not nfs.has_unit(plan):
        yield Finding(DRIFT, f"systemd has lost {plan['mount_unit']}, and could not mount the tree again")
    if not services.is_enabled("mirror-mount.service", ["multi-user.target"]):
        yield Finding(DRIFT, "mirror-mount.service would not start at boot")
    if mount := nfs.mounted_at(plan["root"]):
        wait = "It waits for a run while the tree is not in use, or with mirror_allow_restart: true."
        differences = nfs.differences(mount, plan)
        yield from (Finding(PENDING, f"A new mount is needed: {text}. {wait}") for text in differences)
        if not differences:
            yield Finding(IN_FORCE, f"{mount.path} is mounted {','.join(plan['options'])}")
        yield compare(f"the read-ahead of {mount.path}", nfs.read_ahead(mount)[1], plan["read_ahead_kb"])
