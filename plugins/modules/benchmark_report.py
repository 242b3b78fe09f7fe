#!/usr/bin/python
"""The manual of the benchmark_report action, which runs on the controller."""

DOCUMENTATION = """
module: benchmark_report
short_description: Write a benchmark's figures as JSON and as a page
description:
  - Both files are written on the controller, under names that no earlier report has.
  - Internal to the collection. Use the benchmark role.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  plan: {description: The benchmark role's plan., type: dict, required: true}
  figures: {description: What the steps returned., type: list, elements: dict, required: true}
"""

EXAMPLES = """
- name: Write the report
  mirrorsmith.node.benchmark_report:
    plan: "{{ planned.plan }}"
    figures: "{{ step.figures }}"
"""

RETURN = """
summary: {description: The figures and the paths of the files., returned: success, type: str}
"""
