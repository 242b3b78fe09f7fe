"""The web servers' services: what they run with, and what it takes to bring them up to date.

A service copies its unit and configuration into its runtime directory when it starts, and the reloadable
part again when it reloads. Comparing the copies with the originals tells what is in force, whoever
started the service and however the last run ended.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import systemd
from .services import UNITS, is_enabled
from .system import attempt, read

CONFIG = Path("/etc/mirror")
MAIN_UNITS = ("mirror-apache.service", "mirror-lighttpd.service")


@dataclass
class Needs:
    """Units by what they need. Only `cutting` would end downloads: it holds the reasons for a restart."""

    start: list[str] = field(default_factory=list)
    reload: list[str] = field(default_factory=list)
    enable: list[str] = field(default_factory=list)
    disable: list[str] = field(default_factory=list)
    cutting: list[str] = field(default_factory=list)
    rival_runs: bool = False


def needs(plan: dict[str, Any]) -> Needs:
    units = systemd.show(*MAIN_UNITS, "mirror-lighttpd@*.service", *plan["workers"])
    running = [unit for unit, properties in units.items() if systemd.is_active(properties)]
    rival = next(unit for unit in MAIN_UNITS if unit != plan["unit"])
    found = Needs(rival_runs=rival in running)
    if not is_enabled(plan["unit"], plan["wanted_by"]):
        found.enable.append(plan["unit"])
    if units[rival]["UnitFileState"] == "enabled":
        found.disable.append(rival)
    if found.rival_runs:
        found.cutting.append(f"{rival} is still serving in place of {plan['unit']}")
        return found

    found.start = [unit for unit in dict.fromkeys([plan["unit"], *plan["workers"]]) if unit not in running]
    reasons = set()
    for unit in running:
        if unit in plan["workers"]:
            reasons.update(_restart_reasons(plan["server"], unit, units[unit]))
            if _differs(CONFIG / plan["server"] / "server.conf", unit) or reload_waits():
                if _has_room(unit, units[unit]["MainPID"]):
                    found.reload.append(unit)
                else:
                    reasons.add("Apache has no room for another reload until more of the older downloads end")
        elif unit != plan["unit"]:
            reasons.add("more processes run than are planned")
    found.cutting = sorted(reasons)
    if found.cutting:
        found.start = []  # A new instance would take the new port or tree while the others keep the old.
    return found


def reload_waits() -> bool:
    """Whether a reload was put off for want of room."""
    return Path("/run/mirror-apache/reload-waits").exists()


def _has_room(unit: str, pid: str) -> bool:
    if unit != "mirror-apache.service":
        return True
    return attempt("/usr/local/libexec/mirror-apache-reload", "--has-room", pid).returncode != 1


def loaded(unit: str, name: str) -> str:
    return read(Path("/run", unit.removesuffix(".service"), name))


def serving() -> tuple[int, str]:
    """The port and the tree that our running server was started with, or (0, "")."""
    text = _started_with()
    port = re.search(r"^(?:Listen|server\.port =) (?:[\d.]+:)?(\d+)$", text, re.M)
    root = re.search(r'^(?:Define ROOT|server\.document-root =) "(.*)"', text, re.M)
    return (int(port[1]), root[1]) if port and root else (0, "")


def is_public() -> bool:
    """Whether its HTTP port is open to clients."""
    return not re.search(r'^(?:Listen |server\.bind = ")127', _started_with(), re.M)


def serving_tls() -> int:
    """Its HTTPS port, or 0."""
    port = re.search(r'^(?:<VirtualHost \*|\$SERVER\["socket"] == "0.0.0.0):(\d+)', _started_with(), re.M)
    return int(port[1]) if port else 0


def _started_with() -> str:
    return "\n".join(read(copy) for copy in Path("/run").glob("mirror-*/startup.conf"))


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
    """The lines that shape the process. systemd applies [Unit], [Install] and ExecReload without a restart."""
    kept = re.sub(r"^\[(?:Unit|Install)]$.*?(?=^\[|\Z)", "", text, flags=re.M | re.S)
    return [line for line in map(str.strip, kept.splitlines()) if line and not line.startswith(("#", "ExecReload="))]
