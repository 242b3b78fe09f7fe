#!/usr/bin/python
"""Load the mirror's firewall rules on trial, or keep them."""

DOCUMENTATION = """
module: firewall_rules
short_description: Try firewall rules, and keep them only if the controller can connect through them
description:
  - The first call loads the rules. The second, on a new connection, keeps them.
  - A timer on the host puts the old rules back if the second call never comes.
  - Internal to the collection. Use the firewall role.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  plan: {description: The firewall's plan., type: dict, required: true}
  rules: {description: The rules to try. Without them those on trial are kept., type: str}
"""

EXAMPLES = """
- name: Keep the rules that are on trial
  mirrorsmith.node.firewall_rules:
    plan: "{{ planned.plan }}"
"""

RETURN = """
changed: {description: Whether a trial began or ended., returned: success, type: bool}
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host import firewall
from ..module_utils.host.system import HostError, read


def main() -> None:
    module = AnsibleModule({"plan": {"type": "dict", "required": True}, "rules": {}}, supports_check_mode=True)
    plan, rules = module.params["plan"], module.params["rules"]
    try:
        if rules:
            diff = {"before": f"{read(firewall.RULES)}\n", "after": rules}
            module.exit_json(changed=firewall.begin(plan, rules, dry_run=module.check_mode), diff=diff)
        if not module.check_mode:
            firewall.keep(plan)
    except HostError as error:
        module.fail_json(msg=str(error))
    module.exit_json(changed=True)


if __name__ == "__main__":
    main()
