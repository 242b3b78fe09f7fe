"""The plans of the raid and filesystem roles, and the base of cache_disk's. Each owns one layer of the request."""

from dataclasses import asdict
from typing import Any

from ..host import mounts
from ..host.facts import Host
from ..storage.model import CACHE, Decision, Request
from . import parse
from .fleet import Part
from .inputs import Inputs
from .inventory import Inventory
from .planner import Planner
from .volumes import read_volumes

cache_mode = parse.choice("block", "nfs", "http")
web_server = parse.choice("lighttpd", "apache", apache2="apache", httpd="apache")
_consent = parse.matching(r"[\w:.+-]+:[0-9a-f]{12}", "Copy each token from the refusal that printed it.")
_uuid = parse.matching(r"(?i)(uuid=)?([0-9a-f][:-]?){32}", "Copy each UUID from the refusal that printed it.")


def usual_cache_mode(part: Part) -> str:
    return "http" if part.is_edge else "nfs" if part.mounts else "block"


class Storage(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        cache = "cache_disk" if role == CACHE else "mirror_cache"
        self.request = Request(
            role=role,
            # Settings for all hosts may name the back-end's disks, which says nothing of another host's.
            volumes=read_volumes(inputs, f"{role}_volumes") if self.part.stores else [],
            cache_disks=inputs.get(f"{cache}_disks", parse.devices),
            cache_mode=inputs.optional(f"{cache}_mode", cache_mode) or usual_cache_mode(self.part),
            wipe=inputs.get(f"{role}_wipe", parse.each(_consent)),
            adopt=inputs.get(f"{role}_adopt", parse.each(_uuid)),
        )
        self.has_disks = bool(self.request.volumes or self.request.cache_disks)

    def ask(self) -> dict[str, list[Any]]:
        if not self.has_disks:
            return {}
        return {"storage": [asdict(self.request)], "directories": [volume.path for volume in self.request.volumes]}

    def plan(self, host: Host) -> dict[str, Any]:
        self.decision = Decision(**host.storage.get(self.role, {}))
        if self.has_disks and host.container:
            self.problems.append("Disks are named, but this host is a container. Mount the tree from outside instead.")
            self.decision = Decision()
        elif self.has_disks and not host.surveyed:
            self.derive("disks", "not probed", "that needs Python on the host")
        self.problems += self.decision.problems
        self.warnings += self.decision.warnings
        self.values += [(name, value, reason) for role, name, value, reason in self.decision.facts if role == self.role]
        # The survey sends each step as a dict.
        steps = [step["summary"] for step in asdict(self.decision)["steps"] if step["role"] == self.role]
        return {
            "request": asdict(self.request),
            "steps": steps,
            "described": [f"{name}: {value}" for name, value, _reason in self.values],
            "warnings": self.decision.warnings,
            "has_arrays": self.decision.has_arrays,
        }


class Raid(Storage):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.schedule = inputs.get("raid_scrub_schedule", parse.matching(r"[\w *:,./~+-]+", "Use a systemd calendar."))
        self.mail = inputs.get("raid_mail", parse.matching(r"\w[\w.+-]*(@[\w.-]+)?", "Use one mail address."))

    def ask(self) -> dict[str, list[Any]]:
        return {**super().ask(), "calendars": [self.schedule]}

    def plan(self, host: Host) -> dict[str, Any]:
        plan = super().plan(host)
        if self.schedule in host.bad_calendars and host.systemd:
            self.inputs.reject("raid_scrub_schedule", "Use a systemd calendar, such as monthly or 'Sun 02:00'.")
        if plan["has_arrays"]:
            self.derive("scrub", self.schedule, "finds bad sectors while redundancy can still mend them")
        return {**plan, "schedule": self.schedule, "mail": self.mail}


class Filesystem(Storage):
    def plan(self, host: Host) -> dict[str, Any]:
        plan = super().plan(host)
        root = self.inputs.get("mirror_root", parse.tree)
        points = ["/", *host.mounts, *host.fstab, *(volume.path for volume in self.request.volumes)]
        if host.surveyed and mounts.holding(root, points) == ["/"] and not self.problems:
            self.warnings.append(
                f"{root} is on the root filesystem, which a growing mirror can fill. "
                "Name disks for it in mirror_data_disks, or mount a volume there."
            )
        if not self.request.volumes:
            self.derive(root, "used as it is", "no disks are named")
            plan["described"] = [f"{root}: used as it is"]
        return {**plan, "kinds": sorted({volume.filesystem for volume in self.request.volumes})}
