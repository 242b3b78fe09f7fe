"""The hosts of a play, from the groups that the inventory has."""

from collections.abc import Callable, Mapping, Sequence

from ..plugin_utils.site.fleet import EDGES, FRONTENDS, SYNC, Fleet

DOCUMENTATION = """
name: hosts
short_description: The hosts of one stage of a mirror's build, in order
description:
  - Unlike a pattern of groups, it gives no warning for a group that the inventory does not need.
  - Internal to the collection.
author: The mirrorsmith.node authors
options:
  _input: {description: The variable C(groups)., type: dict, required: true}
  stage: {description: Which hosts., type: str, choices: [all, stores, followers, syncers, measurable], default: all}
"""

EXAMPLES = """
- name: Build the hosts that hold a tree
  hosts: "{{ groups | mirrorsmith.node.hosts('stores') }}"
"""

RETURN = """
_value: {description: Host names or a pattern that matches nothing., type: list, elements: str}
"""


def hosts(groups: Mapping[str, Sequence[str]], stage: str = "all") -> list[str]:
    fleet = Fleet(groups, {})
    followers = [host for host in dict.fromkeys([*fleet.clients, *fleet.members(EDGES)]) if host not in fleet.stores]
    stages = {
        "all": [*fleet.stores, *followers],
        "stores": fleet.stores,
        "followers": followers,
        "syncers": list(dict.fromkeys([*fleet.stores, *fleet.members(SYNC)])),
        "measurable": list(dict.fromkeys([*fleet.stores, *fleet.members(FRONTENDS)])),
    }
    if not stages["all"]:  # The play's first task says what is wrong.
        return list(groups.get("all") or ["localhost"])
    return stages[stage] or ["!all"]


class FilterModule:
    def filters(self) -> dict[str, Callable[..., list[str]]]:
        return {"hosts": hosts}
