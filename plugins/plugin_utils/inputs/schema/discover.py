"""The settings of the discover role."""

import os
from typing import Any

from .. import disks, kinds, parse
from ..setting import Role

_key = parse.matching(
    r"(ssh|ecdsa|sk)-[\w@.-]+ [\w+/=]{40,}( [ -~]*)?",
    "Give the one line of a public key's file, such as id_ed25519.pub.",
)


def _path(raw: Any) -> str:
    path = os.path.abspath(os.path.expanduser(parse.line(raw)))
    if os.path.isdir(path) or not os.access(os.path.dirname(path), os.W_OK):
        raise parse.Invalid("Name a file in a directory that you can write to.")
    return path


ROLE = Role(
    "discover",
    "List a new server's disks, and write a first inventory",
    "Reads each host's disks, links and RAM, and proposes the blank disks that nothing uses. The discover playbook "
    "can also write a preseed file, for a machine with no system yet.",
    """
- hosts: new_servers
  become: true
  roles:
    - role: mirrorsmith.node.discover
      discover_inventory: mirror.yml
""",
)

inventory = ROLE.setting(
    "discover_inventory",
    kinds.text("path on the controller", _path),
    "discovered.yml",
    "The file to write on the controller. One that is there is left as it is. Empty writes none.",
)
install_python = ROLE.setting(
    "discover_install_python",
    kinds.SWITCH,
    False,
    "Install Python on a host that has none, which is the only change that this role can make to one.",
)
preseed = ROLE.setting(
    "discover_preseed",
    kinds.text("path on the controller", _path),
    None,
    "A file to write on the controller, with answers for Debian's installer.",
)
system_disks = ROLE.setting(
    "discover_system_disks",
    kinds.words("disks", disks.lasting_path),
    [],
    "The two disks that the installer is to erase, as paths under `/dev/disk/by-id`.",
)
ssh_key = ROLE.setting(
    "discover_ssh_key",
    kinds.text("public key", _key),
    None,
    "The public key that may log in as root after the installation.",
)
