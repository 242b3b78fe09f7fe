"""Plan several roles together: one survey of the host, and one list of problems."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ..host.facts import Host
from . import parse
from .apache import Apache
from .inputs import Given, Inputs
from .lighttpd import Lighttpd
from .limits import Limits
from .planner import Planner
from .storage import CacheDisk, Filesystem, Raid, web_server
from .sysctl import Sysctl

PLANNERS: dict[str, Callable[[str, Inputs], Planner]] = {
    "raid": Raid,
    "cache_disk": CacheDisk,
    "filesystem": Filesystem,
    "sysctl": Sysctl,
    "limits": Limits,
    "lighttpd": Lighttpd,
    "apache": Apache,
}
RELEASES = ("12", "13")


@dataclass
class Outcome:
    plans: dict[str, dict[str, Any]]
    problems: list[str]
    warnings: list[str]


class Node:
    def __init__(self, variables: Callable[[str], Mapping[str, Given]], role: str | None = None) -> None:
        """`variables` gives a role's variables, with the site's. With no role, plan all that a node has."""
        self.site = Inputs(variables("mirror"), [])
        self.server = self.site.get("mirror_web_server", web_server)
        self.site.get("mirror_protocols", parse.each(parse.choice("http")))
        self.relatives = self.site.get("mirror_allow_debian_relatives", parse.boolean)
        roles = [role] if role else ["raid", "cache_disk", "filesystem", "sysctl", "limits", self.server]
        self.planners = [PLANNERS[name](name, Inputs(variables(name), [])) for name in roles]

    def ask(self) -> dict[str, list[Any]]:
        questions: dict[str, list[Any]] = {}
        for planner in self.planners:
            for topic, items in planner.ask().items():
                questions.setdefault(topic, []).extend(items)
        return questions

    def plan(self, host: Host) -> Outcome:
        plans = {planner.role: planner.plan(host) for planner in self.planners}
        problems = [*self._host_problems(host), *self.site.problems]
        problems += [problem for planner in self.planners for problem in planner.problems]
        warnings = [warning for planner in self.planners for warning in planner.warnings]
        return Outcome(plans, list(dict.fromkeys(problems)), list(dict.fromkeys(warnings)))

    def _host_problems(self, host: Host) -> list[str]:
        problems = [
            f"{path} is a file, or is reached through a link. Set mirror_root and volume paths to real directories."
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
