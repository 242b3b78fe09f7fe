"""The settings of the cache_disk role."""

from .. import kinds
from ..setting import Reach, Role
from . import mirror

ROLE = Role(
    "cache_disk",
    "Cache a mirror's hot files on a fast disk",
    "In `block` mode, bcache goes under each volume, so this role runs after raid and before filesystem. In `http` "
    "mode, the disk gets a filesystem and a cleaner for Apache's mod_cache_disk. In `nfs` mode, it gets a "
    "filesystem and cachefilesd, for the mount that nfs_client makes.",
    """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.cache_disk
      cache_disk_volumes:
        - {path: /srv/archive, disks: [sdf]}
      cache_disk_disks: [sdg]
""",
)

ROLE.own_name("cache_disk_volumes", mirror.volumes)
wipe = ROLE.own_name("cache_disk_wipe", mirror.wipe, Reach.ROLE)
adopt = ROLE.own_name("cache_disk_adopt", mirror.adopt, Reach.ROLE)
ROLE.own_name("cache_disk_disks", mirror.cache_disks)
ROLE.own_name("cache_disk_mode", mirror.cache_mode)
ROLE.own_name("cache_disk_web_server", mirror.web_server)
fill_percent = ROLE.setting(
    "cache_disk_fill_percent",
    kinds.count(10, 90),
    75,
    "How much of an `http` or `nfs` cache's bytes and inodes the cleaner leaves in use.",
)
ROLE.own_name("cache_disk_size", mirror.cache_size)
