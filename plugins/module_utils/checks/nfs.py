"""Read back the NFS server, the NFS mount and the storage LAN."""

from collections.abc import Iterator

from ..host import exports, links, mounts, mtu, nfs, services
from ..plans.common import Off
from ..plans.nfs import NetworkPlan, NfsClientPlan, NfsServerPlan
from .finding import DRIFT, IN_FORCE, NOT_SETTABLE, PENDING, WARNING, Finding, compare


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
    if not services.is_enabled("mirror-mount.service", ["multi-user.target"]):
        yield Finding(DRIFT, "mirror-mount.service would not start at boot")
    if mount := nfs.mounted_at(plan["root"]):
        wait = "It waits for a run while the tree is not in use, or with mirror_allow_restart: true."
        differences = nfs.differences(mount, plan)
        yield from (Finding(PENDING, f"A new mount is needed: {text}. {wait}") for text in differences)
        if not differences:
            yield Finding(IN_FORCE, f"{mount.path} is mounted {','.join(plan['options'])}")
        yield compare(f"the read-ahead of {mount.path}", nfs.read_ahead(mount)[1], plan["read_ahead_kb"])


def network(plan: NetworkPlan) -> Iterator[Finding]:
    if (plan["mtus"] or plan["rings"]) and not services.is_enabled(plan["unit"], ["multi-user.target"]):
        yield Finding(DRIFT, f"{plan['unit']} would not start at boot")
    yield from (compare(f"the MTU of {link}", mtu.live(link), size) for link, size in plan["mtus"].items())
    # Each client proves its own path. A back-end's other clients may be down, or not built yet.
    for peer, link in () if plan["is_backend"] else plan["peers"].items():
        if links.answers(peer, plan["mtus"][link]):
            yield Finding(IN_FORCE, f"frames of {plan['mtus'][link]} bytes reach {peer}")
        else:
            status = DRIFT if links.answers(peer) else WARNING
            yield Finding(status, f"{peer} does not answer a ping of {plan['mtus'][link]} bytes on {link}")
    for link, size in plan["rings"].items():
        rings = links.rings(link, size)
        if not rings:
            yield Finding(NOT_SETTABLE, f"the rings of {link}")
        for ring, (now, wanted) in rings.items():
            if now != wanted and link in plan["lifelines"]:
                yield Finding(PENDING, f"The {ring} ring of {link} waits for a reboot, as the link carries SSH.")
            else:
                yield compare(f"the {ring} ring of {link}", now, wanted)
