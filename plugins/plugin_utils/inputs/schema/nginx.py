"""The settings of the nginx role."""

from .. import kinds
from . import mirror, web_servers

ROLE = web_servers.SETTINGS["nginx"].role

threads = ROLE.setting(
    "nginx_threads",
    kinds.count(1, 2000),
    None,
    "Threads in each process, for reads that wait. With none, they follow from the disks, and flash gets no threads.",
)
ROLE.own_name("nginx_cache_disks", mirror.cache_disks)
ROLE.own_name("nginx_cache_size", mirror.cache_size)
ROLE.own_name("nginx_origin", mirror.origin)
