"""What every role that serves or fills the tree plans alike: the public name, and waiting for volumes."""

from typing import Any

from ....module_utils.host import mounts, systemd
from ....module_utils.host.facts import Host
from ....module_utils.plans.common import Tree
from ...inputs import addresses, parse
from ...inputs.setting import Setting
from ...site import repositories
from ...site.repositories import Place
from ...site.site import Site

# The name of what a sync tool is still writing: rsync's directories and temporary files, and NFS's deleted files.
WORK_FILES = "[.](?:~tmp~|rsync-partial|nfs[0-9a-f]{16,}|[^/]+[.][A-Za-z0-9]{6})"
# A server that waits for its NFS back-end counts that time against its clients. This covers a slow reboot.
LONGEST_OUTAGE = 20 * 60


def patience(site: Site, host: Host, usual: int) -> int:
    """For how many seconds a download may stand still."""
    is_on_nfs = site.fleet_role.mounts or host.slowness.get(site.root) == "NFS"
    return usual + LONGEST_OUTAGE if is_on_nfs else usual


def public_name(site: Site, given: str | None, host: Host) -> str:
    try:
        return addresses.host_name(given or host.fqdn).rstrip(".").lower()
    except parse.Invalid:
        site.problems.append(f"The host calls itself {host.fqdn!r}, which can't be in a URL. Set mirror_name.")
        return "localhost"


def places(site: Site, own: Setting[list[dict[str, Any]]]) -> list[Place]:
    """The tree's repositories, or a list of the role's own."""
    return repositories.places(site.inputs, own) if site.inputs.is_written(own) else site.places


def tree(site: Site, host: Host) -> Tree:
    root = site.root
    required = sorted({*mounts.holding(root, host.fstab), *site.required_mounts} - {"/"})
    for path in site.required_mounts:
        if host.surveyed and path not in host.mounts and all(volume.path != path for volume in site.volumes):
            site.problems.append(
                f"mirror_required_mounts names {path}, where nothing is mounted. Mount it, or take it off that list."
            )
    units = [systemd.unit_for(path, "mount") for path in required]
    return Tree(
        root=root,
        required_mounts=required,
        mount_units=units,
        wanted_by=["multi-user.target", *units],
        ipv6=host.ipv6,
        sandbox=host.sandbox,
    )
