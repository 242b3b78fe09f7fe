#!/usr/bin/python
"""Put the mirror's traffic shaping in force."""

DOCUMENTATION = """
module: shaper
short_description: Run the shaping service, and restart it if the kernel's queues differ from the plan
description:
  - A restart cuts no download.
  - Internal to the collection. Use the shaping role.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  plan: {description: The shaping plan., type: dict, required: true}
"""

EXAMPLES = """
- name: Shape the links
  mirrorsmith.node.shaper:
    plan: "{{ planned.plan }}"
"""

RETURN = """
steps: {description: What was done or mended., returned: success, type: list, elements: str}
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host.shaper import converge
from ..module_utils.host.system import HostError


def main() -> None:
    module = AnsibleModule({"plan": {"type": "dict", "required": True}}, supports_check_mode=True)
    try:
        steps = converge(module.params["plan"], dry_run=module.check_mode)
    except HostError as error:
        module.fail_json(msg=str(error))
    module.exit_json(changed=bool(steps), steps=steps, diff={"prepared": "\n".join(steps)})


if __name__ == "__main__":
    main()
