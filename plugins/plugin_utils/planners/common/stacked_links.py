"""What a VLAN, a bond or a bridge is built on. `links` is the survey's description of the host's links."""

from typing import Any

Links = dict[str, dict[str, Any]]


def below(name: str, links: Links) -> list[str]:
    """The links between this one and the wire, lowest first. A bridge's ports that lead to no card are left out."""
    if name not in links or links[name]["is_card"]:
        return []
    found = []
    for lower in links[name]["lower"]:
        under = below(lower, links)
        if under or links[lower]["is_card"]:
            found += [*under, lower]
    return list(dict.fromkeys(found))


def cards(name: str, links: Links) -> list[str]:
    """Those under a link, or else the link itself."""
    return [lower for lower in below(name, links) if links[lower]["is_card"]] or [name]
