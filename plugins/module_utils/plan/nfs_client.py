"""The nfs_client role's plan: the mount of a back-end's tree."""

from typing import Any

from ..host import mounts, systemd
from ..host.facts import Host
from ..units import KIB, MIB, human
from . import parse
from .inputs import Inputs
from .inventory import Inventory
from .networks import bracketed
from .planner import Planner
from .storage import cache_mode

AT_BOOT = ("nofail", "_netdev", "x-systemd.mount-timeout=45", mounts.OUR_MARK)


def version(raw: Any) -> str:
    typed = str(raw).strip().lower().removeprefix("nfs").removeprefix("v")
    return parse.choice("4.2", "3")({"4": "4.2", "3.0": "3"}.get(typed, typed))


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
