"""The network role's plan: the storage LAN's MTU, and the cards' rings."""

from typing import Any

from ..host import systemd
from ..host.facts import Host
from . import exposure, parse
from .inputs import Inputs
from .inventory import Inventory
from .planner import Planner

UNIT = "mirror-network.service"


def _ring_size(raw: Any) -> int:
    """More than any card has, for "max"."""
    try:
        return 1 << 20 if str(raw).strip().lower() in ("max", "maximum") else parse.count(64, 1 << 20)(raw)
    except parse.Invalid:
        raise parse.Invalid("Use max, or a number of descriptors such as 4096.") from None


class Network(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.mtu = inputs.optional("network_mtu", parse.count(1280, 65535))
        self.ring_size = inputs.optional("network_ring_size", _ring_size)
        self.ring_links = inputs.get("network_ring_links", parse.each(parse.link))
        self.peers = inputs.get("network_peers", parse.each(parse.address))
        if (self.mtu or self.ring_size) and not self.peers:
            self.peers = exposure.storage_peers(inventory)

    def ask(self) -> dict[str, list[Any]]:
        return {"routes": self.peers, "links": ["*"]} if self.peers or self.ring_size else {}

    def plan(self, host: Host) -> dict[str, Any]:
        if host.container and (self.peers or self.ring_size):
            self.warnings.append("This host is a container, so its links are left as they are.")
        routes = {peer: host.routes.get(peer, {}).get("link", "") for peer in self.peers}
        storage = sorted(set(routes.values()) & host.links.keys())
        mtus = {name: self._mtu(name, host.links[name], self.mtu) for name in storage if self.mtu}
        rings = {}
        if self.ring_size and host.links:
            for name in self.ring_links or storage or [name for name, link in host.links.items() if link["is_card"]]:
                if name not in host.links:
                    self.inputs.reject("network_ring_links", f"This host has: {', '.join(host.links)}. Use those.")
                else:
                    self.derive(f"rings of {name}", "as large as asked", "or as the card allows")
                    rings[name] = self.ring_size
        return {
            "needed": bool(mtus or rings) or UNIT in host.units,
            "mtus": mtus,
            "peers": {peer: name for peer, name in routes.items() if name in mtus},
            "is_backend": bool(self.part.clients),
            "rings": rings,
            "devices": [systemd.unit_for(f"/sys/subsystem/net/devices/{name}", "device") for name in mtus | rings],
            "lifelines": [name for name in rings if host.links[name]["carries_ssh"]],
            "unit": UNIT,
        }

    def _mtu(self, name: str, link: dict[str, Any], mtu: int) -> int:
        if mtu > link["most_mtu"]:
            self.inputs.reject("network_mtu", f"{name} takes {link['most_mtu']} at most. Use that, or less.")
        elif mtu != link["mtu"] and link["carries_ssh"]:
            self.inputs.reject(
                "network_mtu",
                f"The storage LAN is on {name}, which carries an SSH session or the default route, and a change could "
                "cut those. Give the storage LAN a link of its own, or set that MTU yourself from a console.",
            )
        return self.derive(f"MTU of {name}", mtu, "kept only if an unfragmented ping of that size comes back")
