"""The plans of the sysctl and limits roles."""

from typing import TypedDict

from .common import File


class KernelKey(TypedDict):
    key: str
    value: str
    reason: str
    obstacle: str  # "container", or the file that wins over ours
    late: bool  # It exists only once its module is loaded.


class QueueRule(TypedDict):
    device: str
    match: str  # for udev
    attribute: str
    value: str


class SysctlPlan(TypedDict):
    file: str
    settings: list[KernelKey]
    queues: list[QueueRule]
    container: bool


class LimitsPlan(TypedDict):
    open_files: int
    login_open_files: int
    tasks: int
    core: str
    logins: list[str]
    units: list[str]
    file: str  # for PAM
    drop_ins: list[File]  # for systemd, with those to remove
