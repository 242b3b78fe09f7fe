"""Look a host over, changing nothing."""

from __future__ import annotations

import glob
import os
import pwd
import re
import shutil
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from .host import block, exports, kernel, links, mounts, nfs, outdated, services, shaper, sockets, systemd, web
from .host.facts import SHELL_FACTS, Host, from_shell_facts
from .host.system import attempt, read, run
from .plans.updates import Watched
from .plans.web import Listening
from .storage.decide import decide
from .storage.model import Request
from .storage.probe import Probe

NET_ADMIN = 1 << 12


def survey(ask: dict[str, Any]) -> Host:
    """The facts that every plan needs, and answers to the planners' questions."""
    mounted = [mount.path for mount in mounts.live()]
    probe = Probe()
    container, server = _is_container(), web.listening(ask["web_servers"])
    tasks = systemd.limits_of("1")["processes"][1]
    broken = nfs.broken(ask["directories"])
    directories = [path for path in ask["directories"] if not any(mounts.within(path, point) for point in broken)]
    return replace(
        from_shell_facts(run("sh", "-c", SHELL_FACTS)),
        surveyed=True,
        systemd=systemd.is_running(),
        container=container,
        most_tasks=int(tasks) if container and tasks.isdigit() else 0,
        sandbox=attempt("unshare", "--mount", "true").returncode == 0,
        net_admin=bool(int(re.findall(r"^CapEff:\s(\w+)", read("/proc/self/status"), re.M)[0], 16) & NET_ADMIN),
        ipv6=Path("/proc/net/if_inet6").exists(),
        smt_off=read("/sys/devices/system/cpu/smt/control") in ("off", "forceoff"),
        link_mbit=max([0, *(int(read(path) or 0) for path in Path("/sys/class/net").glob("*/speed"))]),
        fstab=[mount.path for mount in mounts.fstab()],
        mounts=mounted,
        foreign_ports=sorted(sockets.listening_ports() - _own_ports(server)),
        web_ports=_public_ports(server),
        units=services.installed(),
        addresses=links.outward_addresses(),
        has_exports=exports.FILE.exists(),
        foreign_exports=exports.foreign(),
        missing_packages=_missing(ask["packages"]),
        kernel_modules=[name for name in ask["kernel_modules"] if _has_module(name)],
        bad_calendars=[when for when in ask["calendars"] if _bad_calendar(when)],
        not_directories=[path for path in directories if os.path.lexists(path) and not _is_directory(path)],
        missing_files=[path for path in ask["files"] if not os.path.isfile(path)],
        texts={path: read(path) for path in ask["texts"]},
        globs={pattern: sorted(glob.glob(pattern)) for pattern in ask["globs"]},
        host_names={name: links.full_name(name) for name in ask["host_names"]},
        mount_sizes={path: shutil.disk_usage(path).total for path in ask["mount_sizes"] if path in mounted},
        filesystem_sizes={path: _filesystem_size(Path(path)) for path in ask["filesystem_sizes"]},
        broken_mounts=broken,
        mount_points={path: nfs.obstacle(path) for path in ask["mount_points"]},
        routes={address: links.route(address) for address in ask["routes"]},
        links={} if container else links.describe(ask["links"]),
        listeners={program: sockets.ports_of(program) for program in ask["listeners"]},
        qdiscs=shaper.roots() if ask["qdiscs"] else {},
        live_units=services.live(ask["live_units"]),
        stopped_units=services.stopped(ask["needed_units"]) if systemd.is_running() else [],
        absent_packages=_missing(ask["needed_packages"]),
        outdated_units=_outdated(ask["watched"]),
        uid_owners={str(user.pw_uid): user.pw_name for uid in ask["uids"] if (user := _user(int(uid)))},
        sysctl=kernel.describe(ask["sysctl"]),
        queues=[queue for tree in ask["queues"] for queue in block.queues(tree)],
        slowness={tree: block.slowness(tree) for tree in ask["slowness"]},
        storage={request["role"]: asdict(decide(Request.load(request), probe)) for request in ask["storage"]},
    )


def _is_container() -> bool:
    """An image with no systemd can't ask it, and has only the marks of Docker and Podman."""
    marks = ("/.dockerenv", "/run/.containerenv")
    return attempt("systemd-detect-virt", "--container").returncode == 0 or any(map(os.path.exists, marks))


def _public_ports(server: Listening | None) -> list[int]:
    if not server:
        return []
    return [port for port in (server["port"] if server["public"] else None, server["https_port"]) if port]


def _own_ports(server: Listening | None) -> set[int]:
    listed = attempt("systemctl", "list-sockets", "--no-legend", "mirror-rsyncd.*", "mirror-ftp.*").stdout
    daemons = set(map(int, re.findall(r"^\S+:(\d+) ", listed, re.M)))
    return {*daemons, server["port"], *_public_ports(server)} if server else daemons


def _missing(packages: list[str]) -> list[str]:
    if not packages:
        return []
    states = attempt("dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n", *packages).stdout
    return [package for package in packages if f"{package} installed" not in states.splitlines()]


def _outdated(watched: list[Watched]) -> list[str]:
    return [each.unit for each in outdated.services(watched) if each.replaced] if systemd.is_running() else []


def _filesystem_size(path: Path) -> int:
    return shutil.disk_usage(next(each for each in (path, *path.parents) if each.exists())).total


def _user(uid: int) -> pwd.struct_passwd | None:
    try:
        return pwd.getpwuid(uid)
    except KeyError:
        return None


def _has_module(name: str) -> bool:
    return Path("/sys/module", name).exists() or attempt("modprobe", "--dry-run", name).returncode == 0


def _bad_calendar(when: str) -> bool:
    return attempt("systemd-analyze", "calendar", "--", when).returncode != 0


def _is_directory(path: str) -> bool:
    """A real directory. Behind a link, its mounts would go by another name, and nothing would wait for them."""
    return os.path.isdir(path) and os.path.realpath(path) == path
