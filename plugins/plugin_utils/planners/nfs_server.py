"""The nfs_server role's plan: who may mount the tree, and how."""

from ipaddress import ip_network

from ...module_utils.host import mounts
from ...module_utils.host.facts import Host
from ...module_utils.plans.nfs import NfsServerOff, NfsServerPlan
from ...module_utils.units import MIB
from ..inputs.addresses import bracketed, is_address
from ..inputs.schema import mirror, nfs_server
from ..site.site import Site
from .common import serving
from .common.planner import Planner, Questions

MOUNTS = "/proc/self/mounts"


class NfsServer(Planner[NfsServerPlan | NfsServerOff]):
    def __init__(self, role: str, site: Site) -> None:
        super().__init__(role, site)
        # Each client, and whether it may write.
        self.clients = dict.fromkeys(self.inputs.get(nfs_server.readers), False)
        self.clients |= dict.fromkeys(self.inputs.get(nfs_server.writers), True)
        hosts: dict[str, str] = {}
        for name in self.fleet_role.clients:
            if address := site.of(name).storage_address:
                self.clients[address] = name == self.fleet_role.syncer
                if hosts.setdefault(address, name) != name:
                    fix = "Give each host its own mirror_storage_address."
                    self.problems.append(f"{hosts[address]} and {name} are both at {address}. {fix}")
        self.address = site.storage_address if self.clients else ""

    def ask(self) -> Questions:
        if not self.address:
            return {"texts": [MOUNTS]}
        names = [client for client in self.clients if not is_address(client) and "*" not in client]
        return {"directories": [self.site.root], "routes": [self.address], "host_names": names}

    def plan(self, host: Host) -> NfsServerPlan | NfsServerOff:
        if not self.clients:
            return NfsServerOff(wanted=False, needed=host.has_exports, to_stop=_unneeded(host))
        self._check(host)
        site, inputs, tree = self.site, self.inputs, serving.tree(self.site, host)
        exports = self._exports(host, tree["required_mounts"])
        versions = {site.of(name).inputs.get(mirror.nfs_version) for name in (site.host, *self.fleet_role.clients)}
        fitting = min(max(8 * host.cores, 16 * len(self.clients), 32), host.memory // (32 * MIB), 512)
        reason = "a read from a disk holds one: 8 for each core and 16 for each client, as the RAM allows"
        self.summary.append(("Storage", f"{site.root}: exported on {self.address} to {', '.join(exports)}"))
        plan: NfsServerPlan = {
            **tree,
            "wanted": True,
            "needed": True,
            "is_built": host.has_exports,
            "exports": exports,
            "address": "" if host.foreign_exports else self.address,
            "rpcbind": bracketed(self.address),
            "version_3": "3" in versions or bool(host.foreign_exports),
            "threads": self.derive("threads", max(fitting, 8), reason, inputs.optional(nfs_server.threads)),
            "allow_restart": inputs.get(nfs_server.allow_restart),
        }
        return plan

    def _exports(self, host: Host, required_mounts: list[str]) -> dict[str, list[str]]:
        # If the volume is not mounted, its empty mount point must not be exported in its place.
        guard = [f"mountpoint={path}" for path in required_mounts if mounts.within(self.site.root, path)][-1:]
        exports = {}
        for client, writes in self.clients.items():
            self.derive(client, "may write" if writes else "may read", "it syncs" if writes else "it only serves")
            access = ["rw", "root_squash"] if writes else ["ro", "all_squash"]
            name = host.host_names.get(client, client)  # exportfs goes by a host's full name.
            if not name:
                fix = f"This host finds no address for {client}. Correct the name, or give its address."
                self.inputs.reject(nfs_server.writers if writes else nfs_server.readers, fix)
            exports[name] = [*access, "sync", "no_subtree_check", "crossmnt", *guard]
        return exports

    def _check(self, host: Host) -> None:
        root = self.site.root
        if host.container:
            self.problems.append("This host is a container, which can't run the kernel's NFS server. Use a VM.")
        elif host.surveyed and self.address and not host.routes.get(self.address, {}).get("local"):
            name = self.inputs.name(mirror.storage_address)
            self.problems.append(f"{name} is {self.address}, which no link of this host has. Add it, or correct it.")
        for address in filter(is_address, (self.address, *self.clients)):
            if not ip_network(address).is_private:
                self.warnings.append(f"{address} is a public address. NFS trusts it, so keep its LAN closed to others.")
        for path, file in host.foreign_exports.items():
            if mounts.within(path, root) or mounts.within(root, path):
                self.problems.append(f"{file} exports {path}, which overlaps {root}. Remove that line.")
            else:
                self.warnings.append(f"{file} exports {path} too, so the NFS server keeps listening on every address.")


def _unneeded(host: Host) -> list[str]:
    if host.foreign_exports:
        return []
    has_version_3_mount = " nfs " in host.texts.get(MOUNTS, "")
    helpers = [] if has_version_3_mount else ["rpc-statd.service", "rpcbind.socket", "rpcbind.service"]
    return ["nfs-server.service", *helpers]


PLANNER = NfsServer
