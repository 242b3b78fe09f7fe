#!/usr/bin/python
"""The manual of the discovery action, which runs on the controller."""

DOCUMENTATION = """
module: discovery
short_description: Check the discover role's variables, and draft an inventory
description:
  - It changes nothing, and logs in to no host.
  - Internal to the collection. Use the discover playbook.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  hosts: {description: Those whose hardware the role has listed., type: list, elements: str, default: []}
"""

EXAMPLES = """
- name: Draft the inventory
  mirrorsmith.node.discovery:
    hosts: "{{ ansible_play_hosts }}"
"""

RETURN = """
paths: {description: Where the inventory and the preseed file go., returned: success, type: dict}
install_python: {description: Whether a host without Python may be given it., returned: success, type: bool}
preseed: {description: The system disks and the key., returned: success, type: dict}
inventory: {description: The text of the inventory., returned: success, type: str}
report: {description: The hardware of each host., returned: success, type: str}
"""
