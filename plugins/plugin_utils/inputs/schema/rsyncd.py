"""The settings of the rsyncd role."""

from .. import kinds
from ..setting import Reach, Role
from . import mirror

ROLE = Role(
    "rsyncd",
    "Serve a mirror over rsync",
    "Serves each repository as a read-only module in a chroot, from `mirror-rsyncd.socket`. With no repository, "
    "the whole tree is the module `mirror`.",
    """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.rsyncd
      rsyncd_connections: 25
""",
)

host_name = ROLE.own_name("rsyncd_host_name", mirror.name, Reach.ROLE)
ROLE.own_name("rsyncd_root", mirror.root)
ROLE.own_name("rsyncd_port", mirror.rsync_port)
connections = ROLE.setting(
    "rsyncd_connections",
    kinds.count(1, 20_000),
    None,
    "How many clients to serve at once. With none, what an eighth of the RAM holds.",
)
connections_per_client = ROLE.setting(
    "rsyncd_connections_per_client", kinds.count(1, 20_000), 10, "How many connections may come from one address."
)
timeout = ROLE.setting("rsyncd_timeout", kinds.duration(5), "10m", "How long a client may be silent.")
repositories = ROLE.own_name("rsyncd_repositories", mirror.repositories, Reach.ROLE)
extra_config = ROLE.setting(
    "rsyncd_extra_config",
    kinds.CONFIG_LINES,
    [],
    "Lines of your own for `rsyncd.conf`. They follow the global settings, and may end with modules.",
)
