"""Answers for Debian's installer: a system on RAID 1 that Ansible can log in to."""

from typing import TypedDict

from ..inputs.reading import Inputs
from ..inputs.schema import discover


class Answers(TypedDict):
    disks: list[str]
    key: str


def read(inputs: Inputs) -> Answers:
    disks = inputs.get(discover.system_disks)
    if not inputs.problems and (len(set(disks)) != 2 or len(disks) != 2):
        inputs.reject(discover.system_disks, "Name the two disks that the installer is to erase for the system.")
    if not inputs.is_set(discover.ssh_key):
        inputs.reject(discover.ssh_key, "Give the public key with which Ansible will log in.")
    # The key's comment is left out, as it would stand in a shell command.
    return Answers(disks=disks, key=" ".join((inputs.optional(discover.ssh_key) or "").split()[:2]))
