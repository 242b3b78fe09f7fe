"""The settings of the nfs_server role."""

from .. import addresses, kinds
from ..setting import Reach, Role
from . import mirror

_CLIENTS = kinds.words("addresses, networks and host names", addresses.nfs_client)


ROLE = Role(
    "nfs_server",
    "Export a mirror's tree over NFS",
    "The exports follow from the inventory: read-only to each front-end, and writable by the sync host. The server "
    "runs only while every volume of the tree is mounted.",
    """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.nfs_server
      nfs_server_address: 10.0.0.1
      nfs_server_readers: [10.0.0.0/24]
""",
)

ROLE.own_name("nfs_server_root", mirror.root)
ROLE.own_name("nfs_server_address", mirror.storage_address)
ROLE.own_name("nfs_server_version", mirror.nfs_version)
allow_restart = ROLE.own_name("nfs_server_allow_restart", mirror.allow_restart, Reach.ROLE)
readers = ROLE.setting(
    "nfs_server_readers",
    _CLIENTS,
    [],
    "Who may read the tree, besides the inventory's front-ends: such as `10.0.0.2`, `10.0.0.0/24`, "
    "`web1.example.org` or `*.example.org`.",
)
writers = ROLE.setting(
    "nfs_server_writers", _CLIENTS, [], "Who may write it, besides the inventory's sync host. Their root user may not."
)
threads = ROLE.setting(
    "nfs_server_threads",
    kinds.count(1, 4096),
    None,
    "The server's threads. With none, 8 for each core or 16 for each client, from 32 to 512, as the RAM allows.",
)
keep_replaced = ROLE.setting(
    "nfs_server_keep_replaced",
    kinds.duration(0),
    "6h",
    "How long a file that a sync replaced or deleted stays on the disk, so that downloads outlive a restart of NFS.",
)
