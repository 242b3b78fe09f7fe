"""The settings of the network role."""

from typing import Any

from .. import kinds, parse
from ..setting import Kind, Role
from . import mirror


def _ring_size(raw: Any) -> int:
    """More than any card has, for "max"."""
    try:
        return 1 << 20 if str(raw).strip().lower() in ("max", "maximum") else parse.count(64, 1 << 20)(raw)
    except parse.Invalid:
        raise parse.Invalid("Use max, or a number of descriptors such as 4096.") from None


ROLE = Role(
    "network",
    "Set the storage LAN's MTU and the network cards' rings",
    "An MTU is kept only if an unfragmented ping proves it, so apply the role to both ends of the LAN in one play. "
    "A link that carries SSH or the default route is never changed while the host runs.",
    """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.network
      network_ring_size: max
""",
)

ROLE.own_name("network_mtu", mirror.storage_mtu)
peers = ROLE.setting(
    "network_peers",
    kinds.ADDRESSES,
    [],
    "Addresses at the other end of the storage LAN. With none, those of the inventory.",
)
ring_size = ROLE.setting(
    "network_ring_size",
    Kind("count, or max", _ring_size),
    None,
    "Descriptors in each ring, or `max`. A card that takes fewer gets its most. With none, rings are left as they are.",
)
ring_links = ROLE.setting(
    "network_ring_links",
    kinds.LINKS,
    [],
    "The links whose rings to size. A VLAN or a bond stands for the cards under it. With none, the storage LAN's, "
    "or on a host without one, every card.",
)
