#!/usr/bin/python
"""Look a host over for the plan."""

DOCUMENTATION = """
module: survey
short_description: Gather what a mirror's plan depends on
description:
  - Reads hardware, mounts, kernel settings and disks in one call, and changes nothing.
  - Internal to the collection. M(mirrorsmith.node.plan) calls it.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  packages: {description: Packages that should be installed., type: list, elements: str, default: []}
  kernel_modules: {description: Kernel modules to look for., type: list, elements: str, default: []}
  calendars: {description: systemd calendar expressions to check., type: list, elements: str, default: []}
  directories: {description: Paths that must be real directories or absent., type: list, elements: str, default: []}
  files: {description: Files to look for., type: list, elements: str, default: []}
  texts: {description: Files to read., type: list, elements: str, default: []}
  globs: {description: Patterns of paths to list., type: list, elements: str, default: []}
  host_names: {description: Names of other hosts to look up., type: list, elements: str, default: []}
  mount_sizes: {description: Mount points to measure., type: list, elements: str, default: []}
  filesystem_sizes: {description: Paths whose filesystems to measure., type: list, elements: str, default: []}
  mount_points: {description: Paths at which NFS is to be mounted., type: list, elements: str, default: []}
  routes: {description: Addresses whose routes to look up., type: list, elements: str, default: []}
  links: {description: Patterns of network links to describe., type: list, elements: str, default: []}
  listeners: {description: Programs whose TCP ports to list., type: list, elements: str, default: []}
  qdiscs: {description: Any word asks for each link's root qdisc., type: list, elements: str, default: []}
  live_units: {description: Units to name if they run or are enabled., type: list, elements: str, default: []}
  needed_units: {description: Units to name unless they run and are enabled., type: list, elements: str, default: []}
  needed_packages: {description: Packages that a planner needs., type: list, elements: str, default: []}
  watched: {description: Services to name if they run replaced code., type: list, elements: dict, default: []}
  uids: {description: User ids whose owners to name., type: list, elements: str, default: []}
  sysctl: {description: Kernel keys to read., type: list, elements: str, default: []}
  queues: {description: Trees whose block devices to list., type: list, elements: str, default: []}
  slowness: {description: Trees that may be on spindles or NFS., type: list, elements: str, default: []}
  storage: {description: What each storage role asks of the disks., type: list, elements: dict, default: []}
  web_servers: {description: The descriptor of each web server., type: list, elements: dict, default: []}
"""

EXAMPLES = """
- name: Read one kernel key, with the files that set it
  mirrorsmith.node.survey:
    sysctl: [net.core.somaxconn]
"""

RETURN = """
host: {description: The facts and answers., returned: success, type: dict}
"""

from dataclasses import asdict

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host.system import HostError
from ..module_utils.survey import survey


def main() -> None:
    topics = ["packages", "kernel_modules", "calendars", "directories", "files", "mount_sizes", "filesystem_sizes"]
    topics += ["mount_points", "routes", "links", "listeners", "qdiscs", "live_units", "uids", "sysctl", "queues"]
    topics += ["slowness", "texts", "globs", "host_names", "needed_units", "needed_packages"]
    spec = {topic: {"type": "list", "elements": "str", "default": []} for topic in topics}
    mappings = ("storage", "web_servers", "watched")
    spec |= {topic: {"type": "list", "elements": "dict", "default": []} for topic in mappings}
    module = AnsibleModule(spec, supports_check_mode=True)
    try:
        module.exit_json(changed=False, host=asdict(survey(module.params)))
    except HostError as error:
        module.fail_json(msg=str(error))


if __name__ == "__main__":
    main()
