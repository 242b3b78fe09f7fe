#!/usr/bin/python
"""List a host's disks and links."""

DOCUMENTATION = """
module: hardware
short_description: List a host's disks, links and RAM
description:
  - Reads each disk as the storage roles do before they write one. It changes nothing.
  - Internal to the collection. Use the discover playbook.
author: The mirrorsmith.node authors (!UNKNOWN)
options: {}
"""

EXAMPLES = """
- name: List the hardware
  mirrorsmith.node.hardware:
"""

RETURN = """
hardware: {description: The host with its disks and its cards., returned: success, type: dict}
"""

from dataclasses import asdict

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host.facts import SHELL_FACTS, from_shell_facts
from ..module_utils.host.system import HostError, run
from ..module_utils.storage import listing


def main() -> None:
    module = AnsibleModule({}, supports_check_mode=True)
    try:
        host = asdict(from_shell_facts(run("sh", "-c", SHELL_FACTS)))
        module.exit_json(changed=False, hardware={"host": host, "disks": listing.disks(), "cards": listing.cards()})
    except HostError as error:
        module.fail_json(msg=str(error))


if __name__ == "__main__":
    main()
