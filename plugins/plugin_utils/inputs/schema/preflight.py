"""The settings of the preflight role."""

from .. import kinds
from ..setting import Role

ROLE = Role(
    "preflight",
    "List every problem with a node before anything changes",
    "Checks the variables of all the roles against the host, and probes every named disk. It changes nothing, "
    "except that it installs Python on a host that has none.",
    """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.preflight
""",
)

install_python = ROLE.setting(
    "preflight_install_python", kinds.SWITCH, True, "Whether to install Python. Without Python, disks are not probed."
)
