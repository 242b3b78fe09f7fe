#!/usr/bin/python
"""Set the MTU and the rings of network links."""

DOCUMENTATION = """
module: link_settings
short_description: Try an MTU, and keep it only if a ping proves it
description:
  - Both ends of a LAN must change before either can prove it, so this takes two calls.
  - A timer on the host puts the old MTU back if the second call never comes.
  - Internal to the collection. Use the network role.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  plan: {description: The network's plan., type: dict, required: true}
  prove: {description: Whether to end the trial and size the rings., type: bool, default: false}
"""

EXAMPLES = """
- name: Begin the trial
  mirrorsmith.node.link_settings:
    plan: "{{ planned.plan }}"
"""

RETURN = """
steps: {description: What was done., returned: success, type: list, elements: str}
rings: {description: The sizes that each card takes., returned: success, type: dict}
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host import links, mtu
from ..module_utils.host.system import HostError


def main() -> None:
    spec = {"plan": {"type": "dict", "required": True}, "prove": {"type": "bool", "default": False}}
    module = AnsibleModule(spec, supports_check_mode=True)
    plan, steps = module.params["plan"], []
    rings = {link: links.rings(link, size) for link, size in plan["rings"].items()}
    try:
        if not module.params["prove"]:
            steps = mtu.begin(plan["mtus"], plan["below"], dry_run=module.check_mode)
        else:
            if not module.check_mode:
                mtu.prove(plan["mtus"], plan["peers"])
            free = {link: sizes for link, sizes in rings.items() if link not in plan["lifelines"]}
            steps = links.resize(free, dry_run=module.check_mode)
    except HostError as error:
        module.fail_json(msg=str(error))
    sizes = {link: {ring: size for ring, (_now, size) in each.items()} for link, each in rings.items() if each}
    module.exit_json(changed=bool(steps), steps=steps, rings=sizes, diff={"prepared": "\n".join(steps)})


if __name__ == "__main__":
    main()
