"""The settings of the updates role."""

from ..setting import Role
from . import mirror

ROLE = Role(
    "updates",
    "Put upgraded code in force without cutting downloads, and report what waits",
    "After each run of apt, it reloads or restarts the mirror's services that run replaced code, wherever that cuts "
    "no download. It keeps needrestart away from them. With `mirror_security_updates`, updates also install "
    "themselves.",
    """
- hosts: mirrors
  become: true
  roles:
    - role: mirrorsmith.node.updates
      mirror_security_updates: true
""",
)

ROLE.own_name("updates_automatic", mirror.security_updates)
