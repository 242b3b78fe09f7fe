"""The filesystem role's plan."""

from dataclasses import replace

from ...module_utils.host import mounts, systemd
from ...module_utils.host.facts import Host
from ...module_utils.plans.storage import FilesystemPlan
from ..inputs.schema import mirror
from ..site.site import Site
from ..site.volumes import SHORTHAND
from .common import serving
from .common.storage import Storage


class Filesystem(Storage[FilesystemPlan]):
    def __init__(self, role: str, site: Site) -> None:
        super().__init__(role, site)
        if not site.alone:
            self.request.tree = site.root

    def plan(self, host: Host) -> FilesystemPlan:
        shared = self.shared(host)
        if not self.inputs.is_set(mirror.data_disks):
            self.warn_of_idle(SHORTHAND.values(), "mirror_data_disks is set")
        if not self.site.alone:
            self._judge_root(host)
        planned = replace(host, fstab=[*host.fstab, *(volume.path for volume in self.site.volumes)])
        return {
            **shared,
            "kinds": sorted({volume.filesystem for volume in self.site.volumes}),
            "resumed": list(map(_unit_name, serving.tree(self.site, planned)["required_mounts"])),
            "stand_ins": {_unit_name(path): path for path in self.site.required_mounts},
            "has_resumer": "mirror-resume@.service" in host.units,
        }

    def _judge_root(self, host: Host) -> None:
        root = self.site.root
        points = ["/", *host.mounts, *host.fstab, *(volume.path for volume in self.site.volumes)]
        points += self.site.required_mounts
        if host.surveyed and mounts.holding(root, points) == ["/"] and not self.problems:
            self.warnings.append(
                f"{root} is on the root filesystem, which a growing mirror can fill. "
                "Name disks for it in mirror_data_disks, or mount a volume there."
            )
        if not self.site.volumes:
            self.derive(root, "used as it is", "no disks are named")
            self.summary.append(("Storage", f"{root}: used as it is"))


def _unit_name(path: str) -> str:
    return systemd.unit_for(path, "mount").removesuffix(".mount")


PLANNER = Filesystem
