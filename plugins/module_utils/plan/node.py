"""Plan several roles together: one survey of the host, and one list of problems."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..host.facts import Host
from . import exposure, parse
from .apache import Apache
from .benchmark import Benchmark
from .cache import CacheDisk
from .daemons import Ftp, Rsyncd
from .edge import Edge
from .firewall import Firewall
from .hotlink import Hotlink
from .inputs import Inputs
from .inventory import Inventory
from .lighttpd import Lighttpd
from .limits import Limits
from .monitoring import Monitoring
from .network import Network
from .nfs_client import NfsClient
from .nfs_server import NfsServer
from .planner import Planner
from .shaping import Shaping
from .storage import Filesystem, Raid
from .sync import Sync
from .sysctl import Sysctl
from .tls import Tls

PLANNERS: dict[str, Callable[[str, Inputs, Inventory], Planner]] = {
    "network": Network,
    "raid": Raid,
    "cache_disk": CacheDisk,
    "filesystem": Filesystem,
    "nfs_client": NfsClient,
    "nfs_server": NfsServer,
    "sysctl": Sysctl,
    "limits": Limits,
    "lighttpd": Lighttpd,
    "apache": Apache,
    "tls": Tls,
    "rsyncd": Rsyncd,
    "ftp": Ftp,
    "sync": Sync,
    "edge": Edge,
    "firewall": Firewall,
    "shaping": Shaping,
    "hotlink": Hotlink,
    "monitoring": Monitoring,
    "benchmark": Benchmark,
}
# For each protocol beyond HTTP, its role, and the unit to retire when it is turned off.
OPTIONAL = {
    "https": ("tls", "mirror-certificate.timer"),
    "rsync": ("rsyncd", "mirror-rsyncd.socket"),
    "ftp": ("ftp", "mirror-ftp.socket"),
}
RELEASES = ("12", "13")


@dataclass
class Outcome:
    plans: dict[str, dict[str, Any]]
    problems: list[str]
    warnings: list[str]
    retired: list[str]  # the units of protocols that have been turned off


class Node:
    def __init__(self, inventory: Inventory, role: str | None = None) -> None:
        """With no role, plan all that the host's part calls for."""
        self.inventory, self.part, self.site = inventory, inventory.part, inventory.inputs("mirror")
        self.protocols = exposure.protocols(inventory, self.site)
        self.relatives = self.site.get("mirror_allow_debian_relatives", parse.boolean)
        roles = [role] if role else self._roles()
        self.planners = [PLANNERS[name](name, inventory.inputs(name), inventory) for name in roles]

    def _roles(self) -> list[str]:
        part = self.part
        server = exposure.server(self.inventory, self.site)
        wanted = {
            "network": True,
            "raid": part.stores,
            "cache_disk": True,
            "filesystem": part.stores,
            "nfs_client": part.mounts,
            "sysctl": True,
            "limits": True,
            server: part.serves,
            **{name: protocol in self.protocols for protocol, (name, _unit) in OPTIONAL.items()},
            "sync": not part.is_edge,
            "nfs_server": part.stores,
            "edge": part.is_edge,
            **dict.fromkeys(("firewall", "shaping", "hotlink", "monitoring"), True),
        }
        return [name for name, is_wanted in wanted.items() if is_wanted]

    def ask(self) -> dict[str, list[Any]]:
        questions: dict[str, list[Any]] = {}
        for planner in self.planners:
            for topic, items in planner.ask().items():
                questions.setdefault(topic, []).extend(items)
        return questions

    def plan(self, host: Host) -> Outcome:
        plans = {planner.role: planner.plan(host) for planner in self.planners}
        self._check_ports(host)
        problems = [*self._host_problems(host), *self.inventory.problems, *self.site.problems]
        problems += [problem for planner in self.planners for problem in planner.problems]
        warnings = [warning for planner in self.planners for warning in planner.warnings]
        warnings += [f"{path} {fault}." for path, fault in host.broken_mounts.items()]
        unwanted = [unit for protocol, (_role, unit) in OPTIONAL.items() if protocol not in self.protocols]
        retired = [unit for unit in unwanted if unit in host.units]
        return Outcome(plans, list(dict.fromkeys(problems)), list(dict.fromkeys(warnings)), retired)

    def _check_ports(self, host: Host) -> None:
        taken: dict[int, str] = {}
        for planner in self.planners:
            for key, port in planner.ports().items():
                if port in host.foreign_ports:
                    fix = "`ss -ltnp` names it. Stop and disable it, or use another port."
                    planner.inputs.reject(key, f"Another program listens on that port; {fix}")
                elif port in taken:
                    planner.inputs.reject(key, f"{taken[port]} is the same. Give each protocol its own port.")
                taken[port] = planner.inputs.name(key)

    def _host_problems(self, host: Host) -> list[str]:
        problems = [
            f"{path} is a file, or is reached through a link. Use real directories for the root and all under it."
            for path in host.not_directories
        ]
        platform = host.platform
        is_related = "debian" in f"{platform['ID']} {platform['ID_LIKE']}".split()
        if not ((platform["ID"] == "debian" and platform["VERSION_ID"] in RELEASES) or (is_related and self.relatives)):
            fix = " To try it untested, set mirror_allow_debian_relatives: true." if is_related else ""
            problems.append(f"This host runs {platform['PRETTY_NAME']}. Use Debian {' or '.join(RELEASES)}.{fix}")
        if not host.systemd:
            problems.append("This host is not running systemd. Boot it with systemd.")
        return problems
