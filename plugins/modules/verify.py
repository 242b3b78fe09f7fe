#!/usr/bin/python
"""Read a node's plan back from the live system."""

DOCUMENTATION = """
module: verify
short_description: Prove that a mirror node is as planned
description:
  - Reads settings back from the kernel, processes, arrays and mounts, and downloads files. It changes nothing.
  - Internal to the collection. Use the verify role.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  plans: {description: Every role's plan., type: dict, required: true}
  strict: {description: Whether what only the operator can mend is a failure., type: bool, default: true}
"""

EXAMPLES = """
- name: Read the node back
  mirrorsmith.node.verify:
    plans: "{{ planned.plans }}"
"""

RETURN = """
findings: {description: Sentences by status., returned: success, type: dict}
summary: {description: The node in a few lines., returned: success, type: str}
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.checks.finding import BEYOND_SITE, DRIFT
from ..module_utils.checks.report import check, summary
from ..module_utils.host.system import HostError


def main() -> None:
    spec = {"plans": {"type": "dict", "required": True}, "strict": {"type": "bool", "default": True}}
    module = AnsibleModule(spec, supports_check_mode=True)
    try:
        findings = check(module.params["plans"])
    except HostError as error:
        module.fail_json(msg=str(error))
    if failures := findings[DRIFT] + (findings[BEYOND_SITE] if module.params["strict"] else []):
        module.fail_json(msg="\n".join(["The node has drifted from its plan:", *(f"- {text}" for text in failures)]))
    module.exit_json(changed=False, findings=findings, summary="\n".join(summary(module.params["plans"], findings)))


if __name__ == "__main__":
    main()
