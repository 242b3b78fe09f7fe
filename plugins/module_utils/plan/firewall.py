"""The firewall role's plan: open ports, and limits for each client."""

from typing import Any

from ..host.facts import Host
from ..units import KIB, human
from . import exposure, networks, parse, quantities, serving
from .inputs import Inputs
from .inventory import Inventory
from .planner import Planner, stamped

UNIT = "mirror-firewall.service"


class Firewall(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.wanted = inputs.get("firewall_wanted", parse.boolean)
        if not self.wanted:
            limits = ("firewall_connections_per_client", "firewall_daily_quota", "firewall_blocked")
            fix = "does nothing until mirror_firewall is true."
            self.warnings += [f"{key} {fix}" for key in limits if inputs.is_set(key)]
            return
        self.ssh_ports = inputs.get("firewall_ssh_ports", parse.each(lambda word: str(serving.port(word))))
        self.ssh_sources = inputs.get("firewall_ssh_sources", networks.networks)
        self.extra = inputs.get("firewall_open_ports", networks.ports)
        self.trusted = inputs.get("firewall_trusted", networks.networks) + exposure.storage_peers(inventory)
        self.exempt = inputs.get("firewall_exempt", networks.networks)
        self.blocked = inputs.get("firewall_blocked", networks.networks)
        self.connections = inputs.optional("firewall_connections_per_client", parse.count(0, 100_000))
        self.prefix = inputs.get("firewall_ipv6_prefix", serving.prefix)
        self.quota = inputs.optional("firewall_daily_quota", quantities.size)
        self.slow = inputs.get("firewall_over_quota_rate", _slow_rate)
        self.trial = inputs.get("firewall_trial", quantities.duration(10))
        self.served, self.passive = exposure.ports(inventory), exposure.passive_ports(inventory)
        self.nfs_address = inventory.storage_address(inventory.host) if self.part.clients else ""

    def ask(self) -> dict[str, list[Any]]:
        return {"listeners": ["sshd"]} if self.wanted else {}

    def plan(self, host: Host) -> dict[str, Any]:
        if not self.wanted:
            return {"wanted": False, "needed": UNIT in host.units, "unit": UNIT}
        if not host.net_admin:
            self.inputs.reject("firewall_wanted", "This container may not change its network. Give it NET_ADMIN.")
        # While a restart is pending, the web server still listens on its old ports.
        served = networks.singles([*self.served, *host.web_ports])
        ssh = networks.port_set(networks.singles(map(int, self.ssh_ports or host.listeners.get("sshd") or [22])))
        self.derive("SSH ports", ssh, "set in the inventory" if self.ssh_ports else "where sshd listens")
        tcp = networks.port_set([*served, *self.passive, *self.extra["tcp"]])
        self.derive("open TCP ports", tcp or "no others", "the protocols, and firewall_open_ports")
        client = f"an IPv4 address, or an IPv6 /{self.prefix}"
        self.derive("connections for a client", self.connections or "no limit", client)
        if self.quota:
            self.derive("daily quota", human(self.quota), f"then {human(self.slow)} a second until its day ends")
        lists = {"ssh_sources": self.ssh_sources, "trusted": self.trusted, "blocked": self.blocked}
        lists |= {"exempt": self.exempt + self.trusted, "nfs": [self.nfs_address] * bool(self.nfs_address)}
        plan = {
            **{name: networks.by_family(members) for name, members in lists.items()},
            "wanted": True,
            "needed": True,
            "unit": UNIT,
            "units": [UNIT],
            "wanted_by": ["multi-user.target"],
            "ssh": ssh,
            "tcp": tcp,
            "udp": networks.port_set(self.extra["udp"]),
            "served": networks.port_set(served),
            "sending": networks.port_set([*served, *self.passive]),
            "masks": networks.client_masks(self.prefix),
            "connections": self.connections or 0,
            "quota": self.quota or 0,
            "slow": self.slow,
            "trial": self.trial,
        }
        return stamped(plan)


def _slow_rate(raw: Any) -> int:
    """In bytes a second."""
    if (rate := quantities.rate(raw)) < 32:
        raise parse.Invalid("Use at least 32 KiB/s, or downloads would time out.")
    return rate * KIB
