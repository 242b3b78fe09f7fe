"""What several plans have. A plan is made on the controller, and reaches templates and modules as plain JSON."""

from typing import Literal, TypedDict


class Units(TypedDict):
    units: list[str]  # to enable and run
    wanted_by: list[str]  # what must pull each of them in


class Tree(TypedDict):
    """For a service that must not run without the tree's volumes."""

    root: str
    required_mounts: list[str]
    mount_units: list[str]
    wanted_by: list[str]
    ipv6: bool
    sandbox: bool


class Off(TypedDict):
    """A feature that is turned off."""

    wanted: Literal[False]
    needed: bool  # The role has something left to remove.


class File(TypedDict, total=False):
    """As the file_set module takes it."""

    path: str
    content: str
    directory: bool
    present: bool
    mode: str
    owner: str
