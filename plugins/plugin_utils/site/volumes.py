"""Read the volumes that an inventory describes, in the list or in the mirror_data_* shorthand."""

from ...module_utils.host.mounts import within
from ...module_utils.storage.arrays import FEWEST_DISKS, default_level
from ...module_utils.storage.model import Volume
from ..inputs.reading import Inputs, Shorthand
from ..inputs.roles import SETTINGS
from ..inputs.schema import mirror
from ..inputs.schema import volume_keys as keys

MOST_VOLUMES = 200
SHORTHAND = {key: SETTINGS[f"mirror_data_{key.name}"] for key in keys.ALL if key is not keys.path}


def read(inputs: Inputs, *, must_hold_tree: bool) -> list[Volume]:
    """A storage role on its own builds a volume at any path."""
    shorthand = Shorthand(inputs, {**SHORTHAND, keys.path: mirror.root})
    entries: list[Inputs] = [*inputs.entries(mirror.volumes, MOST_VOLUMES)]
    if shorthand.get(keys.disks):
        entries.insert(0, shorthand)
    elif not shorthand.is_set(keys.disks) and shorthand.get(keys.spares):
        shorthand.reject(keys.spares, "Name the array's members in mirror_data_disks too.")
    volumes: list[Volume] = []
    for entry in entries:
        known = len(entry.problems)
        volume = _volume(entry, inputs)
        if len(entry.problems) == known:
            _check(entry, volume)
            if must_hold_tree:
                _check_place(entry, volume, inputs)
        if len(entry.problems) == known:  # The disks are not judged by a guess at what was meant.
            if any(other.path == volume.path for other in volumes):
                entry.reject(keys.path, f"Another volume is at {volume.path} already. Describe each path once.")
            volumes.append(volume)
    return volumes


def required_mounts(inputs: Inputs, root: str) -> list[str]:
    paths = inputs.get(mirror.required_mounts)
    if apart := [path for path in paths if not within(path, root) and not within(root, path)]:
        fix = f"Use {root}, which is {inputs.name(mirror.root)}, or a path above or under it."
        inputs.reject(mirror.required_mounts, f"{apart[0]} holds no part of the tree. {fix}")
    return [path for path in paths if path not in apart]


def _volume(entry: Inputs, inputs: Inputs) -> Volume:
    return Volume(
        path=entry.optional(keys.path) or inputs.get(mirror.root),
        disks=entry.get(keys.disks),
        source=entry.name(keys.disks),
        spares=entry.get(keys.spares),
        raid=entry.optional(keys.raid) or "",
        filesystem=entry.get(keys.filesystem),
        stripe_unit=entry.optional(keys.stripe_unit) or 0,
        stripe_width=entry.optional(keys.stripe_width) or 0,
        journal=entry.optional(keys.journal) or "",
        cache_ready=entry.get(keys.cache_ready),
        options=entry.get(keys.options),
    )


def _check_place(entry: Inputs, volume: Volume, inputs: Inputs) -> None:
    root = inputs.get(mirror.root)
    if not within(volume.path, root) and not within(root, volume.path):
        fix = f"Use {root}, which is {inputs.name(mirror.root)}, or a path under it."
        entry.reject(keys.path, f"Nothing there would be served. {fix}")


def _check(entry: Inputs, volume: Volume) -> None:
    level = volume.raid or default_level(len(volume.disks))
    if not volume.disks:
        entry.reject(keys.disks, "Name the volume's disks.")
    elif level == "none" and len(volume.disks) > 1:
        entry.reject(keys.raid, f"That takes one disk, not {len(volume.disks)}. Choose a level, or give each a volume.")
    elif len(volume.disks) < FEWEST_DISKS[level]:
        named = f"{volume.source} names {len(volume.disks)}"
        entry.reject(
            keys.raid, f"That needs {FEWEST_DISKS[level]} disks, and {named}. Add disks, or choose another level."
        )
    if volume.spares and level in ("none", "0"):
        entry.reject(keys.spares, "Only RAID 1, 5, 6 and 10 can use a spare. Leave it out, or choose one of those.")
    if volume.journal and volume.filesystem == "xfs":
        entry.reject(keys.journal, "An external journal is for ext3 and ext4. Leave it out, or choose one of those.")
    if level == "none" and bool(volume.stripe_unit) != bool(volume.stripe_width):
        given = keys.stripe_unit if volume.stripe_unit else keys.stripe_width
        entry.reject(given, "For hardware RAID give both stripe_unit and stripe_width, its number of data disks.")
    if level != "none" and volume.stripe_width:
        entry.reject(
            keys.stripe_width, "That is for hardware RAID; an md array's follows from its disks. Leave it out."
        )
    if level != "none" and volume.stripe_unit.bit_count() > 1:
        entry.reject(keys.stripe_unit, "For an md array use a power of two, such as 256K or 512K.")
