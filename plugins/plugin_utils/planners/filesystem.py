"""The filesystem role's plan."""

from ...module_utils.host import mounts
from ...module_utils.host.facts import Host
from ...module_utils.plans.storage import FilesystemPlan
from ..inputs.schema import mirror
from ..site.volumes import SHORTHAND
from .common.storage import Storage


class Filesystem(Storage[FilesystemPlan]):
    def plan(self, host: Host) -> FilesystemPlan:
        shared = self.shared(host)
        if not self.inputs.is_set(mirror.data_disks):
            self.warn_of_idle(SHORTHAND.values(), "mirror_data_disks is set")
        if not self.site.alone:
            self._judge_root(host)
        return {**shared, "kinds": sorted({volume.filesystem for volume in self.site.volumes})}

    def _judge_root(self, host: Host) -> None:
        root = self.site.root
        points = ["/", *host.mounts, *host.fstab, *(volume.path for volume in self.site.volumes)]
        if host.surveyed and mounts.holding(root, points) == ["/"] and not self.problems:
            self.warnings.append(
                f"{root} is on the root filesystem, which a growing mirror can fill. "
                "Name disks for it in mirror_data_disks, or mount a volume there."
            )
        if not self.site.volumes:
            self.derive(root, "used as it is", "no disks are named")
            self.summary.append(("Storage", f"{root}: used as it is"))


PLANNER = Filesystem
