"""The nfs_server role's plan: who may mount the tree, and how."""

from ipaddress import ip_address
from typing import Any

from ..host import mounts
from ..host.facts import Host
from ..units import MIB
from . import parse, serving
from .inputs import Inputs
from .inventory import Inventory
from .networks import bracketed
from .nfs_client import version
from .planner import Planner


class NfsServer(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.root = inputs.get("nfs_server_root", parse.tree)
        self.threads = inputs.optional("nfs_server_threads", parse.count(1, 4096))
        self.allow_restart = inputs.get("nfs_server_allow_restart", parse.boolean)
        self.version_3 = inputs.get("nfs_server_version", version) == "3"
        self.clients = dict.fromkeys(inputs.get("nfs_server_readers", parse.each(parse.address)), False)
        self.clients |= dict.fromkeys(inputs.get("nfs_server_writers", parse.each(parse.address)), True)
        hosts: dict[str, str] = {}
        for name in self.part.clients:
            address = inventory.storage_address(name)
            if address and hosts.setdefault(address, name) != name:
                fix = "Give each host its own mirror_storage_address."
                self.problems.append(f"{hosts[address]} and {name} are both at {address}. {fix}")
            self.clients[address] = name == self.part.syncer
            self.version_3 |= inventory.of(name, "nfs_client").get("nfs_client_version", version) == "3"
        self.clients.pop("", None)
        self.address = inputs.optional("nfs_server_address", parse.address) or ""
        if self.clients and not inputs.is_set("nfs_server_address"):
            self.address = inventory.storage_address(inventory.host)

    def ask(self) -> dict[str, list[Any]]:
        return {"directories": [self.root], "routes": [self.address]} if self.clients and self.address else {}

    def plan(self, host: Host) -> dict[str, Any]:
        if not self.clients:
            return {"needed": host.has_exports, "is_built": False, "exports": {}}
        self._check(host)
        tree = serving.tree(self.root, host)
        fitting = min(max(8 * host.cores, 16 * len(self.clients), 32), host.memory // (32 * MIB), 512)
        reason = "a read from a disk holds one: 8 for each core and 16 for each client, as the RAM allows"
        # If the volume is not mounted, its empty mount point must not be exported in its place.
        guard = [f"mountpoint={path}" for path in tree["required_mounts"] if mounts.within(self.root, path)]
        exports = {}
        for address, writes in self.clients.items():
            self.derive(address, "may write" if writes else "may read", "it syncs" if writes else "it only serves")
            access = ["rw", "root_squash"] if writes else ["ro", "all_squash"]
            exports[address] = [*access, "sync", "no_subtree_check", "crossmnt", *guard]
        return {
            **tree,
            "needed": True,
            "is_built": host.has_exports,
            "exports": exports,
            "address": "" if host.foreign_exports else self.address,
            "rpcbind": bracketed(self.address),
            "version_3": self.version_3 or bool(host.foreign_exports),
            "delegates": not (self.part.serves and any(self.clients.values())),
            "threads": self.derive("threads", max(fitting, 8), reason, self.threads),
            "allow_restart": self.allow_restart,
            "described": [f"{self.root}: exported on {self.address} to {', '.join(exports)}"],
        }

    def _check(self, host: Host) -> None:
        if host.container:
            self.problems.append("This host is a container, which can't run the kernel's NFS server. Use a VM.")
        elif host.surveyed and self.address and not host.routes.get(self.address, {}).get("local"):
            name = self.inputs.name("nfs_server_address")
            self.problems.append(f"{name} is {self.address}, which no link of this host has. Add it, or correct it.")
        for address in filter(None, (self.address, *self.clients)):
            if not ip_address(address).is_private:
                self.warnings.append(f"{address} is a public address. NFS trusts it, so keep its LAN closed to others.")
        for path, file in host.foreign_exports.items():
            if mounts.within(path, self.root) or mounts.within(self.root, path):
                self.problems.append(f"{file} exports {path}, which overlaps {self.root}. Remove that line.")
            else:
                self.warnings.append(f"{file} exports {path} too, so the NFS server keeps listening on every address.")
