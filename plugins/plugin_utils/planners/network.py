"""The network role's plan: the storage LAN's MTU, and the cards' rings."""

from typing import Any

from ...module_utils.host import systemd
from ...module_utils.host.facts import Host
from ...module_utils.plans.nfs import NetworkPlan
from ..inputs.schema import mirror, network
from ..site.site import Site
from .common.planner import Planner, Questions

UNIT = "mirror-network.service"


class Network(Planner[NetworkPlan]):
    def __init__(self, role: str, site: Site) -> None:
        super().__init__(role, site)
        self.mtu = self.inputs.optional(mirror.storage_mtu)
        self.ring_size = self.inputs.optional(network.ring_size)
        self.ring_links = self.inputs.get(network.ring_links)
        self.peers = self.inputs.get(network.peers)
        if not self.ring_size:
            self.warn_of_idle([network.ring_links], "network_ring_size is set")
        if (self.mtu or self.ring_size) and not self.peers:
            self.peers = site.storage_peers

    def ask(self) -> Questions:
        return {"routes": self.peers, "links": ["*"]} if self.peers or self.ring_size else {}

    def plan(self, host: Host) -> NetworkPlan:
        if host.container and (self.peers or self.ring_size):
            self.warnings.append("This host is a container, so its links are left as they are.")
        routes = {peer: host.routes.get(peer, {}).get("link", "") for peer in self.peers}
        storage = sorted(set(routes.values()) & host.links.keys())
        mtus = {name: self._mtu(name, host.links[name], self.mtu) for name in storage if self.mtu}
        rings = {}
        if self.ring_size and host.links:
            for name in self.ring_links or storage or [name for name, link in host.links.items() if link["is_card"]]:
                if name not in host.links:
                    self.inputs.reject(network.ring_links, f"This host has: {', '.join(host.links)}. Use those.")
                else:
                    self.derive(f"rings of {name}", "as large as asked", "or as the card allows")
                    rings[name] = self.ring_size
        return {
            "needed": bool(mtus or rings) or UNIT in host.units,
            "mtus": mtus,
            "peers": {peer: name for peer, name in routes.items() if name in mtus},
            "is_backend": bool(self.fleet_role.clients),
            "rings": rings,
            "devices": [systemd.unit_for(f"/sys/subsystem/net/devices/{name}", "device") for name in mtus | rings],
            "lifelines": [name for name in rings if host.links[name]["carries_ssh"]],
            "unit": UNIT,
        }

    def _mtu(self, name: str, link: dict[str, Any], mtu: int) -> int:
        if mtu > link["most_mtu"]:
            self.inputs.reject(mirror.storage_mtu, f"{name} takes {link['most_mtu']} at most. Use that, or less.")
        elif mtu != link["mtu"] and link["carries_ssh"]:
            self.inputs.reject(
                mirror.storage_mtu,
                f"The storage LAN is on {name}, which carries an SSH session or the default route, and a change could "
                "cut those. Give the storage LAN a link of its own, or set that MTU yourself from a console.",
            )
        return self.derive(f"MTU of {name}", mtu, "kept only if an unfragmented ping of that size comes back")


PLANNER = Network
