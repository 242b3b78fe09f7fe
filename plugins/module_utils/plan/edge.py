"""An edge's origins, and the edge role's plan: following their change lists."""

from typing import Any

from ..host.facts import Host
from ..storage.model import HTTP_CACHE
from . import parse, quantities, serving
from .inputs import Inputs
from .inventory import Inventory
from .networks import bracketed
from .planner import Planner

_FIX = "Use a URL such as http://mirror.example.org, with no user, query or escape in it."
_url = parse.matching(r"(?i:https?)://([\w.-]+|\[[0-9a-fA-F:]+])(:\d{1,5})?(/[\w.~+-]*)*", _FIX)


def _origin(raw: Any) -> str:
    typed = parse.text(raw)
    scheme, rest = _url(typed if "://" in typed else f"http://{typed}").split("://")
    return f"{scheme.lower()}://{rest.rstrip('/')}"


def origins(inputs: Inputs, key: str, inventory: Inventory) -> list[str]:
    """Those that the operator names, or on an edge, the hosts that serve a tree."""
    if inputs.is_set(key):
        return list(dict.fromkeys(inputs.get(key, parse.each(_origin))))
    found = []
    for name in inventory.part.servers if inventory.part.is_edge else ():
        theirs = inventory.of(name)
        protocol = theirs.get("mirror_protocols", serving.protocols)[0]
        if protocol == "http":
            found.append(serving.url(protocol, bracketed(inventory.reached_as(name)), _port(theirs, protocol)))
        elif protocol == "https":  # by the name in its certificate
            public = theirs.optional("mirror_name", serving.host_name) or name
            found.append(serving.url(protocol, public, _port(theirs, protocol)))
    try:
        found = list(dict.fromkeys(map(_origin, found)))
    except parse.Invalid:
        found = []
    if inventory.part.is_edge and not found:
        inputs.reject(key, "The inventory has no host whose URL can be told. Give the URL of the mirror to cache.")
    return found


def _port(inputs: Inputs, protocol: str) -> int:
    return inputs.get(f"mirror_{protocol}_port", serving.port)


class Edge(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.origins = origins(inputs, "edge_origin", inventory)
        self.interval = inputs.get("edge_poll_interval", quantities.duration(1))
        if not self.part.is_edge:
            self.problems.append(f"{inventory.host} is not in mirror_edges. Put it there: an edge holds no tree.")

    def plan(self, host: Host) -> dict[str, Any]:
        self.derive("origin", ", ".join(self.origins), f"asked what has changed every {self.interval} s")
        return {
            "origins": self.origins,
            "interval": self.interval,
            "store": f"{HTTP_CACHE}/store",
            "sandbox": host.sandbox,
            "units": ["mirror-edge.timer"],
            "wanted_by": ["timers.target"],
            "described": [f"an edge of {', '.join(self.origins)}"],
        }
