"""The settings of the apache role."""

from .. import kinds, parse
from . import mirror, web_servers

ROLE = web_servers.SETTINGS["apache"].role

mpm = ROLE.setting(
    "apache_mpm",
    kinds.choice("event", "worker", "prefork"),
    "event",
    "Apache's process model. Only `event` holds a download without a thread.",
)
threads = ROLE.setting(
    "apache_threads", kinds.count(2, 2000), None, "Threads in each process. With none, it follows from the MPM."
)
override_directories = ROLE.setting(
    "apache_override_directories",
    kinds.words("directories", parse.text),
    [],
    "Directories of the tree whose `.htaccess` files may redirect, restrict and shape listings. They can never "
    "change a file's bytes.",
)
ROLE.own_name("apache_cache_disks", mirror.cache_disks)
ROLE.own_name("apache_cache_mode", mirror.cache_mode)
ROLE.own_name("apache_cache_size", mirror.cache_size)
ROLE.own_name("apache_origin", mirror.origin)
fill_wait = ROLE.setting(
    "apache_fill_wait",
    kinds.duration(0),
    "8s",
    "On an edge, how long a request waits for another that is fetching the same file. pacman gives up after 10 s.",
)
