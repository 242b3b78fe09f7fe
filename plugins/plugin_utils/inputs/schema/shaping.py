"""The settings of the shaping role."""

from typing import Any

from ....module_utils.units import KIB
from .. import kinds, parse, quantities, week
from ..setting import Kind, Role

LIFTED = 400_000_000_000  # bits a second: more than a link carries


def _bits(least: int, most: int) -> Kind[int]:
    def parse_rate(raw: Any) -> int:
        bits = quantities.rate(raw) * KIB * 8
        if bits and not least * 0.98 <= bits <= most:
            raise parse.Invalid(f"Use from {least / 1e6:g} Mbit to {most / 1e9:g} Gbit, or 0 for no limit.")
        return bits

    return Kind(kinds.RATE.name, parse_rate)


ROLE = Role(
    "shaping",
    "Cap what a mirror sends, and share that fairly between clients",
    "It does nothing until `shaping_cap` or `shaping_download_rate` is set. SSH and the storage LAN are never shaped.",
    """
- hosts: mirrors
  become: true
  roles:
    - role: mirrorsmith.node.shaping
      shaping_cap: 800 Mbit
      shaping_uncapped: ["Mon-Fri 03:00-04:00"]
""",
)

cap = ROLE.setting("shaping_cap", _bits(1_000_000, LIFTED), None, "The most that each link sends, such as `800 Mbit`.")
download_rate = ROLE.setting(
    "shaping_download_rate", _bits(250_000, 30_000_000_000), None, "The most for one connection, such as `50 Mbit`."
)
uncapped = ROLE.setting(
    "shaping_uncapped",
    Kind("list of windows", week.windows),
    [],
    "Weekly windows with no cap, in the host's time, such as `Sat,Sun 02:00-06:00`.",
)
exempt = ROLE.setting(
    "shaping_exempt", kinds.NETWORKS, [], "Networks that are neither shaped nor counted against the cap."
)
links = ROLE.setting("shaping_links", kinds.LINKS, [], "The links to shape. With none, those of the default routes.")
ipv6_prefix = ROLE.setting(
    "shaping_ipv6_prefix", kinds.IPV6_PREFIX, 64, "The size of the IPv6 network that counts as one client."
)
