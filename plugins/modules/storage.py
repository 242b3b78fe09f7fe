#!/usr/bin/python
"""Build one layer of a disk layout."""

DOCUMENTATION = """
module: storage
short_description: Build a mirror's arrays, cache or filesystems
description:
  - Probes every named disk before each step, and writes only to one that is blank or has the operator's consent.
  - Internal to the collection. Use the raid, cache_disk and filesystem roles.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  layout:
    description: The layout from a storage role's plan. It names the role whose steps are taken.
    type: dict
    required: true
"""

EXAMPLES = """
- name: Build the arrays
  mirrorsmith.node.storage:
    layout: "{{ planned.plan.layout }}"
"""

RETURN = """
steps: {description: What was done or would be., returned: always, type: list, elements: str}
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host.system import HostError
from ..module_utils.storage.converge import converge
from ..module_utils.storage.model import Layout


def main() -> None:
    module = AnsibleModule({"layout": {"type": "dict", "required": True}}, supports_check_mode=True)
    steps: list[str] = []
    try:
        steps.extend(converge(Layout.load(module.params["layout"]), dry_run=module.check_mode))
    except (HostError, OSError) as error:
        module.fail_json(msg=str(error), changed=bool(steps), steps=steps)
    module.exit_json(changed=bool(steps), steps=steps, diff={"prepared": "\n".join(f"+ {step}" for step in steps)})


if __name__ == "__main__":
    main()
