#!/usr/bin/python
"""Mount the tree from its NFS server."""

DOCUMENTATION = """
module: nfs_mount
short_description: Mount a mirror's tree over NFS, cutting no download
description:
  - Compares the live mount with the plan. It mounts anew if nothing uses the tree, or if the plan allows a restart.
  - It ends in bounded time when the server is dead.
  - Internal to the collection. Use the nfs_client role.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  plan: {description: The NFS client's plan., type: dict, required: true}
"""

EXAMPLES = """
- name: Mount the tree
  mirrorsmith.node.nfs_mount:
    plan: "{{ planned.plan }}"
"""

RETURN = """
steps: {description: What was done., returned: success, type: list, elements: str}
pending: {description: Why a new mount is still needed., returned: success, type: list, elements: str}
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host.remount import converge
from ..module_utils.host.system import HostError


def main() -> None:
    module = AnsibleModule({"plan": {"type": "dict", "required": True}}, supports_check_mode=True)
    try:
        outcome = converge(module.params["plan"], dry_run=module.check_mode)
    except HostError as error:
        module.fail_json(msg=str(error))
    for reason in [] if module.check_mode else outcome.pending:
        module.warn(f"A new mount is pending, as the tree is in use: {reason}. mirror_allow_restart allows it.")
    steps = outcome.steps
    module.exit_json(changed=bool(steps), steps=steps, pending=outcome.pending, diff={"prepared": "\n".join(steps)})


if __name__ == "__main__":
    main()
