"""The sockets, timers and path units of the collection. Restarting one cuts nothing."""

import fnmatch
from pathlib import Path

from . import systemd
from .system import attempt, run

UNITS = Path("/etc/systemd/system")


def installed() -> list[str]:
    return sorted({path.name for pattern in ("mirror-*", "*.wants/mirror-*") for path in UNITS.glob(pattern)})


def live(units: list[str]) -> list[str]:
    """Those that run, or would at boot."""
    states = systemd.show(*units) if units else {}
    return [unit for unit, state in states.items() if systemd.is_active(state) or state["UnitFileState"] == "enabled"]


def stopped(units: list[str]) -> list[str]:
    """Those that do not run, or would not at boot."""
    states = systemd.show(*units) if units else {}
    return [unit for unit, each in states.items() if not systemd.is_active(each) or each["UnitFileState"] != "enabled"]


def is_enabled(unit: str, wanted_by: list[str]) -> bool:
    return all((UNITS / f"{target}.wants" / unit).is_symlink() for target in wanted_by)


def needs(units: list[str], wanted_by: list[str]) -> dict[str, list[str]]:
    """The units by the systemctl verb that each needs. File times tell, so a change outlives an interrupted run."""
    states = systemd.show(*units) if units else {}
    stopped = [unit for unit in units if not systemd.is_active(states[unit])]
    return {
        "reenable": [unit for unit in units if not is_enabled(unit, wanted_by)],
        "restart": [unit for unit in units if unit in stopped or _is_outdated(states[unit])],
    }


def converge(units: list[str], wanted_by: list[str], retire: list[str], keep: list[str], *, dry_run: bool) -> list[str]:
    """Run `units`, and remove those that match `retire` and are in neither list. Return what systemctl is told."""
    running = (
        [unit for unit, state in systemd.show(*retire).items() if state["ActiveState"] == "activating"]
        if retire
        else []
    )
    old = [unit for unit in installed() if any(fnmatch.fnmatchcase(unit, pattern) for pattern in retire)]
    old = [unit for unit in old if unit not in units + keep]
    named = [unit for unit in old if "@." not in unit]  # A template is only a file.
    wanted = {"stop": named + [unit for unit in running if unit not in units + keep], "disable": named}
    commands = [[verb, *names] for verb, names in {**wanted, **needs(units, wanted_by)}.items() if names]
    if (commands or old) and not dry_run:
        attempt("systemctl", "reset-failed", *units, *retire)
        for command in commands:
            run("systemctl", *command)
        for unit in old:
            (UNITS / unit).unlink(missing_ok=True)
        if old:
            run("systemctl", "daemon-reload")
    return [" ".join(command) for command in commands]


def _is_outdated(state: dict[str, str]) -> bool:
    return int(Path(state["FragmentPath"]).stat().st_mtime) > int(state["ActiveEnterTimestamp"].removeprefix("@"))
