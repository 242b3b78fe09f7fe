"""What the web server's plan and the kernel's must agree on, for the kernel to encrypt downloads.

The kernel's TLS holds records back until they fill a segment. Under a limit on unsent bytes that is smaller than one,
each record waits 200 ms. Loopback has the largest segments, of almost 64 KiB.
"""

from ....module_utils.units import KIB
from . import capacity

UNSENT_KEY = "net.ipv4.tcp_notsent_lowat"
UNSENT = 64 * KIB
COST = UNSENT - capacity.UNSENT  # what that adds to each socket
MODULE_FILE = "/etc/modules-load.d/mirror-tls.conf"  # It is there while the web server uses the module.


def stalls_under(limit: str | None) -> bool:
    return limit is not None and limit.isdecimal() and int(limit) < UNSENT
