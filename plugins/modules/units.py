#!/usr/bin/python
"""Run a role's sockets, timers and path units, and remove those that it no longer has."""

DOCUMENTATION = """
module: units
short_description: Run and retire a mirror's sockets, timers and path units, in one call
description:
  - A unit is restarted if its file is newer than its start, so a change outlives an interrupted run.
  - Internal to the collection.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  running: {description: Units to enable and run., type: list, elements: str, default: []}
  wanted_by: {description: The units that must pull in each of those., type: list, elements: str, default: []}
  retire: {description: Patterns of units to stop and remove., type: list, elements: str, default: []}
  keep: {description: Units to leave alone though they match O(retire)., type: list, elements: str, default: []}
"""

EXAMPLES = """
- name: Run one timer, and remove any other of its kind
  mirrorsmith.node.units:
    running: [mirror-queue.timer]
    wanted_by: [multi-user.target]
    retire: ["mirror-*.timer"]
"""

RETURN = """
commands: {description: What systemctl was told., returned: success, type: list, elements: str}
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host.services import converge
from ..module_utils.host.system import HostError


def main() -> None:
    names = ("running", "wanted_by", "retire", "keep")
    spec = {name: {"type": "list", "elements": "str", "default": []} for name in names}
    module = AnsibleModule(spec, supports_check_mode=True)
    try:
        commands = converge(*(module.params[name] for name in names), dry_run=module.check_mode)
    except HostError as error:
        module.fail_json(msg=str(error))
    module.exit_json(changed=bool(commands), commands=commands, diff={"prepared": "\n".join(commands)})


if __name__ == "__main__":
    main()
