"""The monitoring role's plan: the exporter, the mirror's own metrics, and what else may listen or run."""

import fnmatch
import re
from ipaddress import ip_address
from typing import Any

from ..host.facts import Host
from . import exposure, networks, parse, quantities, serving
from .inputs import Inputs
from .inventory import Inventory
from .networks import bracketed
from .planner import Planner
from .repositories import places

EXPORTER, TIMER = "mirror-node-exporter.service", "mirror-metrics.timer"
# Without one of these, the host would be out of reach or serve nothing.
VITAL = (
    "ssh* mirror-* network* NetworkManager* systemd-networkd* systemd-journald* systemd-udevd* dbus* mdmonitor* "
    "ifup* nfs-server*"
).split()


class Monitoring(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.wanted = inputs.get("monitoring_wanted", parse.boolean)
        self.address = inputs.get("monitoring_address", _address)
        self.port = inputs.get("monitoring_port", serving.port)
        self.interval = inputs.get("monitoring_interval", quantities.duration(1))
        self.directories = {name: directory for name, directory, _keys in places(inputs, "monitoring_repositories")}
        self.stale_after = inputs.get("monitoring_stale_after", quantities.duration(1))
        self.own_limits = inputs.get("monitoring_stale_after_by_repository", _durations)
        if self.part.syncs and not self.own_limits.keys() <= self.directories.keys():
            fix = f"Use names of repositories. This host has: {', '.join(self.directories) or 'none'}."
            inputs.reject("monitoring_stale_after_by_repository", fix)
        self.unneeded = inputs.get("monitoring_disabled_services", parse.each(_unit))
        self.expected = inputs.get("monitoring_expected_ports", networks.ports)
        self.served = exposure.ports(inventory)
        opened = inventory.inputs("firewall").get("firewall_open_ports", networks.ports)
        own = [*networks.singles([*self.served, self.port]), *exposure.passive_ports(inventory)]
        self.expected = {"tcp": self.expected["tcp"] + opened["tcp"] + own, "udp": self.expected["udp"] + opened["udp"]}

    def ask(self) -> dict[str, list[Any]]:
        return {"live_units": self.unneeded, "routes": [self.address] * (not _is_everywhere_or_loopback(self.address))}

    def plan(self, host: Host) -> dict[str, Any]:
        is_installed = TIMER in host.units
        plan = {
            "wanted": self.wanted,
            "needed": self.wanted or is_installed or bool(host.live_units),
            "to_disable": host.live_units,
            "expected": self.expected,
            "has_nfs": bool(self.part.clients or self.part.owner),
        }
        if not self.wanted:
            return plan
        if self.port in self.served:
            self.inputs.reject("monitoring_port", "The mirror serves on that port. Use another.")
        if (route := host.routes.get(self.address)) and not route["local"]:
            self.inputs.reject("monitoring_address", "No link of this host has that address. Use one that it has.")
        has_other = self.port in host.foreign_ports and EXPORTER not in host.units
        if has_other:
            self.warnings.append(
                f"Another program listens on port {self.port}, so no exporter is started. If it is a node exporter, "
                "have it read /var/lib/prometheus/node-exporter, as Debian's does. If not, set monitoring_port."
            )
        listen = f"{bracketed(self.address)}:{self.port}"
        self.derive("exporter", "another's" if has_other else listen, "monitoring_address opens it to other hosts")
        stale_after = {name: self.own_limits.get(name, self.stale_after) for name in self.directories}
        return {
            **plan,
            "listen": "" if has_other else listen,
            "address": self.address,
            "port": self.port,
            "units": [TIMER, *[EXPORTER] * (not has_other)],
            "wanted_by": ["multi-user.target"],
            "interval": self.interval,
            "sandbox": host.sandbox,
            "config": {"directories": self.directories, "stale_after": stale_after},
        }


def _is_everywhere_or_loopback(address: str) -> bool:
    return ip_address(address).is_unspecified or ip_address(address).is_loopback


def _address(raw: Any) -> str:
    typed = parse.text(raw).strip("[]").lower()
    typed = {"localhost": "127.0.0.1", "*": "::"}.get(typed, typed)
    return typed if typed in ("127.0.0.1", "::1", "0.0.0.0", "::") else parse.address(typed)


def _durations(raw: Any) -> dict[str, int]:
    return {name: quantities.duration(1)(length) for name, length in parse.mapping(raw).items()}


def _unit(raw: Any) -> str:
    name = parse.matching(r"\w[\w.@:-]*", "Use names of systemd units, such as cups or rpcbind.socket.")(raw)
    if any(fnmatch.fnmatchcase(name, pattern) for pattern in VITAL):
        raise parse.Invalid(f"The mirror, or your way in, needs {name}. Take it out.")
    return name if re.search(r"\.(service|socket|timer|path)$", name) else f"{name}.service"
