"""Units, and the limits of their processes."""

import re
from pathlib import Path

from .system import read, run

PROPERTIES = (
    "Id,ActiveState,ActiveEnterTimestamp,FragmentPath,UnitFileState,MainPID,LimitNOFILE,LimitCORE,TasksMax,"
    "NeedDaemonReload,TimersCalendar"
)


def is_running() -> bool:
    return Path("/run/systemd/system").is_dir()


def unit_for(path: str, kind: str) -> str:
    """The name of a path's mount or device unit, as systemd-escape --path gives it."""
    escaped = re.sub(rb"^\.|[^\w:./]", lambda byte: b"\\x%02x" % byte[0][0], path.strip("/").encode())
    return f"{escaped.decode().replace('/', '-') or '-'}.{kind}"


def show(*units: str) -> dict[str, dict[str, str]]:
    """Properties by unit. A pattern matches loaded units only."""
    blocks = (
        run("systemctl", "show", "--timestamp=unix", f"--property={PROPERTIES}", "--", *units).strip().split("\n\n")
    )
    parsed = (dict(re.findall(r"^(\w+)=(.*)$", block, re.M)) for block in blocks if block)
    return {properties["Id"]: properties for properties in parsed}


def is_active(properties: dict[str, str]) -> bool:
    return properties["ActiveState"] in ("active", "reloading")


def parse_limits(text: str) -> dict[str, tuple[str, str]]:
    """Soft and hard limits by name, from the text of /proc/PID/limits."""
    rows = re.findall(r"^Max ([a-z ]+?)  +(\w+) +(\w+)", text.replace("unlimited", "infinity"), re.M)
    return {name: (soft, hard) for name, soft, hard in rows}


def limits_of(pid: str) -> dict[str, tuple[str, str]]:
    return parse_limits(read(f"/proc/{pid}/limits"))
