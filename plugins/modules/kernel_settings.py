#!/usr/bin/python
"""Put a sysctl plan into the running kernel."""

DOCUMENTATION = """
module: kernel_settings
short_description: Apply a mirror's kernel settings to the running kernel
description:
  - Writes only the keys, device queues and queueing disciplines that differ from the plan, so it mends drift too.
  - Internal to the collection. Use the sysctl role.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  plan: {description: The sysctl role's plan., type: dict, required: true}
"""

EXAMPLES = """
- name: Apply the settings
  mirrorsmith.node.kernel_settings:
    plan: "{{ planned.plan }}"
"""

RETURN = """
changes: {description: Each setting that was changed., returned: always, type: list, elements: str}
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host import kernel
from ..module_utils.host.system import HostError


def main() -> None:
    module = AnsibleModule({"plan": {"type": "dict", "required": True}}, supports_check_mode=True)
    changes: list[str] = []
    for knob in kernel.knobs(module.params["plan"]):
        if knob.live == knob.wanted:
            continue
        try:
            if not module.check_mode:
                knob.apply()
        except (HostError, OSError) as error:
            message = f"The kernel refused {knob.wanted} for {knob.name} ({error}). Correct it in the inventory."
            module.fail_json(msg=message, changed=bool(changes), changes=changes)
        changes.append(f"{knob.name}: {knob.live} -> {knob.wanted}")
    module.exit_json(changed=bool(changes), changes=changes, diff={"prepared": "\n".join(changes)})


if __name__ == "__main__":
    main()
