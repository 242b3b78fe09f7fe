"""What every role that serves or fills the tree plans alike: the public name, ports, and waiting for volumes."""

from __future__ import annotations

from typing import Any

from ..host import mounts, systemd
from ..host.facts import Host
from . import parse
from .planner import Planner

USUAL_PORTS = {"http": 80, "https": 443, "rsync": 873, "ftp": 21}
# The name of what a sync tool is still writing: rsync's directories and temporary files, and NFS's deleted files.
WORK_FILES = "[.](?:~tmp~|rsync-partial|nfs[0-9a-f]{16,}|[^/]+[.][A-Za-z0-9]{6})"

port = parse.count(1, 65535)
host_name = parse.matching(
    r"[A-Za-z0-9][\w-]*(\.[\w-]+)*\.?", "Use a bare host name in ASCII, such as mirror.example.org."
)


def prefix(raw: Any) -> int:
    """The length of an IPv6 network."""
    return parse.count(16, 128)(str(raw).strip().removeprefix("/"))


def protocols(raw: Any) -> list[str]:
    chosen = parse.each(parse.choice(*USUAL_PORTS, rsyncd="rsync"))(raw)
    return [protocol for protocol in USUAL_PORTS if protocol in chosen] or ["http"]


def public_name(planner: Planner, given: str | None, host: Host) -> str:
    try:
        return host_name(given or host.fqdn).rstrip(".").lower()
    except parse.Invalid:
        planner.problems.append(f"The host calls itself {host.fqdn!r}, which can't be in a URL. Set mirror_name.")
        return "localhost"


def url(protocol: str, name: str, number: int) -> str:
    return f"{protocol}://{name}{'' if number == USUAL_PORTS[protocol] else f':{number}'}"


def tree(root: str, host: Host) -> dict[str, Any]:
    required = [path for path in mounts.holding(root, host.fstab) if path != "/"]
    units = [systemd.unit_for(path, "mount") for path in required]
    return {
        "root": root,
        "required_mounts": required,
        "mount_units": units,
        "wanted_by": ["multi-user.target", *units],
        "ipv6": host.ipv6,
        "sandbox": host.sandbox,
    }
