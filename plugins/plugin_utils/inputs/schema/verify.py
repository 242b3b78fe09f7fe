"""The settings of the verify role."""

from .. import kinds
from ..setting import Role

ROLE = Role(
    "verify",
    "Read a node's plan back from the live system",
    "Compares the kernel, limits, arrays, mounts, servers and timers with the plan, and downloads files over each "
    "protocol. It changes nothing, and fails naming what drifted.",
    """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.verify
""",
)

strict = ROLE.setting(
    "verify_strict",
    kinds.SWITCH,
    True,
    "Whether what `site` can't mend is a failure, rather than a warning: such as a kernel key that another file wins.",
)
