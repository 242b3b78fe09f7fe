"""The settings of the edge role."""

from .. import kinds
from ..setting import Role
from . import mirror

ROLE = Role(
    "edge",
    "Drop from an edge's cache what its origin has changed",
    "The apache or nginx role makes a host in `mirror_edges` a caching proxy. This role polls the lists that the "
    "origin's syncs publish.",
    """
- hosts: mirror_edges
  become: true
  roles:
    - role: mirrorsmith.node.edge
      edge_poll_interval: 20s
""",
)

ROLE.own_name("edge_origin", mirror.origin)
poll_interval = ROLE.setting("edge_poll_interval", kinds.duration(1), "1m", "How often to ask each origin.")
