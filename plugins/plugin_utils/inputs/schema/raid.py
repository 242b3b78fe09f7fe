"""The settings of the raid role."""

from .. import kinds, parse
from ..setting import Reach, Role
from . import mirror

_calendar = parse.matching(r"[\w *:,./~+-]+", "Use a systemd calendar.")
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
    kinds.text("systemd calendar", _calendar),
    "Sun *-*-01..07 01:00",
    "When a scrub starts, as a systemd calendar expression.",
)
mail = ROLE.setting(
    "raid_mail",
    kinds.text("mail address", _mail),
    "root",
    "Who is mailed about a failure, if the host can send mail. It is logged in the journal too.",
)
