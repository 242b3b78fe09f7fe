"""Plan several roles together: one survey of the host, and one list of problems."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ..host.facts import Host
from . import parse, serving
from .apache import Apache
from .daemons import Ftp, Rsyncd
from .inputs import Given, Inputs
from .lighttpd import Lighttpd
from .limits import Limits
from .planner import Planner
from .storage import CacheDisk, Filesystem, Raid, web_server
from .sync import Sync
from .sysctl import Sysctl
from .tls import Tls

PLANNERS: dict[str, Callable[[str, Inputs], Planner]] = {
    "raid": Raid,
    "cache_disk": CacheDisk,
    "filesystem": Filesystem,
    "sysctl": Sysctl,
    "limits": Limits,
    "lighttpd": Lighttpd,
    "apache": Apache,
    "tls": Tls,
    "rsyncd": Rsyncd,
    "ftp": Ftp,
    "sync": Sync,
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
    def __init__(self, variables: Callable[[str], Mapping[str, Given]], role: str | None = None) -> None:
        """`variables` gives a role's variables, with the site's. With no role, plan all that a node has."""
        self.site = Inputs(variables("mirror"), [])
        self.server = self.site.get("mirror_web_server", web_server)
        self.protocols = self.site.get("mirror_protocols", serving.protocols)
        self.relatives = self.site.get("mirror_allow_debian_relatives", parse.boolean)
        optional = [name for protocol, (name, _) in OPTIONAL.items() if protocol in self.protocols]
        usual = ["raid", "cache_disk", "filesystem", "sysctl", "limits", self.server]
        roles = [role] if role else [*usual, *optional, "sync"]
        self.planners = [PLANNERS[name](name, Inputs(variables(name), [])) for name in roles]

    def ask(self) -> dict[str, list[Any]]:
        questions: dict[str, list[Any]] = {}
        for planner in self.planners:
            for topic, items in planner.ask().items():
                questions.setdefault(topic, []).extend(items)
        return questions

    def plan(self, host: Host) -> Outcome:
        plans = {planner.role: planner.plan(host) for planner in self.planners}
        self._check_ports(host)
        problems = [*self._host_problems(host), *self.site.problems]
        problems += [problem for planner in self.planners for problem in planner.problems]
        warnings = [warning for planner in self.planners for warning in planner.warnings]
        unwanted = [unit for protocol, (_, unit) in OPTIONAL.items() if protocol not in self.protocols]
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
