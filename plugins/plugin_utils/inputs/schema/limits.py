"""The settings of the limits role."""

from .. import kinds, parse
from ..setting import Reach, Role
from . import mirror

MOST_TASKS = 4_194_304

_service = parse.matching(r"[\w:@.][\w:@.-]*", "Use names of systemd services, such as rsync.service.")
_login = parse.matching(r"\*|@?\w[\w.-]*", "Use user names, @group names or *.")


ROLE = Role(
    "limits",
    "Set the limits on descriptors, tasks and core dumps",
    "Sets them for PAM logins, and for systemd services, which ignore PAM's. The mirror's own services are always "
    "covered.",
    """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.limits
      limits_units: [rsync.service]
""",
)

open_files = ROLE.own_name("limits_open_files", mirror.open_files, Reach.SITE_IF_UNSET)
tasks = ROLE.setting(
    "limits_tasks",
    kinds.limit(512, MOST_TASKS),
    None,
    "The most processes and threads. With none, one for each 128 KiB of RAM.",
)
core_dumps = ROLE.setting("limits_core_dumps", kinds.SWITCH, False, "Whether a crash may leave a core dump.")
units = ROLE.setting(
    "limits_units",
    kinds.words("services", _service),
    [],
    "Further services to give the limits to. They take them when they next start. One that you take out loses them.",
)
logins = ROLE.setting(
    "limits_logins",
    kinds.words("users and groups", _login),
    ["*", "root"],
    "The users, and `@groups`, whose logins get the limits.",
)
