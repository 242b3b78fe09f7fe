"""Read back the storage LAN's MTU, and the cards' rings."""

from collections.abc import Iterator

from ..host import links, mtu, services
from ..plans.nfs import NetworkPlan
from .finding import DRIFT, IN_FORCE, NOT_SETTABLE, PENDING, WARNING, Finding, compare


def network(plan: NetworkPlan) -> Iterator[Finding]:
    if (plan["mtus"] or plan["rings"]) and not services.is_enabled(plan["unit"], ["multi-user.target"]):
        yield Finding(DRIFT, f"{plan['unit']} would not start at boot")
    yield from (compare(f"the MTU of {link}", mtu.live(link), size) for link, size in plan["mtus"].items())
    for link, size in plan["mtus"].items():
        for lower in plan["below"][link]:
            if mtu.live(lower) < size:
                yield Finding(DRIFT, f"the MTU of {lower} is {mtu.live(lower)}, and {link} on top of it needs {size}")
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
