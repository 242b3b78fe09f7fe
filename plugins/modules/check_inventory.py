#!/usr/bin/python
"""The manual of the check_inventory action, which runs on the controller."""

DOCUMENTATION = """
module: check_inventory
short_description: Refuse an inventory with no mirror in it, or with settings that are not read
description:
  - It looks at the groups and at the C(group_vars) directories near the inventory, and logs in to no host.
  - Internal to the collection.
author: The mirrorsmith.node authors (!UNKNOWN)
options: {}
"""

EXAMPLES = """
- name: Check the inventory's groups and files
  mirrorsmith.node.check_inventory:
"""

RETURN = """
changed: {description: Always false., returned: success, type: bool}
"""
