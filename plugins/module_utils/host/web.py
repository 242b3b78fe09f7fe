"""The web servers' services: what they run with, and what it takes to bring them up to date.

A service copies its unit and configuration into its runtime directory when it starts, and the reloadable
part again when it reloads. Comparing the copies with the originals tells what is in force, whoever
started the service and however the last run ended.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

from ..plans.web import Descriptor, Listening, WebPlan
from . import outdated, systemd
from .services import UNITS, is_enabled
from .system import attempt, read

CONFIG = Path("/etc/mirror")


@dataclass
class Needs:
    """Units by what they need. `cutting` and `old_code` hold the reasons for a restart, which would end downloads."""

    start: list[str] = field(default_factory=list)
    reload: list[str] = field(default_factory=list)
    enable: list[str] = field(default_factory=list)
    disable: list[str] = field(default_factory=list)
    cutting: list[str] = field(default_factory=list)
    old_code: list[str] = field(default_factory=list)
    rival_runs: bool = False


def needs(plan: WebPlan) -> Needs:
    server, main = plan["server"], plan["server"]["unit"]
    rivals = [other["unit"] for other in plan["servers"] if other["unit"] != main]
    units = systemd.show(main, *rivals, server["workers"], *plan["workers"])
    running = [unit for unit, properties in units.items() if systemd.is_active(properties)]
    found = Needs(disable=[rival for rival in rivals if units[rival]["UnitFileState"] == "enabled"])
    if not is_enabled(main, plan["wanted_by"]):
        found.enable.append(main)
    found.cutting = [f"{rival} is still serving in place of {main}" for rival in rivals if rival in running]
    if found.cutting:
        found.rival_runs = True
        return found

    found.start = [unit for unit in dict.fromkeys([main, *plan["workers"]]) if unit not in running]
    reasons = set()
    for unit in running:
        if unit in plan["workers"]:
            pid = units[unit]["MainPID"]
            reasons.update(_restart_reasons(server["name"], unit, units[unit]))
            if not server["reload_takes_new_code"] and (replaced := outdated.replaced_files(pid)):
                found.old_code.append(f"{unit} runs the old {outdated.name_some(replaced)}")
            if _differs(CONFIG / server["name"] / "server.conf", unit) or reload_waits(server):
                if obstacle := _reload_obstacle(server, pid):
                    reasons.add(obstacle)
                else:
                    found.reload.append(unit)
        elif unit != main:
            reasons.add("more processes run than are planned")
    found.cutting = sorted(reasons)
    if found.cutting:
        found.start = []  # A new instance would take the new port or tree while the others keep the old.
    return found


def reload_waits(server: Descriptor) -> bool:
    """Whether a reload was put off."""
    return bool(server["reload_waits"]) and Path(server["reload_waits"]).exists()


def _reload_obstacle(server: Descriptor, pid: str) -> str:
    return attempt(*server["reload_obstacle"], pid).stdout.strip() if server["reload_obstacle"] else ""


def validation(server: Descriptor) -> str:
    """A shell command by which the installed code judges the files in place."""
    setting = f"export RUNTIME_DIRECTORY={CONFIG / server['name']} $(cat {CONFIG}/tls/environment 2>/dev/null)"
    return f"{setting}\n{server['validate']}"


def loaded(unit: str, name: str) -> str:
    return read(Path("/run", unit.removesuffix(".service"), name))


def listening(servers: list[Descriptor]) -> Listening | None:
    """What our running server was started with, whichever it is."""
    for server in servers:
        patterns = server["started_with"]
        text = "\n".join(map(read, Path("/run").glob(f"mirror-{server['name']}*/startup.conf")))
        root, port, https_port = (re.search(patterns[key], text, re.M) for key in ("root", "port", "https_port"))
        if root and port:
            return Listening(
                root=root[1],
                port=int(port[1]),
                public=not re.search(patterns["loopback_only"], text, re.M),
                https_port=int(https_port[1]) if https_port else None,
            )
    return None


def _restart_reasons(server: str, unit: str, properties: dict[str, str]) -> list[str]:
    sources = [CONFIG / server / "startup.conf", UNITS / re.sub(r"@\d+", "@", unit), UNITS / f"mirror-{server}.socket"]
    reasons = [f"{source} has changed" for source in sources if _differs(source, unit)]
    live = systemd.limits_of(properties["MainPID"])
    for name, key in (("open files", "LimitNOFILE"), ("core file size", "LimitCORE")):
        if name in live and live[name][1] != properties[key]:
            reasons.append(f"the limit on {name} has changed")
    return reasons


def _differs(source: Path, unit: str) -> bool:
    return _effective(read(source)) != _effective(loaded(unit, source.name))


def _effective(text: str) -> list[str]:
    """The lines that shape the process. systemd applies the others without a restart."""
    kept = re.sub(r"^\[(?:Unit|Install)]$.*?(?=^\[|\Z)", "", text, flags=re.M | re.S)
    others = ("#", "ExecReload=", "OOMPolicy=")
    return [line for line in map(str.strip, kept.splitlines()) if line and not line.startswith(others)]
