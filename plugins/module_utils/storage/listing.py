"""Every disk and link of a host, for someone who has yet to write its inventory."""

from pathlib import Path
from typing import Any

from ..host import block
from ..host.system import read
from .guard import content
from .probe import Probe


def disks() -> list[dict[str, Any]]:
    probe = Probe()
    names = sorted(path.parent.name for path in Path("/sys/block").glob("*/device"))
    found = [probe.device(name) for name in names if not name.startswith(("sr", "fd"))]
    return [
        {
            "id": device.stable,
            "name": device.name,
            "size": device.size,
            "kind": _kind(device.name),
            "holds": f"can't be read: {device.error}"
            if device.error
            else content(device)
            if device.fingerprint
            else "",
            "in_use": device.busy or ", ".join(device.holders),
        }
        for device in found
        if device.size
    ]


def _kind(name: str) -> str:
    if read(block.SYSFS / name / "removable") == "1" or "/usb" in str((block.SYSFS / name).resolve()):
        return "removable"
    return "spindle" if read(block.SYSFS / name / "queue/rotational") == "1" else "flash"


def cards() -> list[dict[str, Any]]:
    links = sorted(path.parent for path in Path("/sys/class/net").glob("*/device"))
    return [
        {"name": link.name, "state": read(link / "operstate"), "mbit": max(int(read(link / "speed") or 0), 0)}
        for link in links
    ]
