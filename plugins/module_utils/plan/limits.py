"""The limits role's plan."""

from typing import Any

from ..host.facts import Host
from ..units import KIB
from . import capacity, parse
from .inputs import Inputs
from .inventory import Inventory
from .planner import Planner

# systemd applies this drop-in to every service whose name starts with "mirror-".
OUR_SERVICES = "mirror-.service"

_unit = parse.matching(r"[\w:@.][\w:@.-]*", "Use names of systemd services, such as rsync.service.")
_login = parse.matching(r"\*|@?\w[\w.-]*", "Use user names, @group names or *.")


class Limits(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.open_files = inputs.optional("limits_open_files", capacity.open_files_wanted)
        self.tasks = inputs.optional("limits_tasks", parse.count(512, 4_194_304))
        self.core_dumps = inputs.get("limits_core_dumps", parse.boolean)
        self.units = [
            f"{unit.removesuffix('.service')}.service" for unit in inputs.get("limits_units", parse.each(_unit))
        ]
        self.logins = inputs.get("limits_logins", parse.each(_login))

    def plan(self, host: Host) -> dict[str, Any]:
        open_files = capacity.open_files(self, host, self.open_files, "limits_open_files")
        reason = "the soft limit of a login; some old programs loop over every possible descriptor"
        login_open_files = self.derive("open files at login", min(open_files, 65536), reason)
        # A server that holds a thread for each download runs out of RAM before it reaches this.
        by_memory = min(max(host.memory // (128 * KIB), 4096), host.most_tasks or 4_194_304)
        if self.tasks and 0 < host.most_tasks < self.tasks:
            self.inputs.reject("limits_tasks", f"This container allows {host.most_tasks:,}. Use that, or leave it out.")
        tasks = self.derive("tasks", by_memory, "as many threads as this host and its RAM allow", self.tasks)
        reason = "a crashing crowd of processes must not fill the system disk"
        self.derive("core dumps", "off", reason, "on" if self.core_dumps else None)
        return {
            "open_files": open_files,
            "login_open_files": login_open_files,
            "tasks": tasks,
            "core": "infinity" if self.core_dumps else "0",
            "units": list(dict.fromkeys([OUR_SERVICES, *self.units])),
            "logins": self.logins,
        }
