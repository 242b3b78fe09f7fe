"""Answers for Debian's installer: a system on RAID 1 that Ansible can log in to."""

from typing import Any

from . import parse
from .inputs import Inputs

_key = parse.matching(
    r"(ssh|ecdsa|sk)-[\w@.-]+ [\w+/=]{40,}( [ -~]*)?",
    "Give the one line of a public key's file, such as id_ed25519.pub.",
)
_disk = parse.matching(
    r"/dev/disk/by-(id|path)/[\w+.:=@-]+", "Use paths under /dev/disk/by-id. In the installer, sda may be any disk."
)


def read(inputs: Inputs) -> dict[str, Any]:
    disks = inputs.get("discover_system_disks", parse.each(lambda word: _disk(parse.device(word))))
    if not inputs.problems and (len(set(disks)) != 2 or len(disks) != 2):
        inputs.reject("discover_system_disks", "Name the two disks that the installer is to erase for the system.")
    if not inputs.is_set("discover_ssh_key"):
        inputs.reject("discover_ssh_key", "Give the public key with which Ansible will log in.")
    # The key's comment is left out, as it would stand in a shell command.
    return {"disks": disks, "key": " ".join((inputs.optional("discover_ssh_key", _key) or "").split()[:2])}
