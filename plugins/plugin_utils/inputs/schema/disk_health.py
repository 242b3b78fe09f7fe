"""The settings of the disk_health role."""

from .. import kinds
from ..setting import Role
from . import mirror

ROLE = Role(
    "disk_health",
    "Watch the disks' SMART data, and run their self-tests",
    "It installs smartmontools, starts a self-test of each disk every night, and writes metrics on failing disks, "
    "worn SSDs and rebuilds. `mirrorctl disks` shows the same. In a container it does nothing.",
    """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.disk_health
      disk_health_test_schedule: "04:30"
""",
)

ROLE.own_name("disk_health_wanted", mirror.disk_health)
test_schedule = ROLE.setting(
    "disk_health_test_schedule",
    kinds.CALENDAR,
    "03:00",
    "When self-tests start, as a systemd calendar expression. It should name a time of every day.",
)
long_test_days = ROLE.setting(
    "disk_health_long_test_days",
    kinds.count(7, 365),
    60,
    "Once in so many days, a disk's self-test is a long one, which reads all of it. The disks take turns.",
)
