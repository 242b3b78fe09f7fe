"""The kernel's NFS server: what it runs with, and bringing that up to date."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from ..plans.nfs import NfsServerPlan
from . import services, sockets, systemd
from .system import attempt, read, run

FILE = Path("/etc/exports.d/mirror.exports")
UNIT = "nfs-server.service"
NFSD = Path("/proc/fs/nfsd")
PORT = 2049


@dataclass
class Needs:
    commands: dict[str, list[str]] = field(default_factory=dict)  # by what is wrong
    pending: list[str] = field(default_factory=list)


def foreign() -> dict[str, str]:
    files = [file for file in (Path("/etc/exports"), *FILE.parent.glob("*.exports")) if file != FILE]
    return {path: str(file) for file in files for path in re.findall(r'^\s*"?(/[^\s"]*)', read(file), re.M)}


def live(root: str) -> dict[str, list[str]]:
    """Each client's options, from the table that mountd gives the kernel."""
    rows = re.findall(r"^(\S+)\t(\S+)\((.*)\)$", read("/var/lib/nfs/etab"), re.M)
    return {client: options.split(",") for path, client, options in rows if path == root}


def listeners() -> set[str]:
    return {str(each.address) for each in sockets.listeners() if each.port == PORT}


def needs(plan: NfsServerPlan) -> Needs:
    found = Needs()
    if not services.is_enabled(UNIT, plan["wanted_by"]):
        found.commands[f"{UNIT} would not start at boot"] = ["systemctl", "reenable", UNIT]
    restart = ["systemctl", "restart", UNIT]
    if not systemd.is_active(systemd.show(UNIT)[UNIT]) or read(NFSD / "threads") in ("", "0"):
        found.commands[f"{UNIT} is not running"] = restart
        return found
    if read("/proc/sys/fs/leases-enable") != "0":
        found.commands["the NFS server hands out delegations, which can stall a sync"] = [
            "sysctl",
            "fs.leases-enable=0",
        ]
    # A restart only pauses a hard mount, unless it takes away the address or the version that the mount uses.
    has_version_3, addresses = "+3" in read(NFSD / "versions").split(), listeners()
    cutting = []
    if has_version_3 and not plan["version_3"]:
        cutting.append("the NFS server still offers version 3")
    if plan["address"] and addresses != {plan["address"]}:
        cutting.append(f"the NFS server listens on {', '.join(sorted(addresses))}, not on {plan['address']} alone")
    if cutting and not plan["allow_restart"] and sockets.clients([PORT]):
        found.pending = cutting
    elif cutting or (plan["version_3"] and not has_version_3):
        found.commands[cutting[0] if cutting else "the NFS server does not offer version 3"] = restart
        return found
    if (threads := read(NFSD / "threads")) != str(plan["threads"]):
        command = ["sh", "-c", f"echo {plan['threads']} >{NFSD}/threads"]
        found.commands[f"the NFS server has {threads} threads, and should have {plan['threads']}"] = command
    exported, wanted = live(plan["root"]), plan["exports"]
    if exported.keys() != wanted.keys() or any(not set(wanted[key]) <= set(exported[key]) for key in wanted):
        found.commands[f"the live exports of {plan['root']} are not those of {FILE}"] = ["exportfs", "-ra"]
    return found


def converge(plan: NfsServerPlan, *, dry_run: bool) -> Needs:
    found = needs(plan)
    if found.commands and not dry_run:
        attempt("systemctl", "reset-failed", UNIT)
        for command in found.commands.values():
            run(*command)
    return found
