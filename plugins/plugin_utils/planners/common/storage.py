"""What the raid, cache_disk and filesystem roles plan alike. Each owns one layer of the same request."""

from dataclasses import asdict
from typing import TypeVar

from ....module_utils.host.facts import Host
from ....module_utils.plans.storage import StoragePlan
from ....module_utils.storage.model import Decision, Request
from ...inputs.roles import own_names
from ...inputs.schema import mirror
from ...inputs.setting import Setting
from ...site.site import Site
from .planner import Planner, Questions

Plan = TypeVar("Plan", bound=StoragePlan)


class Storage(Planner[Plan]):
    def __init__(self, role: str, site: Site) -> None:
        super().__init__(role, site)
        self.decision = Decision()
        self.request = Request(
            role=role,
            volumes=site.volumes,
            cache_disks=site.cache.disks,
            cache_mode=site.cache.mode,
            wipe=self._consents(mirror.wipe),
            adopt=self._consents(mirror.adopt),
        )
        self.has_disks = bool(site.volumes or site.cache.disks)

    def _consents(self, setting: Setting[list[str]]) -> list[str]:
        """Each is for one disk with one content, so it holds under whichever name it was given."""
        names = [setting, *filter(self.inputs.is_written, own_names(setting))]
        return list(dict.fromkeys(word for name in names for word in self.inputs.get(name)))

    def ask(self) -> Questions:
        if not self.has_disks and not self.request.tree:
            return {}
        return {"storage": [asdict(self.request)], "directories": [volume.path for volume in self.site.volumes]}

    def shared(self, host: Host) -> StoragePlan:
        if self.has_disks and host.container:
            self.problems.append("Disks are named, but this host is a container. Mount the tree from outside instead.")
        elif self.has_disks and not host.surveyed:
            self.derive("disks", "not probed", "that needs Python on the host")
        else:
            self.decision = Decision.load(host.storage.get(self.role, {}))
        decision = self.decision
        self.problems += decision.problems
        self.warnings += decision.warnings
        self.values += [(name, value, reason) for role, name, value, reason in decision.facts if role == self.role]
        self.to_do = [step.summary for step in decision.steps if step.role == self.role]
        in_force = [f"{name}: {value}" for name, value, _reason in self.values]
        self.summary += [("Storage", line) for line in in_force]
        return StoragePlan(
            request=asdict(self.request),
            steps=self.to_do,
            in_force=in_force,
            warnings=decision.warnings,
            has_arrays=decision.has_arrays,
        )
