"""The settings of the sysctl role."""

from .. import kinds, parse
from ..setting import Kind, Reach, Role
from . import mirror

ROLE = Role(
    "sysctl",
    "Tune the kernel for many slow downloads",
    "Owns `/etc/sysctl.d/90-mirror.conf`, and sets the I/O scheduler and read-ahead of the devices that hold the "
    "tree. It never lowers a ceiling.",
    """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.sysctl
      sysctl_downloads: 50k
      sysctl_overrides:
        vm.swappiness: 1
""",
)

downloads = ROLE.own_name("sysctl_downloads", mirror.downloads, Reach.SITE_IF_UNSET)
ROLE.own_name("sysctl_root", mirror.root)
overrides = ROLE.setting(
    "sysctl_overrides",
    Kind("mapping", parse.mapping),
    {},
    "Kernel keys and their values, over the planned ones. An empty value leaves a key alone.",
)
io_scheduler = ROLE.setting(
    "sysctl_io_scheduler",
    kinds.choice("none", "mq-deadline", "bfq", "kyber"),
    None,
    "The I/O scheduler of the disks under the tree. With no value, `mq-deadline` for spindles and `none` for flash.",
)
read_ahead = ROLE.setting(
    "sysctl_read_ahead",
    kinds.PAGES,
    None,
    "How far to read ahead, such as `4M`. With none, 1 MiB, or on an array 4 MiB in whole stripes, as the RAM allows.",
)
