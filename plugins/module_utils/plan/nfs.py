"""The plans of the nfs_server and nfs_client roles."""

from ipaddress import ip_address
from typing import Any

from ..host import mounts, systemd
from ..host.facts import Host
from ..storage.model import FSTAB_MARK
from ..units import KIB, MIB, human
from . import parse, serving
from .inputs import Inputs
from .inventory import Inventory
from .planner import Planner
from .storage import cache_mode

AT_BOOT = ("nofail", "_netdev", "x-systemd.mount-timeout=45", FSTAB_MARK)


def version(raw: Any) -> str:
    typed = str(raw).strip().lower().removeprefix("nfs").removeprefix("v")
    return parse.choice("4.2", "3")({"4": "4.2", "3.0": "3"}.get(typed, typed))


def bracketed(address: str) -> str:
    return f"[{address}]" if ":" in address else address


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


class NfsClient(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.root = inputs.get("nfs_client_root", parse.tree)
        self.version = inputs.get("nfs_client_version", version)
        self.connections = inputs.optional("nfs_client_connections", parse.count(1, 16))
        self.read_ahead = inputs.optional("nfs_client_read_ahead", parse.pages)
        self.lookups = inputs.optional("nfs_client_lookup_cache", parse.choice("none", "pos", "all", positive="pos"))
        self.allow_restart = inputs.get("nfs_client_allow_restart", parse.boolean)
        has_disks = bool(inputs.get("nfs_client_cache_disks", parse.each(parse.device)))
        self.caches = has_disks and inputs.optional("nfs_client_cache_mode", cache_mode) in (None, "nfs")
        self.writes = inputs.get("nfs_client_writable", parse.boolean) or self.part.syncer == inventory.host
        self.server = inputs.optional("nfs_client_server", parse.address) or ""
        self.export = inputs.optional("nfs_client_export", parse.tree) or self.root
        self.address = ""
        if self.part.owner and not inputs.is_set("nfs_client_server"):
            theirs = inventory.of(self.part.owner, "nfs_server")
            self.server = theirs.optional("nfs_server_address", parse.address) or ""
            self.server = self.server or inventory.storage_address(self.part.owner)
            self.export = theirs.get("nfs_server_root", parse.tree)
            self.address = inventory.storage_address(inventory.host)
        elif not self.part.mounts and not inputs.is_set("nfs_client_server"):
            inputs.reject("nfs_client_server", "Give the NFS server's address.")

    def ask(self) -> dict[str, list[Any]]:
        return {"directories": [self.root], "mount_points": [self.root], "routes": [self.server] * bool(self.server)}

    def plan(self, host: Host) -> dict[str, Any]:
        self._check(host)
        source = self.derive(self.root, f"{bracketed(self.server)}:{self.export}", f"NFS {self.version}, hard")
        reason = "one TCP connection is served by one core"
        connections = self.derive("nconnect", min(max(host.cores, 2), 8), reason, self.connections)
        reason = "it is the only writer" if self.writes else "a sync's renames are seen at once, and in their order"
        lookups = self.derive("lookupcache", "all" if self.writes else "none", reason, self.lookups)
        read_ahead = self.read_ahead or 2 * MIB
        self.derive("read-ahead", human(read_ahead), "two of the largest reads; the kernel's is 128 KiB")
        # Each as the kernel reports it. It leaves out those that are its default.
        options = ["rw" if self.writes else "ro", "nosuid", "nodev", "noexec", "hard", f"vers={self.version}"]
        options += [f"nconnect={connections}"] * (connections > 1) + [f"lookupcache={lookups}"] * (lookups != "all")
        options += ["nolock"] * (self.version == "3") + ["fsc"] * self.caches
        return {
            "root": self.root,
            "source": source,
            "options": options,
            "line": f"{source} {self.root} nfs {','.join([*options, *AT_BOOT])} 0 0",
            "mount_unit": systemd.unit_for(self.root, "mount"),
            "identity": f"mirror-{host.routes.get(self.server, {}).get('source', '')}",
            "rpcbind": "",
            "exports_too": bool(host.foreign_exports),
            "read_ahead_kb": read_ahead // KIB,
            "allow_restart": self.allow_restart,
            "described": [f"{self.root}: {source}, NFS {self.version}"],
        }

    def _check(self, host: Host) -> None:
        if host.container:
            self.problems.append("This host is a container, which can't mount NFS. Use a VM, or make it an edge.")
        if obstacle := host.mount_points.get(self.root):
            self.inputs.reject("nfs_client_root", obstacle)
        route = host.routes.get(self.server, {})
        if host.surveyed and self.server and not host.container and not route:
            self.problems.append(f"This host has no route to {self.server}, its NFS server. Set up the storage LAN.")
        elif self.address and route and route["source"] != self.address:
            self.problems.append(
                f"mirror_storage_address is {self.address}, but this host reaches {self.server} from "
                f"{route['source']}, which the export would refuse. Use that, or set up the storage LAN."
            )
