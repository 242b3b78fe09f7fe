#!/usr/bin/python
"""Start, reload or restart a mirror's web server."""

DOCUMENTATION = """
module: web_service
short_description: Bring a mirror's web server in line with its files, cutting no download
description:
  - Compares what the running server loaded with what is on disk, so a change outlives an interrupted run,
    which a handler's would not.
  - Restarts only if no download is open or the plan allows it. Otherwise the change is left pending.
  - Internal to the collection. Use a web server's role.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  plan: {description: The web server's plan., type: dict, required: true}
"""

EXAMPLES = """
- name: Put the configuration in force
  mirrorsmith.node.web_service:
    plan: "{{ planned.plan }}"
"""

RETURN = """
commands: {description: What systemctl was told., returned: success, type: list, elements: str}
pending: {description: Why a restart is still needed., returned: success, type: list, elements: str}
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host.rollout import roll_out
from ..module_utils.host.system import HostError


def main() -> None:
    module = AnsibleModule({"plan": {"type": "dict", "required": True}}, supports_check_mode=True)
    try:
        rollout = roll_out(module.params["plan"], dry_run=module.check_mode)
    except HostError as error:
        module.fail_json(msg=str(error))
    for reason in rollout.pending:
        module.warn(f"A restart is pending, as downloads are open: {reason}. mirror_allow_restart lets it cut them.")
    commands = [" ".join(command) for command in rollout.commands]
    module.exit_json(
        changed=bool(commands), commands=commands, pending=rollout.pending, diff={"prepared": "\n".join(commands)}
    )


if __name__ == "__main__":
    main()
