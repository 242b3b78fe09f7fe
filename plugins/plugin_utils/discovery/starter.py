"""A first inventory, from what the hardware module found."""

import json
from typing import Any

from ...module_utils.host.facts import Host
from ...module_utils.storage.arrays import WIDEST, default_level, narrower
from ...module_utils.units import human
from ..planners.common import capacity

Disk = dict[str, Any]
LOGIN = ("ansible_host", "ansible_port", "ansible_user")
HEAD = """---
# A first inventory. Only blank disks that nothing uses are proposed. Check them, then run:
#   ansible-playbook -i THIS-FILE mirrorsmith.node.plan
mirror_nodes:
  vars:
    mirror_protocols: [http]  # and https, rsync, ftp
    # mirror_repositories:
    #   - name: debian
    #     upstream: rsync://upstream.example.org/debian
  hosts:"""


def describe(hardware: dict[str, Any]) -> list[str]:
    host = Host(**hardware["host"])
    lines = [f"{host.platform['PRETTY_NAME']}, {human(host.memory)} of RAM, {host.cores} cores"]
    for card in hardware["cards"]:
        speed = f", {card['mbit']:,} Mbit/s" if card["mbit"] else ""
        lines.append(f"{card['name']}: {card['state']}{speed}")
    for disk in hardware["disks"]:
        state = "; ".join(filter(None, (disk["holds"], disk["in_use"] and f"in use: {disk['in_use']}"))) or "blank"
        lines.append(f"{disk['id']} ({disk['name']}): {human(disk['size'])}, {disk['kind']}, {state}")
    # A mount point or a label may hold any character, and these lines become comments.
    return [line if line.isprintable() else ascii(line) for line in lines]


def propose(disks: list[Disk]) -> tuple[list[Disk], list[Disk]]:
    """For the tree, the like disks that hold the most together. Over spindles, any flash is the cache."""
    free = [disk for disk in disks if not disk["holds"] and not disk["in_use"] and disk["kind"] != "removable"]
    sets = [
        [disk for disk in free if disk["kind"] == least["kind"] and 1 <= disk["size"] / least["size"] <= 1.05]
        for least in free
    ]
    data = max(sets, key=lambda members: sum(disk["size"] for disk in members), default=[])
    return data, [disk for disk in free if disk["kind"] == "flash" and data[0]["kind"] == "spindle"]


def inventory(hosts: dict[str, dict[str, Any]]) -> str:
    """Each host has its "hardware", and any of the LOGIN variables."""
    lines = [HEAD]
    for name, found in hosts.items():
        lines += [f"    {json.dumps(name)}:", *(f"      {line}" for line in _settings(found))]
    return "\n".join([*lines, ""])


def _settings(found: dict[str, Any]) -> list[str]:
    host, (data, cache) = Host(**found["hardware"]["host"]), propose(found["hardware"]["disks"])
    lines = [f"# {line}" for line in describe(found["hardware"])]
    lines += [f"{key}: {json.dumps(found[key])}" for key in LOGIN if found.get(key)]
    lines += [f"# mirror_name: {json.dumps(host.fqdn)}", f"# mirror_downloads: {capacity.default_downloads(host)}"]
    if data and data[0]["kind"] == "spindle":
        lines.append("mirror_web_server: nginx  # It reads in threads, so a busy spindle holds up no other request.")
    if len(data) > WIDEST:
        return [*lines, *_volumes(data), *_listed("mirror_cache_disks", cache)]
    if len(data) > 1:
        lines.append(f"# mirror_data_raid: {default_level(len(data))}")
    if not data:
        lines.append("# No disk is both blank and unused, so the tree would be a plain directory.")
    return [*lines, *_listed("mirror_data_disks", data), *_listed("mirror_cache_disks", cache)]


def _volumes(disks: list[Disk]) -> list[str]:
    lines = ["# Too many disks for one array. Name each further volume after the repository that it is for."]
    lines.append("mirror_volumes:")
    for number, size in enumerate(narrower(len(disks)), 1):
        (*members, spare), disks = disks[:size], disks[size:]
        lines.append("  - path: /srv/mirror" + (f"/volume{number}" if number > 1 else ""))
        lines += [f"    {line}" for line in (*_listed("disks", members), *_listed("spares", [spare]))]
    return lines


def _listed(key: str, disks: list[Disk]) -> list[str]:
    return [f"{key}:", *(f"  - {json.dumps(disk['id'])}" for disk in disks)] if disks else []
