"""The settings of the hotlink role."""

from typing import Any

from .. import addresses, kinds, parse, quantities
from ..setting import Kind, Reach, Role
from . import mirror


def _threshold(raw: Any) -> int:
    if not (size := quantities.size(raw)):
        raise parse.Invalid("That would cut off every link. Use a size such as 20G.")
    return size


ROLE = Role(
    "hotlink",
    "Cut off a site whose links pull too much of one file",
    "This role keeps the table of sites and files. The web server's role consults it when `mirror_hotlink` is set, "
    "so run both.",
    """
- hosts: mirrors
  become: true
  roles:
    - role: mirrorsmith.node.hotlink
      mirror_hotlink: true
      hotlink_threshold: 50G
      hotlink_allowed_sites: [debian.org]
""",
)

ROLE.own_name("hotlink_wanted", mirror.hotlink)
host_name = ROLE.own_name("hotlink_host_name", mirror.name, Reach.SITE_IF_UNSET)
ROLE.own_name("hotlink_replacement", mirror.hotlink_replacement)
threshold = ROLE.setting(
    "hotlink_threshold",
    Kind(kinds.SIZE.name, _threshold),
    "20G",
    "How much of one file one site's links may pull within the window.",
)
window = ROLE.setting("hotlink_window", kinds.duration(60), "1h", "The time over which a site's pull is counted.")
expiry = ROLE.setting("hotlink_expiry", kinds.duration(1), "1d", "How long a site stays cut off from a file.")
allowed_sites = ROLE.setting(
    "hotlink_allowed_sites",
    kinds.words("host names", addresses.site_name),
    [],
    "Sites that are never cut off, each with its subdomains. The mirror's own name is one.",
)
interval = ROLE.setting("hotlink_interval", kinds.duration(1), "1m", "How often the log is read.")
