"""The nfs_client role's plan: the mount of a back-end's tree."""

from ...module_utils.host import mounts, systemd
from ...module_utils.host.facts import Host
from ...module_utils.plans.nfs import NfsClientPlan
from ...module_utils.units import KIB, MIB, human
from ..inputs.addresses import bracketed
from ..inputs.schema import mirror, nfs_client
from ..site.site import Site
from .common.planner import Planner, Questions

AT_BOOT = ("nofail", "_netdev", "x-systemd.mount-timeout=45", mounts.OUR_MARK)


class NfsClient(Planner[NfsClientPlan]):
    def __init__(self, role: str, site: Site) -> None:
        super().__init__(role, site)
        inputs = self.inputs
        self.version = inputs.get(mirror.nfs_version)
        self.server = inputs.optional(nfs_client.server) or ""
        self.export = inputs.optional(nfs_client.export) or site.root
        self.address = ""
        if self.fleet_role.owner and not inputs.is_set(nfs_client.server):
            owner = site.of(self.fleet_role.owner)
            self.server, self.export, self.address = owner.storage_address, owner.root, site.storage_address
        elif not self.fleet_role.mounts and not inputs.is_set(nfs_client.server):
            inputs.reject(nfs_client.server, "Give the NFS server's address.")

    def ask(self) -> Questions:
        root = self.site.root
        return {"directories": [root], "mount_points": [root], "routes": [self.server] if self.server else []}

    def plan(self, host: Host) -> NfsClientPlan:
        self._check(host)
        root = self.site.root
        source = self.derive(root, f"{bracketed(self.server)}:{self.export}", f"NFS {self.version}, hard")
        options = self._options(host)
        read_ahead = self.inputs.optional(nfs_client.read_ahead) or 2 * MIB
        self.derive("read-ahead", human(read_ahead), "two of the largest reads; the kernel's is 128 KiB")
        self.summary.append(("Storage", f"{root}: {source}, NFS {self.version}"))
        return NfsClientPlan(
            root=root,
            source=source,
            options=options,
            line=f"{source} {root} nfs {','.join([*options, *AT_BOOT])} 0 0",
            mount_unit=systemd.unit_for(root, "mount"),
            identity=f"mirror-{host.routes.get(self.server, {}).get('source', '')}",
            rpcbind="",
            exports_too=bool(host.foreign_exports),
            is_server=host.has_exports,
            read_ahead_kb=read_ahead // KIB,
            allow_restart=self.inputs.get(nfs_client.allow_restart),
        )

    def _options(self, host: Host) -> list[str]:
        """Each as the kernel reports it. It leaves out those that are its default."""
        inputs, cache = self.inputs, self.site.cache
        writes = inputs.get(nfs_client.writable) or self.fleet_role.syncer == self.site.host
        options = ["rw" if writes else "ro", "nosuid", "nodev", "noexec", "hard", f"vers={self.version}"]
        reason = "one TCP connection is served by one core"
        connections = self.derive(
            "nconnect", min(max(host.cores, 2), 8), reason, inputs.optional(nfs_client.connections)
        )
        if connections > 1:
            options.append(f"nconnect={connections}")
        usual, reason = ("all", "it is the only writer") if writes else self._readers_lookups()
        lookups = self.derive("lookupcache", usual, reason, inputs.optional(nfs_client.lookup_cache))
        if lookups != "all":
            options.append(f"lookupcache={lookups}")
        if lookups == "pos":
            options += ["acdirmin=1", "acdirmax=1"]
        if self.version == "3":
            options.append("nolock")
        if cache.disks and cache.mode == "nfs":
            options.append("fsc")
        return options

    def _readers_lookups(self) -> tuple[str, str]:
        # Version 3 knows a changed directory by its time alone, and can miss the second of two quick renames.
        if self.fleet_role.mounts and self.version != "3" and self.site.web_server["sizes_the_open_file"]:
            return "pos", "a new file is seen at once, and a replaced one within a second"
        return "none", "a sync's renames are seen at once, and in their order"

    def _check(self, host: Host) -> None:
        if host.container:
            self.problems.append("This host is a container, which can't mount NFS. Use a VM, or make it an edge.")
        if obstacle := host.mount_points.get(self.site.root):
            self.inputs.reject(mirror.root, obstacle)
        route = host.routes.get(self.server, {})
        if host.surveyed and self.server and not host.container and not route:
            self.problems.append(
                f"This host has no route to {self.server}, its NFS server. Check that, and set up the storage LAN."
            )
        elif self.address and route and route["source"] != self.address:
            self.problems.append(
                f"mirror_storage_address is {self.address}, but this host reaches {self.server} from "
                f"{route['source']}, which the export would refuse. Use that, or set up the storage LAN."
            )


PLANNER = NfsClient
