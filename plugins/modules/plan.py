#!/usr/bin/python
"""The manual of the plan action, which runs on the controller."""

DOCUMENTATION = """
module: plan
short_description: Plan a mirror node, or one role of it
description:
  - Converts and checks the variables, surveys the host in one call, and derives every value with its reason.
  - Fails with one list of all the problems that it finds. It changes nothing.
  - Internal to the collection. Use the plan playbook or the preflight role.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  role:
    description: The role to plan. With none, all that a node has.
    type: str
  packages: {description: Packages that the role may need., type: list, elements: str, default: []}
  shell_facts:
    description: For a host with no Python, what the preflight role's shell command printed. No module is run.
    type: str
  secrets:
    description: Return only the files that hold passwords and keys, which no plan does. Use it with C(no_log).
    type: bool
    default: false
"""

EXAMPLES = """
- name: Plan the kernel settings
  mirrorsmith.node.plan:
    role: sysctl
  register: planned
"""

RETURN = """
plan: {description: What the role's tasks and templates need., returned: if a role is given, type: dict}
plans: {description: The same for each role by name., returned: if no role is given, type: dict}
missing_packages: {description: Those of O(packages) that are not installed., returned: if a role is given, type: list}
retired: {description: The units of protocols that are turned off., returned: if no role is given, type: list}
secrets: {description: Entries for M(mirrorsmith.node.file_set)., returned: if O(secrets) is set, type: list}
report: {description: Every value with its reason., returned: if no role is given, type: str}
summary: {description: The node in a few lines., returned: if no role is given, type: list}
"""
