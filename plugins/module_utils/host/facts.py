"""What the planners know about a host."""

import re
import shlex
from dataclasses import dataclass, field
from typing import Any

from ..units import KIB


@dataclass
class Host:
    # A shell can tell these, so they are known before Python is installed.
    platform: dict[str, str]
    fqdn: str
    memory: int
    cores: int
    open_files: int

    surveyed: bool = False
    systemd: bool = True
    container: bool = False
    most_tasks: int = 0  # a limit that a container can't raise
    sandbox: bool = True
    net_admin: bool = True
    ipv6: bool = True
    smt_off: bool = False
    link_mbit: int = 0
    fstab: list[str] = field(default_factory=list)
    mounts: list[str] = field(default_factory=list)
    foreign_ports: list[int] = field(default_factory=list)
    web_ports: list[int] = field(default_factory=list)  # those that our running server has
    units: list[str] = field(default_factory=list)  # ours
    addresses: list[str] = field(default_factory=list)  # by which it reaches the world
    has_exports: bool = False  # ours
    foreign_exports: dict[str, str] = field(default_factory=dict)  # directory: the file that exports it

    # Answers to what the planners asked.
    missing_packages: list[str] = field(default_factory=list)
    kernel_modules: list[str] = field(default_factory=list)
    bad_calendars: list[str] = field(default_factory=list)
    not_directories: list[str] = field(default_factory=list)
    missing_files: list[str] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)  # of files, by their paths
    globs: dict[str, list[str]] = field(default_factory=dict)  # the paths that each matches
    host_names: dict[str, str] = field(default_factory=dict)  # each with its full name, or ""
    mount_sizes: dict[str, int] = field(default_factory=dict)
    filesystem_sizes: dict[str, int] = field(default_factory=dict)
    broken_mounts: dict[str, str] = field(default_factory=dict)  # NFS mounts, each with its fault
    mount_points: dict[str, str] = field(default_factory=dict)  # each with what is in the way of an NFS mount
    routes: dict[str, dict[str, Any]] = field(default_factory=dict)
    links: dict[str, dict[str, Any]] = field(default_factory=dict)
    listeners: dict[str, list[int]] = field(default_factory=dict)  # each program's TCP ports
    qdiscs: dict[str, str] = field(default_factory=dict)  # the handle of each link's root
    live_units: list[str] = field(default_factory=list)  # running or enabled
    stopped_units: list[str] = field(default_factory=list)  # of the needed ones: not running, or not enabled
    absent_packages: list[str] = field(default_factory=list)  # of the needed ones
    outdated_units: list[str] = field(default_factory=list)  # They run code that an upgrade has replaced.
    uid_owners: dict[str, str] = field(default_factory=dict)
    sysctl: dict[str, dict[str, Any]] = field(default_factory=dict)
    queues: list[dict[str, Any]] = field(default_factory=list)
    slowness: dict[str, str] = field(default_factory=dict)  # by tree
    storage: dict[str, dict[str, Any]] = field(default_factory=dict)


# Prints what from_shell_facts reads.
SHELL_FACTS = (
    "cat /etc/os-release /proc/meminfo /proc/1/limits; echo CORES=$(nproc); "
    "echo FQDN=$(hostname --fqdn 2>/dev/null || uname -n)"
)


def from_shell_facts(output: str) -> Host:
    pairs = {key: " ".join(shlex.split(value)) for key, value in re.findall(r"^([A-Z_]+)=(.*)$", output, re.M)}
    numbers = dict(re.findall(r"^(MemTotal|Max open files)(?::| +\d+) +(\d+)", output, re.M))
    return Host(
        platform={key: pairs.get(key, "") for key in ("ID", "ID_LIKE", "VERSION_ID", "PRETTY_NAME")},
        fqdn=pairs["FQDN"],
        memory=_steady(int(numbers["MemTotal"]) * KIB),
        cores=int(pairs["CORES"]),
        open_files=int(numbers["Max open files"]),
    )


def _steady(memory: int) -> int:
    """Keep the five leading bits. MemTotal varies a little from boot to boot, and the plan must not."""
    shift = max(memory.bit_length() - 5, 0)
    return memory >> shift << shift
