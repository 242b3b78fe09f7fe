"""The plans of the NFS server, its clients and their LAN."""

from typing import Literal, TypedDict

from .common import Off, Tree


class NfsServerPlan(Tree):
    wanted: Literal[True]
    needed: bool
    is_built: bool
    exports: dict[str, list[str]]  # each client's options
    address: str  # "" for every address
    rpcbind: str
    version_3: bool
    threads: int
    allow_restart: bool


class NfsServerOff(Off):
    to_stop: list[str]  # units that nothing else on the host needs


class NfsClientPlan(TypedDict):
    root: str
    source: str
    options: list[str]
    line: str  # of /etc/fstab
    mount_unit: str
    identity: str
    rpcbind: str
    exports_too: bool  # for someone else
    is_server: bool  # The nfs_server role has run here, and owns rpcbind's settings.
    read_ahead_kb: int
    allow_restart: bool


class NetworkPlan(TypedDict):
    needed: bool
    mtus: dict[str, int]
    below: dict[str, list[str]]  # for each of those links, the ones that it is built on, lowest first
    peers: dict[str, str]  # each with the link that leads to it
    is_backend: bool
    rings: dict[str, int]
    devices: list[str]
    lifelines: list[str]  # links that carry SSH or the default route
    unit: str
