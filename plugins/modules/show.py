#!/usr/bin/python
"""The manual of the show action, which runs on the controller."""

DOCUMENTATION = """
module: show
short_description: Print a report under the host's name
description:
  - Prints text as it is, whatever the result format.
  - Internal to the collection.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  title: {description: The line above it. With none it is the host's name., type: str}
  text: {description: The report., type: str, required: true}
"""

EXAMPLES = """
- name: Show the plan
  mirrorsmith.node.show:
    text: "{{ planned.report }}"
"""

RETURN = """
text: {description: The report., returned: always, type: str}
"""
