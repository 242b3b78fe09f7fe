"""Plan several roles together: one survey of the host, and one list of problems."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...module_utils.host.facts import Host
from ..inputs.catalog import WEB_SERVERS
from ..inputs.roles import ROLES
from ..inputs.schema import mirror
from ..planners.common.planner import Questions, merged
from ..planners.common.registry import planner_of
from ..site.fleet import GROUPS
from ..site.site import PROTOCOL_ROLES, Site

PLANNED_ROLES = sorted(file.stem for file in Path(__file__).parents[1].glob("planners/*.py"))
ORDER = (
    *("network", "raid", "cache_disk", "filesystem", "disk_health", "nfs_client", "sysctl", "limits"),
    *(*WEB_SERVERS, "tls", "rsyncd"),
    *(
        "ftp",
        "sync",
        "nfs_server",
        "edge",
        "firewall",
        "shaping",
        "hotlink",
        "git_http",
        "monitoring",
        "notify",
        "updates",
    ),
)
# The unit to retire when a role's protocol is turned off.
RETIRED_WITH = {"tls": "mirror-certificate.timer", "rsyncd": "mirror-rsyncd.socket", "ftp": "mirror-ftp.socket"}
RELEASES = ("12", "13")


@dataclass
class Outcome:
    plans: dict[str, Any]  # by each planner's key. For a whole node, they are module_utils' Plans.
    problems: list[str]
    warnings: list[str]
    retired: list[str]


class Node:
    def __init__(self, site: Site, role: str | None = None) -> None:
        """With no role, plan all that the host runs."""
        self.site, self._is_whole = site, role is None
        roles = [role] if role else filter(site.runs, ORDER)
        self.planners = [planner_of(name, site) for name in roles]

    def ask(self) -> Questions:
        return merged({"web_servers": list(WEB_SERVERS.values())}, *(planner.ask() for planner in self.planners))

    def plan(self, host: Host) -> Outcome:
        plans = {}
        for planner in self.planners:
            plans[planner.key] = planner.plan(host)
            host = planner.leaves(host, plans[planner.key])
        self._check_ports(host)
        warnings = [warning for planner in self.planners for warning in planner.warnings]
        warnings += [f"{path} {fault}." for path, fault in host.broken_mounts.items()]
        retired = []
        if self._is_whole:
            warnings += self._idle_settings()
            retired = [unit for role, unit in RETIRED_WITH.items() if unit in host.units and not self.site.runs(role)]
        problems = [*self._host_problems(host), *self.site.problems]
        return Outcome(plans, list(dict.fromkeys(problems)), list(dict.fromkeys(warnings)), retired)

    def _check_ports(self, host: Host) -> None:
        inputs = self.site.inputs
        taken: dict[int, str] = {}
        for planner in self.planners:
            for setting, port in planner.ports().items():
                if port in host.foreign_ports:
                    fix = "`ss -ltnp` names it. Stop and disable it, or use another port."
                    inputs.reject(setting, f"Another program listens on that port; {fix}")
                elif port in taken:
                    inputs.reject(setting, f"{taken[port]} is the same. Give each protocol its own port.")
                taken[port] = inputs.name(setting)

    def _idle_settings(self) -> list[str]:
        """Those of a role that no host of the inventory runs."""
        site, found = self.site, []
        hosts = [site.host, *site.inventory.fleet.members(*GROUPS)]
        for role in (*PROTOCOL_ROLES, *WEB_SERVERS):
            names = [each.name for each in ROLES[role].settings if site.inputs.is_written(each)]
            if names and not any(site.of(host).runs(role) for host in hosts):
                until = f"mirror_web_server is {role}"
                if role in PROTOCOL_ROLES:
                    until = f"mirror_protocols has {PROTOCOL_ROLES[role]}"
                found += [f"{name} does nothing until {until}." for name in names]
        return found

    def _host_problems(self, host: Host) -> list[str]:
        problems = [
            f"{path} is a file, or is reached through a link. Use real directories for the root and all under it."
            for path in host.not_directories
        ]
        platform = host.platform
        is_tested = platform["ID"] == "debian" and platform["VERSION_ID"] in RELEASES
        is_related = "debian" in f"{platform['ID']} {platform['ID_LIKE']}".split()
        if not is_tested and not (is_related and self.site.inputs.get(mirror.allow_debian_relatives)):
            fix = " To try it untested, set mirror_allow_debian_relatives: true." if is_related else ""
            problems.append(f"This host runs {platform['PRETTY_NAME']}. Use Debian {' or '.join(RELEASES)}.{fix}")
        if not host.systemd and any(planner.needs_systemd for planner in self.planners):
            problems.append("This host is not running systemd. Boot it with systemd.")
        return problems
