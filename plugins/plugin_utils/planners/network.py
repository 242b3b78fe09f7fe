"""The network role's plan: the storage LAN's MTU, and the cards' rings."""

from ...module_utils.host import systemd
from ...module_utils.host.facts import Host
from ...module_utils.plans.nfs import NetworkPlan
from ..inputs.schema import mirror, network
from ..site.site import Site
from .common import stacked_links
from .common.planner import Planner, Questions
from .common.stacked_links import Links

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
        elif host.surveyed and not host.links and (self.peers or self.ring_size):
            self.problems.append("The host's links can't be read without `ip`. Run `apt-get install iproute2` on it.")
        routes = {peer: host.routes.get(peer, {}).get("link", "") for peer in self.peers}
        storage = sorted(set(routes.values()) & host.links.keys())
        mtus = {name: self._mtu(name, host.links, self.mtu) for name in storage if self.mtu}
        below = {name: stacked_links.below(name, host.links) for name in mtus}
        rings = self._rings(storage, host.links, self.ring_size) if self.ring_size and host.links else {}
        touched = dict.fromkeys([*(lower for each in below.values() for lower in each), *mtus, *rings])
        return {
            "needed": bool(mtus or rings) or UNIT in host.units,
            "mtus": mtus,
            "below": below,
            "peers": {peer: name for peer, name in routes.items() if name in mtus},
            "is_backend": bool(self.fleet_role.clients),
            "rings": rings,
            "devices": [systemd.unit_for(f"/sys/subsystem/net/devices/{name}", "device") for name in touched],
            "lifelines": [name for name in rings if host.links[name]["carries_ssh"]],
            "unit": UNIT,
        }

    def _mtu(self, name: str, links: Links, mtu: int) -> int:
        raised = [lower for lower in stacked_links.below(name, links) if links[lower]["mtu"] < mtu]
        changed = [name, *raised] if links[name]["mtu"] != mtu else raised
        narrowest = min([name, *raised], key=lambda each: links[each]["most_mtu"])
        if mtu > (most := links[narrowest]["most_mtu"]):
            self.inputs.reject(mirror.storage_mtu, f"{narrowest} takes {most} at most. Use that, or less.")
        elif lifelines := [each for each in changed if links[each]["carries_ssh"]]:
            self.inputs.reject(
                mirror.storage_mtu,
                f"The storage LAN is on {lifelines[-1]}, which carries an SSH session or the default route, and a "
                "change could cut those. Give the storage LAN a link of its own, or set that MTU yourself from a "
                "console.",
            )
        return self.derive(f"MTU of {name}", mtu, "kept only if an unfragmented ping of that size comes back")

    def _rings(self, storage: list[str], links: Links, size: int) -> dict[str, int]:
        """Only a card has rings, so a VLAN or a bond stands for the cards under it."""
        named = self.ring_links or storage or [name for name, link in links.items() if link["is_card"]]
        if not set(named) <= links.keys():
            self.inputs.reject(network.ring_links, f"This host has: {', '.join(links)}. Use those.")
            return {}
        rings = {card: size for name in named for card in stacked_links.cards(name, links)}
        for card in rings:
            self.derive(f"rings of {card}", "as large as asked", "or as the card allows")
        return rings


PLANNER = Network
