"""The settings of the filesystem role."""

from ..setting import Reach, Role
from . import mirror

ROLE = Role(
    "filesystem",
    "Make, mount and grow a mirror's filesystems",
    "Makes each filesystem aligned to its stripes, mounts it by UUID with `noatime`, and grows it when its device "
    "has grown.",
    """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.filesystem
      filesystem_volumes:
        - {path: /data, disks: [sdh], filesystem: ext4}
""",
)

ROLE.own_name("filesystem_volumes", mirror.volumes)
wipe = ROLE.own_name("filesystem_wipe", mirror.wipe, Reach.ROLE)
adopt = ROLE.own_name("filesystem_adopt", mirror.adopt, Reach.ROLE)
