#!/usr/bin/python
"""Put upgraded code in force."""

DOCUMENTATION = """
module: new_code
short_description: Reload or restart a mirror's services that run replaced code, cutting no download
description:
  - Does what C(mirror-updates.service) does after each run of apt, and tells whether that changed anything.
  - Internal to the collection. Use the updates role.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  watch: {description: The services and how each gets new code., type: dict, required: true}
"""

EXAMPLES = """
- name: Put upgraded code in force
  mirrorsmith.node.new_code:
    watch: "{{ planned.plan.watch }}"
"""

RETURN = """
commands: {description: What systemctl was told., returned: success, type: list, elements: str}
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host.refresh import refresh
from ..module_utils.host.system import HostError


def main() -> None:
    module = AnsibleModule({"watch": {"type": "dict", "required": True}}, supports_check_mode=True)
    try:
        outcome = refresh(module.params["watch"], dry_run=module.check_mode)
    except HostError as error:
        module.fail_json(msg=str(error))
    for failure in outcome.failures:
        module.warn(failure)
    commands = [" ".join(command) for command in outcome.commands]
    module.exit_json(changed=bool(commands), commands=commands, diff={"prepared": "\n".join(commands)})


if __name__ == "__main__":
    main()
