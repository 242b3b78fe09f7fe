"""The settings of the raid role."""

from .. import kinds, parse
from ..setting import Reach, Role
from . import mirror

_mail = parse.matching(r"\w[\w.+-]*(@[\w.-]+)?", "Use one mail address.")


ROLE = Role(
    "raid",
    "Build, adopt, mend and watch a mirror's md arrays",
    "Creates an array for each volume of several disks, starts one that is stopped, and adds any new disk that is "
    "named as a replacement or a spare. mdadm monitors the arrays, and a timer scrubs them.",
    """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.raid
      raid_volumes:
        - {path: /srv/mirror, disks: [sdb, sdc, sdd], spares: [sde]}
      raid_scrub_schedule: Sun 02:00
""",
)

ROLE.own_name("raid_volumes", mirror.volumes)
wipe = ROLE.own_name("raid_wipe", mirror.wipe, Reach.ROLE)
adopt = ROLE.own_name("raid_adopt", mirror.adopt, Reach.ROLE)
scrub_schedule = ROLE.setting(
    "raid_scrub_schedule",
    kinds.CALENDAR,
    "Sun *-*-01..07 01:00",
    "When a scrub starts, as a systemd calendar expression.",
)
mail = ROLE.setting(
    "raid_mail",
    kinds.text("mail address", _mail),
    None,
    "Who is mailed about a failure, if the host can send mail. With none, `MAILADDR` in mdadm.conf, which Debian sets "
    "to root. It is logged in the journal too.",
)
rebuild_speed = ROLE.setting(
    "raid_rebuild_speed",
    kinds.RATE,
    "50 MB/s",
    "The least that a rebuild writes to the new disk, however busy the array is. At 50 MB/s, 20 TB take five days.",
)
