#!/usr/bin/python
"""Build one layer of the storage."""

DOCUMENTATION = """
module: storage
short_description: Build a mirror's arrays, cache or filesystems
description:
  - Probes every named disk before each step, and writes only to one that is blank or has the operator's consent.
  - Internal to the collection. Use the raid, cache_disk and filesystem roles.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  request:
    description: What a storage role's plan asks of the disks. It names the role whose steps are taken.
    type: dict
    required: true
"""

EXAMPLES = """
- name: Build the arrays
  mirrorsmith.node.storage:
    request: "{{ planned.plan.request }}"
"""

RETURN = """
steps: {description: What was done or would be., returned: always, type: list, elements: str}
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host.system import HostError
from ..module_utils.storage.converge import converge
from ..module_utils.storage.model import Request


def main() -> None:
    module = AnsibleModule({"request": {"type": "dict", "required": True}}, supports_check_mode=True)
    steps: list[str] = []
    try:
        steps.extend(converge(Request.load(module.params["request"]), dry_run=module.check_mode))
    except (HostError, OSError) as error:
        module.fail_json(msg=str(error), changed=bool(steps), steps=steps)
    module.exit_json(changed=bool(steps), steps=steps, diff={"prepared": "\n".join(f"+ {step}" for step in steps)})


if __name__ == "__main__":
    main()
