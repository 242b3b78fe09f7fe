"""The settings of the nfs_client role."""

from .. import addresses, kinds
from ..setting import Reach, Role
from . import mirror

ROLE = Role(
    "nfs_client",
    "Mount a mirror's tree over NFS",
    "The mount is hard, and is tried again until its server appears. A changed option needs a new mount, which "
    "waits until nothing uses the tree.",
    """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.nfs_client
      nfs_client_server: 10.0.0.1
      nfs_client_export: /srv/mirror
      nfs_client_root: /mnt/mirror
""",
)

ROLE.own_name("nfs_client_root", mirror.root)
ROLE.own_name("nfs_client_version", mirror.nfs_version)
ROLE.own_name("nfs_client_cache_disks", mirror.cache_disks)
ROLE.own_name("nfs_client_cache_mode", mirror.cache_mode)
allow_restart = ROLE.own_name("nfs_client_allow_restart", mirror.allow_restart, Reach.ROLE)
server = ROLE.setting(
    "nfs_client_server",
    kinds.text("IP address or host name", addresses.address_or_name),
    None,
    "The NFS server. With none, the inventory's back-end.",
)
export = ROLE.setting(
    "nfs_client_export", kinds.TREE, None, "The tree's path on `nfs_client_server`. With none, the same as here."
)
writable = ROLE.setting(
    "nfs_client_writable", kinds.SWITCH, False, "Whether to mount it writable. The sync host always does."
)
connections = ROLE.setting(
    "nfs_client_connections",
    kinds.count(1, 16),
    None,
    "TCP connections to the server. With none, one for each core, from 2 to 8.",
)
read_ahead = ROLE.setting(
    "nfs_client_read_ahead", kinds.PAGES, None, "How far to read ahead, such as `4M`. With none, 2 MiB."
)
lookup_cache = ROLE.setting(
    "nfs_client_lookup_cache",
    kinds.choice("none", "pos", "all", positive="pos"),
    None,
    "Which names the mount may remember, to save round trips. `pos` sees a new file at once, and a replaced one within "
    "a second. `all` may take a minute for either. With no value: `all` on the sync host, `pos` on a front-end with "
    "NFS 4 and any web server but Apache, and `none` elsewhere.",
)
