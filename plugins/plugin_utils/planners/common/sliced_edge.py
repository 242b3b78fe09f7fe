"""What nginx needs to be an edge: the way to each origin, and the size of its cache."""

from typing import TypedDict
from urllib.parse import urlsplit

from ....module_utils.host.facts import Host
from ....module_utils.storage.model import HTTP_CACHE
from ....module_utils.units import KIB, MIB, divide_up
from ...inputs import addresses
from ...inputs.schema import cache_disk, mirror
from ...site.site import Site
from ..cache_disk import size_without_disk
from .web_server import SHARED

RELAYS = f"{SHARED}/origins"
LONGEST_RELAY = 107 - len(f"{RELAYS}/")  # A socket's path has 107 bytes at most.
ENTRIES_IN_A_MIB = 8000  # of nginx's index
MEAN_ENTRY = 128 * KIB  # A package takes two entries.


class Origin(TypedDict):
    url: str
    scheme: str
    authority: str  # for the Host header
    name: str  # in its certificate
    prefix: str
    server: str  # what nginx connects to
    relay: str | None  # the unit that listens there


class EdgeCache(TypedDict):
    origins: list[Origin]
    relays: str
    store: str
    bytes: int  # 0 while its disk is not there
    index_mib: int


def plan(site: Site, host: Host) -> EdgeCache:
    if site.cache.disks:
        size = host.mount_sizes.get(HTTP_CACHE, 0) * site.inputs.get(cache_disk.fill_percent) // 100
    else:
        size = size_without_disk(site, host)
    index = min(divide_up(size, MEAN_ENTRY * ENTRIES_IN_A_MIB), host.memory // 16 // MIB)
    origins = [_origin(site, url) for url in site.origins]
    return EdgeCache(origins=origins, relays=RELAYS, store=f"{HTTP_CACHE}/store", bytes=size, index_mib=max(index, 4))


def _origin(site: Site, url: str) -> Origin:
    """A name is reached through a relay, as nginx would look it up once, and not start if that failed."""
    parts = urlsplit(url)
    name, port = parts.hostname or "", parts.port or addresses.USUAL_PORTS[parts.scheme]
    place = f"{addresses.bracketed(name)}:{port}"
    origin = Origin(
        url=url, scheme=parts.scheme, authority=parts.netloc, name=name, prefix=parts.path, server=place, relay=None
    )
    if addresses.is_address(name):
        return origin
    if len(place) > LONGEST_RELAY:
        fix = f"With nginx, an origin's name and port may have {LONGEST_RELAY} characters. Give it a shorter name."
        site.inputs.reject(mirror.origin, fix)
    return {**origin, "server": f"unix:{RELAYS}/{place}", "relay": f"mirror-origin@{place}.socket"}
