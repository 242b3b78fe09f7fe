"""Networks and ports as nftables takes them."""

from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Network, collapse_addresses, ip_network

from ....module_utils.plans.traffic import Sets
from ...inputs.ranges import merged


def by_family(given: Iterable[str]) -> Sets:
    """A set for each of "ip" and "ip6" that has a member. nftables refuses members that overlap."""
    parsed = [ip_network(each) for each in given]
    families: dict[str, Iterable[object]] = {
        "ip": collapse_addresses(each for each in parsed if isinstance(each, IPv4Network)),
        "ip6": collapse_addresses(each for each in parsed if isinstance(each, IPv6Network)),
    }
    return {family: text for family, members in families.items() if (text := _set(members))}


def port_set(ranges: Iterable[Iterable[int]]) -> str:
    return _set(first if first == last else f"{first}-{last}" for first, last in merged(ranges))


def client_masks(prefix: int) -> Sets:
    """What follows an address in a rule, to make one client of an IPv6 network."""
    return {"ip": "", "ip6": f" & {IPv6Network((0, prefix)).netmask}"}


def _set(members: Iterable[object]) -> str:
    listed = ", ".join(map(str, members))
    return f"{{ {listed} }}" if listed else ""
