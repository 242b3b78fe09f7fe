#!/usr/bin/python
"""Start, refresh or restart the NFS server."""

DOCUMENTATION = """
module: nfs_service
short_description: Bring the kernel's NFS server in line with its files
description:
  - Compares the live exports, threads, versions and addresses with the plan.
  - A restart that would strand a connected client is left pending, unless the plan allows it.
  - Internal to the collection. Use the nfs_server role.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  plan: {description: The NFS server's plan., type: dict, required: true}
"""

EXAMPLES = """
- name: Put the exports in force
  mirrorsmith.node.nfs_service:
    plan: "{{ planned.plan }}"
"""

RETURN = """
commands: {description: What was run., returned: success, type: list, elements: str}
pending: {description: Why a restart is still needed., returned: success, type: list, elements: str}
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host.exports import converge
from ..module_utils.host.system import HostError


def main() -> None:
    module = AnsibleModule({"plan": {"type": "dict", "required": True}}, supports_check_mode=True)
    try:
        needs = converge(module.params["plan"], dry_run=module.check_mode)
    except HostError as error:
        module.fail_json(msg=str(error))
    for reason in needs.pending:
        module.warn(f"A restart is pending, as clients are connected: {reason}. mirror_allow_restart allows it.")
    commands = [" ".join(command) for command in needs.commands.values()]
    module.exit_json(
        changed=bool(commands), commands=commands, pending=needs.pending, diff={"prepared": "\n".join(commands)}
    )


if __name__ == "__main__":
    main()
