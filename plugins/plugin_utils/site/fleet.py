"""Each host's role in the fleet, from the inventory's groups alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

NODES, STORAGE, FRONTENDS, SYNC, EDGES = GROUPS = (
    "mirror_nodes",
    "mirror_storage",
    "mirror_frontends",
    "mirror_sync",
    "mirror_edges",
)


@dataclass(frozen=True)
class FleetRole:
    """What one host does. A host in none of the groups is a node, so that a role works in anyone's playbook."""

    stores: bool = True
    serves: bool = True
    is_edge: bool = False
    owner: str = ""  # the host whose tree it mounts
    clients: tuple[str, ...] = ()  # the hosts that mount its tree
    syncer: str = ""  # the host that syncs its tree, if that is not the owner
    syncs: bool = True
    servers: tuple[str, ...] = ()  # the hosts that serve its tree; for an edge, all that could be its origin

    @property
    def mounts(self) -> bool:
        return not self.stores and not self.is_edge


class Fleet:
    def __init__(self, groups: Mapping[str, Sequence[str]], backends: Mapping[str, str]) -> None:
        """`backends` has the mirror_backend of each host that sets it."""
        self._groups = {name: list(groups.get(name, ())) for name in GROUPS}
        self._backends = backends
        self.stores = self.members(NODES, STORAGE)
        self.clients = [host for host in self.members(SYNC, FRONTENDS) if host not in self.stores]

    def members(self, *groups: str) -> list[str]:
        return list(dict.fromkeys(host for group in groups for host in self._groups[group]))

    def role_of(self, host: str) -> FleetRole:
        servers = self.members(NODES, FRONTENDS)
        if host in self._groups[EDGES]:
            return FleetRole(stores=False, is_edge=True, syncs=False, servers=tuple(servers))
        if host not in self.members(*GROUPS):
            return FleetRole()
        owner = self._owner(host)
        syncer = next((other for other in self._syncers(owner) if other != owner), "")
        return FleetRole(
            stores=host == owner,
            serves=host in servers,
            owner="" if host == owner else owner,
            clients=tuple(client for client in self.clients if self._owner(client) == host),
            syncer=syncer,
            syncs=host == (syncer or owner),
            servers=tuple(server for server in servers if self._owner(server) == owner),
        )

    def problems(self, host: str) -> list[str]:
        groups = [group for group in GROUPS if host in self._groups[group]]
        if EDGES in groups and len(groups) > 1:
            return [f"{host} is in {' and '.join(groups)}. An edge holds no tree: take it out of one of them."]
        owner = self._owner(host)
        if host in self.clients and not owner:
            stores = ", ".join(self.stores)
            if not stores:
                return [f"{host} is in {groups[0]}, and has no tree to mount. Put a host in {STORAGE}."]
            chosen = repr(self._backends[host]) if host in self._backends else "not set"
            return [f"mirror_backend is {chosen}. Name the host whose tree {host} mounts, one of: {stores}."]
        if owner and len(syncers := self._syncers(owner)) > 1:
            return [f"{' and '.join(syncers)} would each write the tree of {owner}. Keep one of them in {SYNC}."]
        return []

    def _owner(self, host: str) -> str:
        if host not in self.clients:
            return host if host in self.stores else ""
        if host in self._backends:
            return self._backends[host] if self._backends[host] in self.stores else ""
        candidates = self._groups[STORAGE] or self._groups[NODES]
        return candidates[0] if len(candidates) == 1 else ""

    def _syncers(self, owner: str) -> list[str]:
        return [host for host in self._groups[SYNC] if self._owner(host) == owner]
